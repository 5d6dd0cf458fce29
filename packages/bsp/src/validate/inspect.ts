import type { BoxLike } from '@engine/math';
import { LEAF, treeOf, type Bsp } from '../bsp';
import { bytesInKernel } from '../ray/ray-kernel';

/** One leaf of a BSP. */
export interface LeafInfo {
  /** Its space. The leaves fill the BSP's bounds, and do not overlap. */
  box: BoxLike;
  /** How many planes lie between it and the root. */
  depth: number;
  /** The triangles that reach into it. */
  triangles: number[];
}

/** Calls `visit` for every leaf, or for those that touch the box `within`. It is for tools, and allocates freely. */
export function forEachLeaf(bsp: Bsp, visit: (leaf: LeafInfo) => void, within?: BoxLike): void {
  const { nodes, planes, members } = treeOf(bsp);
  const axes = ['x', 'y', 'z'] as const;
  const descend = (node: number, { min, max }: BoxLike, depth: number): void => {
    if (within && axes.some((axis) => min[axis] > within.max[axis] || max[axis] < within.min[axis])) return;
    const first = nodes[node] >> 2;
    if ((nodes[node] & 3) === LEAF) {
      visit({
        box: { min: { ...min }, max: { ...max } },
        depth,
        triangles: [...members.subarray(first, nodes[node + 1])],
      });
      return;
    }
    const axis = axes[nodes[node] & 3];
    descend(first, { min, max: { ...max, [axis]: planes[node + 1] } }, depth + 1);
    descend(first + 2, { min: { ...min, [axis]: planes[node + 1] }, max }, depth + 1);
  };
  descend(0, bsp.bounds, 0);
}

/** The size and shape of a BSP's tree. */
export interface BspStats {
  /** The memory that its arrays hold, with the ray kernel's copy once there is one. {@link isSolid}'s cache is not counted. */
  bytes: number;
  /** How many leaves it has. */
  leaves: number;
  /** The depth of the deepest. */
  depth: number;
  /** The most triangles in one leaf. Thousands mean a heap of triangles in one place, where queries will be slow. */
  largestLeaf: number;
}

/** Measures a BSP's tree. */
export function measureBsp(bsp: Bsp): BspStats {
  const stats = { bytes: bytesInKernel(treeOf(bsp)), leaves: 0, depth: 0, largestLeaf: 0 };
  for (const buffer of new Set(Object.values(bsp.data).map((array) => array.buffer))) stats.bytes += buffer.byteLength;
  forEachLeaf(bsp, ({ depth, triangles }) => {
    stats.leaves++;
    stats.depth = Math.max(stats.depth, depth);
    stats.largestLeaf = Math.max(stats.largestLeaf, triangles.length);
  });
  return stats;
}
