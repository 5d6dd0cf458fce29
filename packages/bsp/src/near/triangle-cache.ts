import { LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { doubled } from '../doubled';

const RECENT = 1024;

/**
 * The level's triangles in a box somewhat larger than a mover needs, kept from one move to the next. It never changes
 * an answer, since whoever reads it picks out the triangles of its own, smaller box.
 */
export class TriangleCache {
  tree: Tree | undefined = undefined;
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

  /** Lists the triangles whose bounds touch the cache's box. */
  fill(cache: TriangleCache, tree: Tree): void {
    const { nodes, planes, members, corners } = tree;
    const { stack, recent } = this;
    const { box } = cache;
    cache.tree = tree;
    cache.count = 0;
    for (let axis = 0; axis < 3; axis++) if (box[axis] > tree.box[axis + 3] || box[axis + 3] < tree.box[axis]) return;
    if (++this.walk === 1 << 29) {
      recent.fill(0);
      this.walk = 1;
    }
    const { walk } = this;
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
      while (cache.triangles.length < count + end - first) cache.triangles = doubled(cache.triangles, Int32Array);
      const { triangles } = cache;
      for (let member = first; member < end; member++) {
        const triangle = members[member];
        const slot = (triangle & (RECENT - 1)) << 1;
        const isNew = +(recent[slot] !== triangle) | +(recent[slot + 1] !== walk);
        recent[slot] = triangle;
        recent[slot + 1] = walk;
        triangles[count] = triangle;
        count += isNew & touchesBox(corners, triangle, box);
      }
    }
    cache.count = count;
  }
}

/** 1 if a triangle's bounds touch a box, or 0. Comparisons are summed as bits: as branches, many would be mispredicted. */
export function touchesBox(corners: Float32Array, triangle: number, box: Float64Array): number {
  let isOutside = 0;
  for (let axis = 0, at = triangle * 9; axis < 3; axis++, at += 3) {
    const a = corners[at],
      b = corners[at + 1],
      c = corners[at + 2],
      low = box[axis],
      high = box[axis + 3];
    isOutside |= (+(a < low) & +(b < low) & +(c < low)) | (+(a > high) & +(b > high) & +(c > high));
  }
  return isOutside ^ 1;
}
