export type { CameraCollision, CameraOptions } from '../glue/camera-mover';
export type { Door, DoorBodyOptions } from '../glue/door';
export type { PartsOptions } from '../glue/from-copies';
export type { AttachOptions, NodeMover } from '../glue/node-mover';
export type { DrawLeavesOptions } from '../glue/outlines';
export { createSphereSweeper } from '../glue/sphere-sweeper';
export { attachCharacter, collideCamera, type CameraController } from './attach-character';
export { attachDoor, type DoorOptions } from './attach-door';
export { createDecal } from './create-decal';
export { drawHit, drawLeaves } from './draw';
export {
  addPartsFromMeshes,
  buildBspFromMeshes,
  sourceOfTriangle,
  type MeshesOptions,
  type TriangleSource,
} from './from-meshes';
