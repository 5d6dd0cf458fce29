export { bakePvs } from './bake/bake-pvs';
export type { BakeOptions, PvsGrid, PvsLevel, PvsMesh } from './bake/options';
export type { PvsCache } from './file/browser-cache';
export { loadOrBakePvs, type LoadOrBakeOptions } from './file/load-or-bake';
export { loadPvs, savePvs } from './file/pvs-file';
export type { CullObject, CullObjectOptions } from './live/cull-object';
export { createCuller, type Culler, type CullerOptions } from './live/culler';
export type { PictureLike } from './live/depth-picture';
export type { CullScreen } from './live/screen';
export { getCellBounds, getChunk, getChunkIndices, type Pvs, type PvsChunk } from './pvs';
export { findCell } from './query/find-cell';
export type { DirectionalLightLike, LightLike, PointLightLike } from './query/lights';
export { isBoxVisible, isCellVisible, isChunkVisible } from './query/queries';
export { createView, type DoorState, type PvsView } from './query/view';
// So that a view can be narrowed, and errors told apart, with this package alone.
export { createFrustum, EngineError, frustumFromMat4 } from '@engine/math';
