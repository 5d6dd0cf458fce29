import { EngineError, type BoxLike, type Vec3Like } from '@engine/math';

/**
 * A level, ready for queries. It is plain data: `postMessage` and `structuredClone` carry it as it is.
 * Treat it as read-only.
 */
export interface Bsp {
  /** How many triangles the source mesh has, including those with no area. */
  readonly triangleCount: number;
  /** The box round every triangle that has an area. An empty level has a box of no size at the origin. */
  readonly bounds: BoxLike;
  /** The winding number of open air, or `undefined` where {@link isSolid} is to find it. */
  readonly air: number | undefined;
  /** The tree and the triangles. The layout is private, and may change in any release. */
  readonly data: Readonly<Record<string, ArrayBufferView>>;
}

/** What `Bsp.data` holds. */
export type Tree = {
  /** Nine for each triangle, in source order: the three corners' x, then their y, then their z. */
  readonly corners: Float32Array;
  /** The layer of each triangle. Empty where all are in layer 0. */
  readonly layers: Uint8Array;
  /**
   * Two words for each node; a node is named by the index of its first word.
   * An inner node is `lowChild << 2 | axis`, then its plane. The high child follows the low one.
   * A leaf is `start << 2 | LEAF`, then `end`: a range of `members`.
   */
  readonly nodes: Int32Array;
  /** The same bytes as `nodes`, for reading the planes. */
  readonly planes: Float32Array;
  /** The triangles of each leaf. One that spans several leaves is listed, uncut, in each. */
  readonly members: Int32Array;
  /** The root's box: lowest x, y, z, then highest. */
  readonly box: Float32Array;
};

export { LEAF, MAX_DEPTH } from './tree-layout';

/** The most triangles that one BSP holds. */
export const MAX_TRIANGLES = 4_000_000;

/** The mask that lets a query meet every layer. */
export const ALL_LAYERS = -1;

export function treeOf(bsp: Bsp): Tree {
  return bsp.data as Tree;
}

export function assembleBsp(parts: Omit<Tree, 'planes'>, air: number | undefined): Bsp {
  const { corners, layers, nodes, members, box } = parts;
  const planes = new Float32Array(nodes.buffer, nodes.byteOffset, nodes.length);
  const data: Tree = { corners, layers, nodes, planes, members, box };
  const bounds = { min: { x: box[0], y: box[1], z: box[2] }, max: { x: box[3], y: box[4], z: box[5] } };
  return { triangleCount: corners.length / 9, bounds, air, data };
}

export function layerOf(tree: Tree, triangle: number): number {
  return tree.layers.length === 0 ? 0 : tree.layers[triangle];
}

export function isInMask(tree: Tree, triangle: number, mask: number): boolean {
  return mask === ALL_LAYERS || (mask & (1 << layerOf(tree, triangle))) !== 0;
}

/** Copies the corners of a triangle, named by its index in the source mesh, into `a`, `b` and `c`. */
export function readTriangle(bsp: Bsp, triangle: number, a: Vec3Like, b: Vec3Like, c: Vec3Like): void {
  if (!Number.isInteger(triangle) || triangle < 0 || triangle >= bsp.triangleCount) {
    throw new EngineError(
      'BAD_OPTION',
      `There is no triangle ${triangle}: this BSP has ${bsp.triangleCount}. Pass the triangle of a hit on this BSP.`,
    );
  }
  const { corners } = treeOf(bsp);
  readCorner(corners, triangle * 9, a);
  readCorner(corners, triangle * 9 + 1, b);
  readCorner(corners, triangle * 9 + 2, c);
}

function readCorner(corners: Float32Array, at: number, out: Vec3Like): void {
  out.x = corners[at];
  out.y = corners[at + 3];
  out.z = corners[at + 6];
}
