import type { BoxLike } from '@engine/math';
import { hasBit } from '../bits';
import { tablesOf, type Pvs } from '../pvs';
import { rowWords, type SightTables, type Tables } from '../tables';
import { ALL } from './find-cell';
import { touchesFrustum } from './frustum';

/** The box that is searched for. Passing it in an array keeps its numbers from being boxed. */
export const probe = new Float64Array(6);
const overlap = new Float64Array(6);
/** After a search that failed, with no planes: a box round the probe in which it would fail too. */
export const hiddenBox = new Float64Array(6);
/** After a search that succeeded: the cell that it found, or -1 for the space beyond the baked box. */
export const foundCell = new Int32Array(1);
/** Keeps `hiddenBox` clear of what it must not touch, whatever the rounding. */
const CLEARANCE = 1e-9;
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

/**
 * Whether the probe touches, within the planes, some space that two rows both see: one of `sights`, and one of
 * the bake's own. `branches`, if given, has a 0 for
 * each cut with nothing seen behind it, then likewise for what is in front. Each test rejects on a true comparison, so
 * a NaN keeps the box.
 */
export function searchProbe(
  pvs: Pvs,
  sights: SightTables,
  row: number,
  otherRow: number,
  planes: Float64Array,
  branches: Uint8Array | null,
): boolean {
  const tables = tablesOf(pvs);
  for (let axis = 0; axis < 3; axis++) {
    hiddenBox[axis] = -Infinity;
    hiddenBox[axis + 3] = Infinity;
  }
  foundCell[0] = -1;
  if (searchBeyond(tables, row === ALL ? tables : sights, row === ALL ? otherRow : row, planes)) return true;
  // The space along a wall may have been shut off as part of a seam, and a decal lies just there.
  const margin = 2 * pvs.tolerance;
  for (let axis = 0; axis < 3; axis++) {
    probe[axis] -= margin;
    probe[axis + 3] += margin;
    hiddenBox[axis] -= margin;
    hiddenBox[axis + 3] += margin;
  }
  if (searchCells(tables, sights.rows, row, otherRow, planes, branches)) return true;
  for (let axis = 0; axis < 3; axis++) {
    hiddenBox[axis] += margin;
    hiddenBox[axis + 3] -= margin;
  }
  return false;
}

function searchCells(
  { cutAxes, cutPlaces, cutChildren, regionStarts, cellBoxes, cellRows, chunkMeshes, rows }: Tables,
  eyeRows: Uint32Array,
  row: number,
  otherRow: number,
  planes: Float64Array,
  branches: Uint8Array | null,
): boolean {
  const words = rowWords(cellRows.length, chunkMeshes.length);
  let size = 0;
  stack[size++] = cutAxes.length > 0 ? 0 : -1;
  while (size > 0) {
    const node = stack[--size];
    if (node >= 0) {
      const axis = cutAxes[node];
      const at = cutPlaces[node];
      if (branches === null || branches[2 * node] !== 0) {
        if (!(probe[axis] > at)) stack[size++] = cutChildren[2 * node];
        else if (at + CLEARANCE > hiddenBox[axis]) hiddenBox[axis] = at + CLEARANCE;
      }
      if (branches === null || branches[2 * node + 1] !== 0) {
        if (!(probe[axis + 3] < at)) stack[size++] = cutChildren[2 * node + 1];
        else if (at - CLEARANCE < hiddenBox[axis + 3]) hiddenBox[axis + 3] = at - CLEARANCE;
      }
      continue;
    }
    for (let cell = regionStarts[~node]; cell < regionStarts[~node + 1]; cell++) {
      if (row !== ALL && !hasBit(eyeRows, row * words, cell)) continue;
      if (otherRow !== ALL && !hasBit(rows, otherRow * words, cell)) continue;
      if (!meetProbe(cellBoxes, 6 * cell) || !touchesFrustum(planes, overlap, 0)) continue;
      foundCell[0] = cell;
      return true;
    }
  }
  return false;
}

/** Sets `overlap` to what the probe shares with a box of a flat list. Where that is nothing, it keeps that box out of `hiddenBox`. */
function meetProbe(boxes: Float64Array, at: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[at + axis];
    const high = boxes[at + axis + 3];
    overlap[axis] = probe[axis] > low ? probe[axis] : low;
    overlap[axis + 3] = probe[axis + 3] < high ? probe[axis + 3] : high;
    if (overlap[axis] <= overlap[axis + 3]) continue;
    // An empty box meets no probe, so it limits nothing.
    if (low > high) return false;
    if (probe[axis] > high) hiddenBox[axis] = Math.max(hiddenBox[axis], high + CLEARANCE);
    else hiddenBox[axis + 3] = Math.min(hiddenBox[axis + 3], low - CLEARANCE);
    return false;
  }
  return true;
}

/** Whether the probe reaches out of the baked box, to where the row sees. */
function searchBeyond({ boxes }: Tables, { beyondBoxes }: SightTables, row: number, planes: Float64Array): boolean {
  if (row === ALL) overlap.set(probe);
  else if (!meetProbe(beyondBoxes, 6 * row)) return false;
  for (let axis = 0; axis < 3; axis++) {
    if (overlap[axis] < boxes[axis] || overlap[axis + 3] > boxes[axis + 3]) return touchesFrustum(planes, overlap, 0);
    if (row === ALL) continue;
    if (beyondBoxes[6 * row + axis] < boxes[axis]) hiddenBox[axis] = boxes[axis];
    if (beyondBoxes[6 * row + axis + 3] > boxes[axis + 3]) hiddenBox[axis + 3] = boxes[axis + 3];
  }
  return false;
}
