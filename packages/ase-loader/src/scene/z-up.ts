import { createQuat, createVec3, invertQuat, multiplyQuat, type Mat4Like, type QuatLike } from '@engine/math';
import { scalingMat4, createMat4 } from '@engine/math';
import { product } from './affine';
import type { NodeData } from './types';

// A node's own axes are turned like the world's, so that an unrotated node stays unrotated. Cameras and lights keep
// their axes, so that they go on looking down -Z.

/** Takes (x, y, z) to (x, z, -y). */
export const TO_Y_UP: Mat4Like = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
export const TO_Z_UP: Mat4Like = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];
const TURN = createQuat(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);
const NO_TURN = createQuat();

/** Whether a node's axes are turned. The world, which is no node, is turned. */
export function isTurned(node: NodeData | undefined): boolean {
  return node?.kind !== 'camera' && node?.kind !== 'light';
}

/** Takes a point of the file's world to ours. */
export function fileToWorld(scale: number): Float64Array {
  return product(scalingMat4(createVec3(scale, scale, scale), createMat4()), TO_Y_UP);
}

export function matrixToYUp(m: Mat4Like, node: NodeData, scale: number): number[] {
  const out = isTurned(node) ? product(TO_Y_UP, m, TO_Z_UP) : product(TO_Y_UP, m);
  return Array.from(out, (value, i) => (i >= 12 && i < 15 ? value * scale : value) + 0);
}

export function matrixToZUp(node: NodeData): Float64Array {
  return isTurned(node) ? product(TO_Z_UP, node.worldMatrix, TO_Y_UP) : product(TO_Z_UP, node.worldMatrix);
}

/** A function that restates, in place, a rotation from the axes of `inner` to those of `outer`. */
export function rotationConverter(
  outer: NodeData | undefined,
  inner: NodeData,
  up: 'y' | 'z',
): (rotation: QuatLike) => QuatLike {
  const turnOf = (node: NodeData | undefined): QuatLike =>
    !isTurned(node) ? NO_TURN : up === 'y' ? TURN : invertQuat(TURN, createQuat());
  const left = turnOf(outer);
  const right = invertQuat(turnOf(inner), createQuat());
  return (rotation) => multiplyQuat(multiplyQuat(left, rotation, rotation), right, rotation);
}
