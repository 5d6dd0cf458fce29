// A box is six numbers in a flat array: its least x, y and z, and then its greatest.
import type { Vec3Like } from '@engine/math';

export const BOX_SIZE = 6;
/** How far after a box's least coordinate its greatest lies. */
export const MAX = 3;

export function createBox(): Float64Array {
  const box = new Float64Array(BOX_SIZE);
  emptyBox(box);
  return box;
}

export function emptyBox(box: Float64Array): void {
  box[0] = box[1] = box[2] = Infinity;
  box[MAX] = box[MAX + 1] = box[MAX + 2] = -Infinity;
}

/** False for an empty box, and for one that holds NaN or infinity. */
export function isSoundBox(box: Float64Array): boolean {
  const size = box[MAX] - box[0] + (box[MAX + 1] - box[1]) + (box[MAX + 2] - box[2]);
  return size >= 0 && size < Infinity;
}

export function copyBox(from: Float64Array, at: number, to: Float64Array, toAt: number): void {
  for (let i = 0; i < BOX_SIZE; i++) to[toAt + i] = from[at + i];
}

export function copyPoint({ x, y, z }: Vec3Like, to: Float64Array, at: number): void {
  to[at] = x;
  to[at + 1] = y;
  to[at + 2] = z;
}

/** Grows `box` to hold the box at `at` of `others`. */
export function growBox(box: Float64Array, others: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[at + axis] < box[axis]) box[axis] = others[at + axis];
    if (others[at + MAX + axis] > box[MAX + axis]) box[MAX + axis] = others[at + MAX + axis];
  }
}

export function boxHolds(box: Float64Array, point: Float64Array): boolean {
  for (let axis = 0; axis < 3; axis++) if (!(point[axis] >= box[axis] && point[axis] <= box[MAX + axis])) return false;
  return true;
}

/** Whether a box comes within `sphere[radiusAt]` of the point that `sphere` starts with. */
export function boxTouchesSphere(box: Float64Array, sphere: Float64Array, radiusAt: number): boolean {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const below = box[axis] - sphere[axis];
    const above = sphere[axis] - box[MAX + axis];
    if (below > 0) squared += below * below;
    else if (above > 0) squared += above * above;
  }
  return squared <= sphere[radiusAt] * sphere[radiusAt];
}
