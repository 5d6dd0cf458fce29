import { LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { doubled } from '../doubled';
import { Bounds, boundsOf } from './triangle-bounds';

const RECENT = 1024;

/**
 * The level's triangles in a box somewhat larger than a mover needs, kept from one move to the next. It never changes
 * an answer, since whoever reads it picks out the triangles of its own, smaller box.
 */
export class TriangleCache {
  tree: Tree | undefined = undefined;
  bounds: Float32Array | undefined = undefined;
  readonly box = new Float64Array(6);
  triangles = new Int32Array(16);
  count = 0;

  covers(tree: Tree, box: Float64Array): boolean {
    const own = this.box;
    const isLower = +(box[0] < own[0]) | +(box[1] < own[1]) | +(box[2] < own[2]);
    return (isLower | +(box[3] > own[3]) | +(box[4] > own[4]) | +(box[5] > own[5])) === 0 && tree === this.tree;
  }
}

/** Fills caches. */
export class BoxWalk {
  private readonly stack = new Int32Array(MAX_DEPTH + 2);
  /** A small table of the triangles seen in this walk. One that falls out of it is listed again, which does no harm. */
  private readonly recent = new Int32Array(2 * RECENT);
  private walk = 0;
  private found = new Int32Array(256);

  /** Lists the triangles whose bounds touch the cache's box. */
  fill(cache: TriangleCache, tree: Tree): void {
    const { nodes, planes, members } = tree;
    const { stack, recent } = this;
    const { box } = cache;
    if (cache.tree !== tree) cache.bounds = boundsOf(tree);
    const bounds = cache.bounds as Float32Array;
    cache.tree = tree;
    cache.count = 0;
    for (let axis = 0; axis < 3; axis++) if (box[axis] > tree.box[axis + 3] || box[axis + 3] < tree.box[axis]) return;
    if (++this.walk === 1 << 29) {
      recent.fill(0);
      this.walk = 1;
    }
    const { walk } = this;
    const x = (box[0] + box[3]) / 2,
      y = (box[1] + box[4]) / 2,
      z = (box[2] + box[5]) / 2;
    const halfX = box[3] - x,
      halfY = box[4] - y,
      halfZ = box[5] - z;
    let count = 0;
    stack[0] = 0;
    for (let top = 1; top > 0;) {
      const node = stack[--top];
      const axis = nodes[node] & 3,
        first = nodes[node] >> 2;
      if (axis !== LEAF) {
        const plane = planes[node + 1];
        stack[top] = first;
        top += +(box[axis] <= plane);
        stack[top] = first + 2;
        top += +(box[axis + 3] >= plane);
        continue;
      }
      const end = nodes[node + 1];
      while (this.found.length < count + end - first) this.found = doubled(this.found, Int32Array);
      const triangles = this.found;
      for (let member = first; member < end; member++) {
        const triangle = members[member];
        const at = triangle * Bounds.STRIDE;
        triangles[count] = triangle;
        // Comparisons are combined as bits: as branches, many would be mispredicted.
        count +=
          +(Math.abs(bounds[at] - x) <= bounds[at + 3] + halfX) &
          +(Math.abs(bounds[at + 1] - y) <= bounds[at + 4] + halfY) &
          +(Math.abs(bounds[at + 2] - z) <= bounds[at + 5] + halfZ);
      }
    }
    const triangles = this.found;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const triangle = (triangles[kept] = triangles[i]);
      const slot = (triangle & (RECENT - 1)) << 1;
      kept += +(recent[slot] !== triangle) | +(recent[slot + 1] !== walk);
      recent[slot] = triangle;
      recent[slot + 1] = walk;
    }
    while (cache.triangles.length < kept) cache.triangles = doubled(cache.triangles, Int32Array);
    for (let i = 0; i < kept; i++) cache.triangles[i] = triangles[i];
    cache.count = kept;
  }
}
