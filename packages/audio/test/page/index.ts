export { createAudio } from '@engine/audio';
export { createAcoustics } from '@engine/audio/acoustics';
export * from '../levels';
export * from './acoustics';
export * from './analysis';
export * from './figures';
export * from './files';
export * from './leak';
export * from './live';
export * from './render';

// Only the tests that need a renderer load one.
export const crossTheViewInBabylon = async (world) => (await import('./babylon')).crossTheViewInBabylon(world);
export const crossTheViewInThree = async (world) => (await import('./three')).crossTheViewInThree(world);
