export { findClip, withClips, type ClipSource } from './animation/clips';
export { deformMesh } from './animation/deform';
export { createPose, poseMatrices, resetPose } from './animation/pose';
export { blendPoses, sampleClip } from './animation/sample';
export type * from './animation/types';
export { parseAse, type ParseOptions } from './ase/parse-ase';
export { parseAseInWorker } from './ase/parse-in-worker';
export { parseModel, type ParseModelOptions } from './parse-model';
export type { FileContent, ReadOptions } from './read/input';
export { LIMITS } from './read/limits';
export { createMap, createMaterial, mapMatrix } from './scene/material';
export type { Color, MapData, MapSlot, MaterialData } from './scene/material';
export { mergeScene, type MergeOptions } from './scene/merge';
export { findTexture } from './scene/texture-paths';
export type * from './scene/types';
export { worldMeshes, type WorldMesh } from './scene/world-meshes';
export { writeAse, writeAsePieces, type WriteOptions } from './write/write-ase';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
