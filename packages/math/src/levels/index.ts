export { mergeMeshes } from '../mesh/mesh';
export type { Level, LevelMaterial, LevelMesh, LevelTexture } from './level';
export * from './read-level';
