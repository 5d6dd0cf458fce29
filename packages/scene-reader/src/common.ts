// What the two readers share, for glue that serves both renderers and imports neither.
export * from './drawn';
export { copyIfChanged, growByPlacedBox, isMirrored } from './numbers';
export type { MeshPart, MeshSource, PlacedMesh } from './placed-mesh';
export type { PlacedTriangles } from './placed-triangles';
export { Pose, type BoneMatrices } from './pose';
export { isFirstMention } from './warn-once';
