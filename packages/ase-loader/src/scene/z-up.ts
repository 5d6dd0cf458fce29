import { createQuat, invertQuat, multiplyQuat, type Mat4Like, type QuatLike } from '@engine/math';
import { inverse, product } from './affine';
import type { NodeData } from './types';

// A node's own axes are turned like the world's, so that an unrotated node stays unrotated. Cameras and lights keep
// their axes, so that they go on looking down -Z.

/** Takes (x, y, z) to (x, z, -y). */
export const TO_Y_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
export const TO_Z_UP = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];
const TURN = createQuat(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);
const NO_TURN = createQuat();

/** Whether a node's axes are turned. The world, which is no node, is turned. */
export function isTurned(node: NodeData | undefined): boolean {
  return node?.kind !== 'camera' && node?.kind !== 'light';
}

/** Takes a point of the file's world into the space of a node with this world matrix. */
export function fileToLocal(world: Mat4Like, scale: number): Mat4Like {
  return product(
    inverse(world),
    TO_Y_UP.map((value, i) => (i < 12 ? value * scale : value)),
  );
}

export function matrixToYUp(m: Mat4Like, node: NodeData, scale: number): number[] {
  if (!isTurned(node)) return toWorldMatrix(product(TO_Y_UP, m), scale);
  // TO_Y_UP * m * TO_Z_UP, spelt out, as a file can have thousands of nodes. Sums with 0 turn -0 into 0.
  // prettier-ignore
  return [
    0 + m[0], 0 + m[2], 0 - m[1], 0,
    0 + m[8], 0 + m[10], 0 - m[9], 0,
    0 - m[4], 0 - m[6], 0 + m[5], 0,
    0 + m[12] * scale, 0 + m[14] * scale, 0 - m[13] * scale, 1,
  ];
}

/** A matrix as scene data holds it, with its translation scaled and no -0. */
export function toWorldMatrix(m: Mat4Like, scale: number): number[] {
  const out: number[] = [];
  for (let i = 0; i < 16; i++) out.push((i >= 12 && i < 15 ? m[i] * scale : m[i]) + 0);
  return out;
}

export function matrixToZUp(node: NodeData): Mat4Like {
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
