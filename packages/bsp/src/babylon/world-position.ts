import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

const inverse = new Matrix();

export function readWorldPosition(node: TransformNode | Camera, out: Vector3): Vector3 {
  if (!node.parent) return out.copyFrom(node.position);
  return Vector3.TransformCoordinatesToRef(node.position, node.parent.computeWorldMatrix(true), out);
}

export function writeWorldPosition(node: TransformNode | Camera, position: Vector3): void {
  if (!node.parent) node.position.copyFrom(position);
  else Vector3.TransformCoordinatesToRef(position, node.parent.getWorldMatrix().invertToRef(inverse), node.position);
}
