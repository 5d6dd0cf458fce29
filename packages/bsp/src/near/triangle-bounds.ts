import type { Tree } from '../bsp';

export const enum Bounds {
  /** A triangle's bounds are six floats: their middle, and then their half size. */
  STRIDE = 6,
}

/** Covers the rounding of the middle and the half size to single precision. */
const ROUNDING = 2 ** -22;

const tables = new WeakMap<Tree, Float32Array>();

/** The bounds of every triangle, made when something first moves in a BSP. Testing them takes 3 comparisons, not 18. */
export function boundsOf(tree: Tree): Float32Array {
  let bounds = tables.get(tree);
  if (bounds) return bounds;
  const { corners } = tree;
  bounds = new Float32Array((corners.length / 9) * Bounds.STRIDE);
  for (let from = 0, to = 0; from < corners.length; to += 3) {
    for (let axis = 0; axis < 3; axis++, from += 3, to++) {
      const low = Math.min(corners[from], corners[from + 1], corners[from + 2]),
        high = Math.max(corners[from], corners[from + 1], corners[from + 2]);
      bounds[to] = (low + high) / 2;
      bounds[to + 3] = (high - low) / 2 + (Math.abs(low) + Math.abs(high)) * ROUNDING;
    }
  }
  tables.set(tree, bounds);
  return bounds;
}
