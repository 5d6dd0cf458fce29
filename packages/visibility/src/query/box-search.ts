import type { BoxLike } from '@engine/math';
import { hasBit } from '../bits';
import { tablesOf, type Pvs } from '../pvs';
import { rowWords, type Tables } from '../tables';
import { ALL } from './find-cell';

/** The box that is searched for. Passing it in an array keeps its numbers from being boxed. */
export const probe = new Float64Array(6);
const overlap = new Float64Array(6);
export const NO_PLANES = new Float64Array(0);
/** `loadPvs` refuses a deeper tree, and a bake never makes one. */
export const MOST_DEPTH = 1024;
const stack = new Int32Array(MOST_DEPTH);

export function setProbe({ min, max }: BoxLike): void {
  probe[0] = min.x;
  probe[1] = min.y;
  probe[2] = min.z;
  probe[3] = max.x;
  probe[4] = max.y;
  probe[5] = max.z;
}

// Each test below rejects on a true comparison, so a NaN, or an infinity times zero, keeps the box.

/** False where a box of a flat list is wholly behind one of the planes. */
export function touchesFrustum(planes: Float64Array, boxes: Float64Array, at: number): boolean {
  for (let i = 0; i < planes.length; i += 4) {
    const x = planes[i];
    const y = planes[i + 1];
    const z = planes[i + 2];
    const farthest =
      x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
    if (farthest < planes[i + 3]) return false;
  }
  return true;
}

/**
 * Keeps, of the first `count` boxes that `list` numbers, those not wholly behind a plane, and gives how many. It
 * takes one plane at a time, so that the corner to test is chosen once for them all.
 */
export function filterByFrustum(
  planes: Float64Array,
  boxes: ArrayLike<number>,
  list: Uint32Array,
  count: number,
): number {
  let left = count;
  for (let i = 0; i < planes.length; i += 4) {
    const x = planes[i];
    const y = planes[i + 1];
    const z = planes[i + 2];
    const offset = planes[i + 3];
    const sideX = x > 0 ? 3 : 0;
    const sideY = y > 0 ? 4 : 1;
    const sideZ = z > 0 ? 5 : 2;
    const end = left;
    left = 0;
    for (let j = 0; j < end; j++) {
      const box = list[j];
      list[left] = box;
      const height = x * boxes[6 * box + sideX] + y * boxes[6 * box + sideY] + z * boxes[6 * box + sideZ] - offset;
      left += height < 0 ? 0 : 1;
    }
  }
  return left;
}

/**
 * Whether the probe touches, within the planes, some space that two rows both see. `branches`, if given, has a 0 for
 * each cut with nothing seen behind it, then likewise for what is in front. This leaves the probe a little larger.
 */
export function searchProbe(
  pvs: Pvs,
  row: number,
  otherRow: number,
  planes: Float64Array,
  branches: Uint8Array | null,
): boolean {
  const tables = tablesOf(pvs);
  const { cutAxes, cutPlaces, cutChildren, regionStarts, cellBoxes, rows } = tables;
  const words = rowWords(tables.cellRows.length, tables.chunkMeshes.length);
  if (searchBeyond(tables, row === ALL ? otherRow : row, planes)) return true;
  // The space along a wall may have been shut off as part of a seam, and a decal lies just there.
  for (let axis = 0; axis < 3; axis++) {
    probe[axis] -= 2 * pvs.tolerance;
    probe[axis + 3] += 2 * pvs.tolerance;
  }
  let size = 0;
  stack[size++] = cutAxes.length > 0 ? 0 : -1;
  while (size > 0) {
    const node = stack[--size];
    if (node >= 0) {
      // Each child is written, and kept only by moving past it.
      const axis = cutAxes[node];
      const at = cutPlaces[node];
      stack[size] = cutChildren[2 * node];
      size += (probe[axis] > at ? 0 : 1) & (branches ? branches[2 * node] : 1);
      stack[size] = cutChildren[2 * node + 1];
      size += (probe[axis + 3] < at ? 0 : 1) & (branches ? branches[2 * node + 1] : 1);
      continue;
    }
    for (let cell = regionStarts[~node]; cell < regionStarts[~node + 1]; cell++) {
      if (row !== ALL && !hasBit(rows, row * words, cell)) continue;
      if (otherRow !== ALL && !hasBit(rows, otherRow * words, cell)) continue;
      if (meetProbe(cellBoxes, 6 * cell) && touchesFrustum(planes, overlap, 0)) return true;
    }
  }
  return false;
}

/** Sets `overlap` to what the probe shares with a box of a flat list. */
function meetProbe(boxes: Float64Array, at: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    overlap[axis] = probe[axis] > boxes[at + axis] ? probe[axis] : boxes[at + axis];
    overlap[axis + 3] = probe[axis + 3] < boxes[at + axis + 3] ? probe[axis + 3] : boxes[at + axis + 3];
    if (overlap[axis] > overlap[axis + 3]) return false;
  }
  return true;
}

/** Whether the probe reaches out of the baked box, to where the row sees. */
function searchBeyond({ boxes, beyondBoxes }: Tables, row: number, planes: Float64Array): boolean {
  if (row === ALL) overlap.set(probe);
  else if (!meetProbe(beyondBoxes, 6 * row)) return false;
  for (let axis = 0; axis < 3; axis++) {
    if (overlap[axis] < boxes[axis] || overlap[axis + 3] > boxes[axis + 3]) return touchesFrustum(planes, overlap, 0);
  }
  return false;
}
