export type { SandContact, SandMotion, SandReaction } from './bodies/forces';
export type { SandKernel } from './erosion/kernel';
export { createSand, loadSand, type LoadSandOptions } from './field/field';
export { SAND_MATERIALS, type SandMaterial, type SandMaterialName } from './field/material';
export type { SandOptions } from './field/settings';
export type * from './field/types';
export { meshSand, type SandMesh, type SandMeshOptions } from './mesh/mesh-sand';
export { createSandHit, type SandHit, type SandRayOptions } from './query/raycast';
