// The air is sampled on a lattice, and triangles cut the links between neighbouring points. Solid voxels would be the
// usual way, but they thicken every wall by a voxel on each side, which closes narrow doors and railings. Cutting links
// needs no inside and outside either, so a sheet with no thickness seals as well as a closed solid does.
import { countUpTo, SIDE, type BlockGrid } from './block-grid';

/** Triangles count as this many metres larger all round, which seals the cracks between the pieces of a level. */
const CRACK = 0.025;
/** A point this near a triangle is cut off on both sides, since the three axes might disagree on which side it is. */
const ON_SURFACE = 1e-3;

export const BLOCK_POINTS = SIDE ** 3;
/** A point's number within its block goes up by this for a step along each axis. */
export const STRIDES = [1, SIDE, SIDE * SIDE];

export interface Lattice {
  /** For each axis, the coordinates of its points. */
  coordinates: Float64Array[];
  /** For each axis, how many blocks there are. */
  sizes: number[];
  /** For each block with any: bit `axis` × `BLOCK_POINTS` + `point` says that the link onward from that point is cut. */
  cuts: (Int32Array | undefined)[];
}

export function buildLattice(corners: Float32Array, grid: BlockGrid): Lattice {
  const sizes = grid.map((edges) => edges.length - 1);
  const coordinates = grid.map((edges, axis) =>
    Float64Array.from({ length: SIDE * sizes[axis] }, (_, point) => {
      const block = Math.floor(point / SIDE);
      return edges[block] + ((edges[block + 1] - edges[block]) * ((point % SIDE) + 0.5)) / SIDE;
    }),
  );
  const lattice: Lattice = { coordinates, sizes, cuts: Array.from({ length: sizes[0] * sizes[1] * sizes[2] }) };
  const blockStrides = [1, sizes[0], sizes[0] * sizes[1]];
  // For each axis, the points that lie within the triangle's box.
  const firsts = new Int32Array(3);
  const ends = new Int32Array(3);
  const least = new Float64Array(3);
  const most = new Float64Array(3);

  /** Cuts the links along axis `w` that the triangle crosses, row by row of the other two axes. */
  const cutAlong = (at: number, w: number, u: number, v: number): void => {
    const us = coordinates[u];
    const ws = coordinates[w];
    const u0 = corners[at + u];
    const v0 = corners[at + v];
    const w0 = corners[at + w];
    const u1 = corners[at + 3 + u] - u0;
    const v1 = corners[at + 3 + v] - v0;
    const w1 = corners[at + 3 + w] - w0;
    const u2 = corners[at + 6 + u] - u0;
    const v2 = corners[at + 6 + v] - v0;
    const w2 = corners[at + 6 + w] - w0;
    const area = u1 * v2 - u2 * v1;
    if (Math.abs(area) < 1e-12) return;
    const slopeU = (w1 * v2 - w2 * v1) / area;
    const slopeV = (u1 * w2 - u2 * w1) / area;
    for (let row = firsts[v]; row < ends[v]; row++) {
      const rowAt = coordinates[v][row];
      let left = Infinity;
      let right = -Infinity;
      for (let a = at, b = at + 6; a < at + 9; b = a, a += 3) {
        const rise = corners[b + v] - corners[a + v] || 1e-20;
        const below = (rowAt - CRACK - corners[a + v]) / rise;
        const above = (rowAt + CRACK - corners[a + v]) / rise;
        const from = Math.max(0, Math.min(below, above));
        const to = Math.min(1, Math.max(below, above));
        if (from > to) continue;
        const run = corners[b + u] - corners[a + u];
        left = Math.min(left, corners[a + u] + run * (run > 0 ? from : to));
        right = Math.max(right, corners[a + u] + run * (run > 0 ? to : from));
      }
      let column = countUpTo(us, left - CRACK, firsts[u], ends[u]);
      for (; column < ends[u] && us[column] <= right + CRACK; column++) {
        const onPlane = w0 + slopeU * (us[column] - u0) + slopeV * (rowAt - v0);
        const depth = Math.max(least[w], Math.min(most[w], onPlane));
        let point = Math.max(0, countUpTo(ws, depth - ON_SURFACE, firsts[w], ends[w]) - 1);
        for (; point < ws.length && ws[point] <= depth + ON_SURFACE; point++) {
          const block =
            ((column / SIDE) | 0) * blockStrides[u] +
            ((row / SIDE) | 0) * blockStrides[v] +
            ((point / SIDE) | 0) * blockStrides[w];
          const bit =
            w * BLOCK_POINTS + (column % SIDE) * STRIDES[u] + (row % SIDE) * STRIDES[v] + (point % SIDE) * STRIDES[w];
          (lattice.cuts[block] ??= new Int32Array((3 * BLOCK_POINTS) / 32))[bit >> 5] |= 1 << (bit & 31);
        }
      }
    }
  };

  for (let at = 0; at < corners.length; at += 9) {
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(corners[at + axis], corners[at + 3 + axis], corners[at + 6 + axis]);
      most[axis] = Math.max(corners[at + axis], corners[at + 3 + axis], corners[at + 6 + axis]);
      firsts[axis] = countUpTo(coordinates[axis], least[axis] - CRACK);
      ends[axis] = countUpTo(coordinates[axis], most[axis] + CRACK, firsts[axis]);
    }
    for (let w = 0; w < 3; w++) {
      const u = (w + 1) % 3;
      const v = (w + 2) % 3;
      if (firsts[u] < ends[u] && firsts[v] < ends[v]) cutAlong(at, w, u, v);
    }
  }
  return lattice;
}
