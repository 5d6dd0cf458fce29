import { SPLIT } from '../live/layout';
import type { LiveStage } from '../live/stage';
import type { TrackedMesh } from './tracked-mesh';

/** Where a list is made before it is compared with the last one. */
let fresh = new Uint32Array(0);

/** What one camera sees of a mesh: the indices of some triangles, or the numbers of some copies. */
export class SeenList {
  items = new Uint32Array(0);
  count = 0;
  /** For a list of indices, where each part's run starts, and where the last one ends. */
  readonly starts: number[] = [];

  /** Lists the seen triangles of every part, and tells whether the list changed. */
  findIndices(stage: LiveStage<unknown>, { objects, drawn }: TrackedMesh): boolean {
    const parts = drawn.source?.parts ?? [];
    let total = 0;
    for (let i = 0; i < objects.length; i++) total += parts[i].triangles.length;
    reserve(total);
    let count = 0;
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i];
      const { triangles, isReversed = false } = parts[i] as { triangles: Uint32Array; isReversed?: boolean };
      this.starts[i] = count;
      if (object.seenFrame !== stage.frame) continue;
      if (object.flags & SPLIT) {
        count += object.listIndices(stage.narrowing, fresh, isReversed, count);
        continue;
      }
      for (let at = 0; at < triangles.length; at += 3) {
        fresh[count++] = triangles[at];
        fresh[count++] = triangles[at + (isReversed ? 2 : 1)];
        fresh[count++] = triangles[at + (isReversed ? 1 : 2)];
      }
    }
    this.starts[objects.length] = count;
    return this.keep(count, total);
  }

  /** Lists the copies of which some part is seen, and tells whether the list changed. */
  findCopies(stage: LiveStage<unknown>, { objects, drawn }: TrackedMesh): boolean {
    const partCount = objects.length / drawn.copyCount;
    reserve(drawn.copyCount);
    let count = 0;
    for (let copy = 0; copy < drawn.copyCount; copy++) {
      let isSeen = false;
      for (let i = copy * partCount; i < (copy + 1) * partCount; i++) isSeen ||= objects[i].seenFrame === stage.frame;
      if (isSeen) fresh[count++] = copy;
    }
    return this.keep(count, drawn.copyCount);
  }

  /** Copies the listed rows of a table to the start of `out`, and tells whether that changed `out`. */
  gather(table: ArrayLike<number>, stride: number, out: Record<number, number>): boolean {
    let isChanged = false;
    for (let i = 0; i < this.count; i++) {
      for (let from = stride * this.items[i], to = stride * i, end = to + stride; to < end; from++, to++) {
        isChanged ||= out[to] !== table[from];
        out[to] = table[from];
      }
    }
    return isChanged;
  }

  /** `items` grows in steps, and is replaced only then. */
  private keep(count: number, most: number): boolean {
    let isChanged = count !== this.count;
    if (this.items.length < count || this.items.length === 0)
      this.items = new Uint32Array(Math.min(most, 2 * count + 768));
    const { items } = this;
    for (let i = 0; i < count; i++) {
      isChanged ||= items[i] !== fresh[i];
      items[i] = fresh[i];
    }
    this.count = count;
    return isChanged;
  }
}

function reserve(length: number): void {
  if (fresh.length < length) fresh = new Uint32Array(length);
}
