export { mergeMeshes } from '../mesh/mesh';
export type * from './level';
export type * from './options';
export * from './read-level';
export * from './fit/index';
