export { bakePvs } from './bake/bake-pvs';
export type { BakeOptions, PvsGrid, PvsLevel, PvsMesh } from './bake/options';
export type { PvsCache } from './file/browser-cache';
export { loadOrBakePvs, type LoadOrBakeOptions } from './file/load-or-bake';
export { loadPvs, savePvs } from './file/pvs-file';
export { getCellBounds, getChunk, getChunkIndices, type Pvs, type PvsChunk } from './pvs';
export { findCell } from './query/find-cell';
export type { DirectionalLightLike, LightLike, PointLightLike } from './query/lights';
export { isBoxVisible, isCellVisible, isChunkVisible } from './query/queries';
export { createView, type PvsView } from './query/view';
// So that a view can be narrowed, and errors told apart, with this package alone.
export { createFrustum, EngineError, frustumFromMat4 } from '@engine/math';
