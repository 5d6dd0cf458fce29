import type { Kernel } from './kernel';
import { ITEM_BYTES, NODE_BYTES, POLYGON_BYTES, RANGE_BYTES } from './layout';

/** The most polygons in a chunk. With 16 a frame took as long, and kept up to a tenth more triangles. */
const CHUNK_POLYGONS = 6;
/** The kernel reads a whole vector at the last vertex. */
const PADDING = 4;

/** The triangles of a mesh in its own space, sorted into a tree of chunks. All its copies share it. */
export class Shape {
  /** The address of the tree's root. */
  readonly root: number;
  readonly triangleCount: number;
  /** How many objects have this shape. */
  users = 0;
  private readonly vertices: number;
  private readonly vertexBytes: number;
  private readonly treeBytes: number;

  /** There must be a triangle, and every index must name a vertex. */
  constructor(
    private readonly kernel: Kernel,
    positions: ArrayLike<number>,
    readonly indices: Uint32Array,
  ) {
    const triangles = (this.triangleCount = indices.length / 3);
    let first = indices[0];
    let last = first;
    for (let i = 0; i < indices.length; i++) {
      if (indices[i] < first) first = indices[i];
      else if (indices[i] > last) last = indices[i];
    }
    // The parts of one mesh often share its vertices, and each takes only its own.
    const isSparse = last - first >= indices.length;
    const vertexCount = isSparse ? indices.length : last - first + 1;
    this.vertexBytes = 12 * vertexCount + PADDING;
    this.vertices = kernel.take(this.vertexBytes);

    const scratchBytes = triangles * (POLYGON_BYTES + ITEM_BYTES + 2 * RANGE_BYTES);
    const polygons = kernel.take(scratchBytes);
    const items = polygons + triangles * POLYGON_BYTES;
    const ranges = items + triangles * ITEM_BYTES;
    // The indices are done with before the ranges are written.
    const corners = ranges;
    const { floats, ints, calls } = kernel;
    const at = this.vertices >> 2;
    if (isSparse) {
      for (let i = 0; i < indices.length; i++) {
        ints[(corners >> 2) + i] = i;
        for (let axis = 0; axis < 3; axis++) floats[at + 3 * i + axis] = positions[3 * indices[i] + axis];
      }
    } else {
      ints.set(indices, corners >> 2);
      if (positions instanceof Float32Array) floats.set(positions.subarray(3 * first, 3 * last + 3), at);
      else for (let i = 0; i < 3 * vertexCount; i++) floats[at + i] = positions[3 * first + i];
    }

    const origin = isSparse ? this.vertices : (this.vertices - 12 * first) | 0;
    const polygonCount = calls.listPolygons(origin, corners, triangles, polygons, items);
    const nodeCount = calls.sortItems(items, polygonCount, CHUNK_POLYGONS, ranges);
    this.treeBytes = nodeCount * NODE_BYTES + polygonCount * POLYGON_BYTES;
    this.root = kernel.take(this.treeBytes);
    calls.writeTree(ranges, nodeCount, this.root, this.root + nodeCount * NODE_BYTES);
    kernel.release(polygons, scratchBytes);
  }

  dispose(): void {
    this.kernel.release(this.root, this.treeBytes);
    this.kernel.release(this.vertices, this.vertexBytes);
  }
}
