export * from './envelope';
export * from './hash';
export * from './identify';
export * from './text';
export type { FileArray, FileContent } from './payload';
