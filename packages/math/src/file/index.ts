export * from './envelope';
export * from './hash';
export * from './text';
export type { FileArray, FileContent } from './payload';
