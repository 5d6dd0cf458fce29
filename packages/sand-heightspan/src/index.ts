export { createSand, loadSand, type LoadSandOptions } from './field/field';
export { SAND_MATERIALS, type SandMaterial, type SandMaterialName } from './field/material';
export type { SandLayerOptions, SandOptions } from './field/settings';
export type * from './field/types';
export type { SandMask, SandMaskImage } from './ground/terrain';
export { meshSand, type SandMesh, type SandMeshOptions } from './mesh/mesh-sand';
export { createSandHit } from './query/raycast';
export { createSandWorker } from './worker/create-sand-worker';
export type { SandWorker, SandWorkerBody } from './worker/types';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
