export { attachCharacter, type AttachOptions, type NodeMover } from './attach-character';
export { collideCamera, type CameraCollision, type CameraOptions } from './collide-camera';
export { drawHit, drawLeaves, type DrawLeavesOptions } from './draw';
export { buildBspFromMeshes, sourceOfTriangle, type MeshesOptions, type TriangleSource } from './from-meshes';
export { createSphereSweeper } from './sphere-sweeper';
