export { createAudio } from '@engine/audio';
export * from './analysis';
export * from './figures';
export * from './files';
export * from './leak';
export * from './live';
export * from './render';
