/** A block has this many lattice points along each axis. */
export const SIDE = 16;
/** The most blocks in a level, which bounds the time and memory of a bake. */
const MAX_BLOCKS = 65_000;
/** Levels are built on round numbers. The grid starts on none, so that its points lie in no wall. */
const OFFSETS = [0.3719, 0.2743, 0.4327];
/** A wall longer than this many blocks marks only its corners as detailed. */
const LONGEST_DETAIL = 16;

/** For x, y and z: the rising coordinates at which blocks meet. Blocks are numbered along x first, then y, then z. */
export type BlockGrid = [Float64Array, Float64Array, Float64Array];

/** How many of the rising `values` from `low` up to `high` are at or below `value`, plus `low`. */
export function countUpTo(values: Float64Array, value: number, low = 0, high = values.length): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** For each axis, the middle of each stretch of `width` that holds part of a steep triangle. Only walls have doorways. */
function findDetail(corners: Float32Array, width: number): Float64Array[] {
  const marked = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (let at = 0; at < corners.length; at += 9) {
    const edge = (corner: number, axis: number): number => corners[at + 3 * corner + axis] - corners[at + axis];
    const normal = (a: number, b: number): number => edge(1, a) * edge(2, b) - edge(1, b) * edge(2, a);
    if (normal(2, 0) ** 2 >= normal(1, 2) ** 2 + normal(0, 1) ** 2) continue;
    for (let axis = 0; axis < 3; axis++) {
      const first = Math.floor((corners[at + axis] + Math.min(0, edge(1, axis), edge(2, axis))) / width);
      const last = Math.floor((corners[at + axis] + Math.max(0, edge(1, axis), edge(2, axis))) / width);
      const step = last - first > LONGEST_DETAIL ? last - first : 1;
      for (let stretch = first; stretch <= last; stretch += step) marked[axis].add(stretch);
    }
  }
  return marked.map((stretches) => Float64Array.from(stretches, (stretch) => (stretch + 0.5) * width).sort());
}

/** Divides one axis, with a margin of air at each end. Blocks widen with their distance from `detail`, if it is given. */
function divide(bounds: Float32Array, axis: number, width: number, detail?: Float64Array): Float64Array {
  const edges = [bounds[axis] - OFFSETS[axis] * width];
  for (let at = edges[0]; at < bounds[3 + axis] + width / 4 && edges.length <= MAX_BLOCKS + 1; edges.push(at)) {
    const next = detail ? countUpTo(detail, at) : 0;
    const gap = detail ? Math.min(at - (detail[next - 1] ?? -Infinity), (detail[next] ?? Infinity) - at) : 0;
    at += Math.max(width, Math.min(gap / 2, (bounds[3 + axis] - bounds[axis]) / 8));
  }
  return Float64Array.from(edges);
}

/**
 * Divides a level into blocks of `SIDE` × `resolution` metres. Where those would be too many, it first widens the blocks
 * that are far from any wall, as round a town on a huge ground sheet, and then all of them.
 */
export function planGrid(
  corners: Float32Array,
  bounds: Float32Array,
  resolution: number,
): { grid: BlockGrid; resolution: number } {
  let detail: Float64Array[] | undefined;
  for (;;) {
    const grid = [0, 1, 2].map((axis) => divide(bounds, axis, SIDE * resolution, detail?.[axis])) as BlockGrid;
    if (grid.reduce((blocks, edges) => blocks * (edges.length - 1), 1) <= MAX_BLOCKS) return { grid, resolution };
    if (detail) resolution *= 1.1;
    detail ??= findDetail(corners, SIDE * resolution);
  }
}
