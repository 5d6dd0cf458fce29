export type { SandContact } from './bodies/contact';
export type { SandMotion, SandReaction } from './bodies/reaction';
export type { SandKernel } from './erosion/kernel';
export { createSand, loadSand, type LoadSandOptions } from './field/field';
export { SAND_MATERIALS, type SandMaterial, type SandMaterialName } from './field/material';
export type { SandOptions } from './field/settings';
export type * from './field/types';
export { meshSand, type SandMesh, type SandMeshOptions } from './mesh/mesh-sand';
export { createSandHit, type SandHit, type SandRayOptions } from './query/raycast';
export { createSandWorker } from './worker/create-sand-worker';
export type { SandWorker, SandWorkerBody } from './worker/types';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
