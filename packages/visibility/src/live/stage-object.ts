import { lowestBit, wordsFor } from '../bits';
import type { PvsView } from '../query/view';
import type { Kernel } from './kernel';
import * as layout from './layout';
import type { ObjectTree } from './object-tree';
import type { Shape } from './shape';

/** The chunks that a bake made of an object's triangles. */
export interface BakedChunks {
  first: number;
  end: number;
  /** By triangle. */
  chunkOf: Uint32Array;
}

/** A bit for each triangle of the shape that is being listed. All are 0 between calls. */
let marks = new Int32Array(0);

/** A shape or a box, placed in the live stage. After changing it, call `place`. */
export class StageObject<Owner> {
  readonly address: number;
  shape: Shape | null = null;
  /** Set while a bake has it in the very place where it is. */
  baked: BakedChunks | null = null;
  /** The number of the last frame in which it was seen. */
  seenFrame = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly tree: ObjectTree,
    readonly owner: Owner,
    /** Which of its owner's objects it is. */
    readonly index: number,
  ) {
    this.address = tree.take();
    this.setShape(null);
  }

  get flags(): number {
    return this.kernel.ints[(this.address + layout.OBJECT_FLAGS) >> 2];
  }

  set flags(flags: number) {
    this.kernel.ints[(this.address + layout.OBJECT_FLAGS) >> 2] = flags;
  }

  setMatrix(matrices: ArrayLike<number>, from: number): void {
    const { floats } = this.kernel;
    const at = (this.address + layout.OBJECT_MATRIX) >> 2;
    for (let i = 0; i < 16; i++) floats[at + i] = matrices[from + i];
  }

  /** With null it is the box that `setBox` gives. */
  setShape(shape: Shape | null): void {
    const { ints } = this.kernel;
    if (this.shape) this.shape.users--;
    if (shape) shape.users++;
    this.shape = shape;
    ints[(this.address + layout.OBJECT_ROOT) >> 2] = shape ? shape.root : this.address + layout.OBJECT_BOX;
    ints[(this.address + layout.OBJECT_BOX + layout.NODE_COUNT) >> 2] = layout.BOX_LEAF;
  }

  /** The box is in the object's own space. */
  setBox(box: Float64Array): void {
    const { floats } = this.kernel;
    const node = this.address + layout.OBJECT_BOX;
    for (let axis = 0; axis < 3; axis++) {
      floats[((node + layout.NODE_MIN) >> 2) + axis] = box[axis];
      floats[((node + layout.NODE_MAX) >> 2) + axis] = box[axis + 3];
    }
  }

  place(): void {
    this.tree.place(this.address);
  }

  /** Writes the box round it in the world, or with `grows` makes `out` hold that too. */
  measure(out: Float64Array, grows = false): void {
    const { floats, ints } = this.kernel;
    const leaf = ints[(this.address + layout.OBJECT_TREE_LEAF) >> 2];
    for (let axis = 0; axis < 3; axis++) {
      const low = floats[((leaf + layout.NODE_MIN) >> 2) + axis];
      const high = floats[((leaf + layout.NODE_MAX) >> 2) + axis];
      if (!grows || low < out[axis]) out[axis] = low;
      if (!grows || high > out[axis + 3]) out[axis + 3] = high;
    }
  }

  /**
   * Counts the indices of the triangles that were seen, and with `out` writes them there. They keep their order, so
   * that blending and ties in depth come out as they do with no culling. `view` is the bake's, where that narrows.
   */
  listIndices(view: PvsView | null, out: Uint32Array | null, isReversed: boolean, start = 0): number {
    const { shape, baked } = this;
    if (!shape) return 0;
    const { indices, triangleCount } = shape;
    const words = this.markTriangles(triangleCount);
    const second = isReversed ? 2 : 1;
    let count = start;
    for (let word = 0; word < words; word++) {
      for (let bits = marks[word]; bits !== 0; bits &= bits - 1) {
        const triangle = 32 * word + lowestBit(bits);
        if (triangle >= triangleCount || (view && baked && !view.isChunkVisible(baked.chunkOf[triangle]))) continue;
        if (out) {
          out[count] = indices[3 * triangle];
          out[count + 1] = indices[3 * triangle + second];
          out[count + 2] = indices[3 * triangle + 3 - second];
        }
        count += 3;
      }
      marks[word] = 0;
    }
    return count - start;
  }

  private markTriangles(triangleCount: number): number {
    const { ints } = this.kernel;
    const words = wordsFor(triangleCount);
    if (marks.length < words) marks = new Int32Array(words);
    let chunk = ints[(this.address + layout.OBJECT_SEEN_CHUNKS) >> 2];
    if (chunk === 0) marks.fill(-1, 0, words);
    for (; chunk !== 0; chunk = ints[(chunk + layout.CHUNK_NEXT) >> 2]) {
      const node = ints[(chunk + layout.CHUNK_NODE) >> 2];
      let polygon = ints[(node + layout.NODE_FIRST) >> 2];
      for (let left = ints[(node + layout.NODE_COUNT) >> 2]; left > 0; left--, polygon += layout.POLYGON_BYTES) {
        const code = ints[(polygon + layout.POLYGON_TRIANGLES) >> 2];
        const first = code >> 1;
        const last = first + (code & 1);
        marks[first >> 5] |= 1 << first;
        marks[last >> 5] |= 1 << last;
      }
    }
    return words;
  }

  dispose(): void {
    this.setShape(null);
    this.tree.release(this.address);
  }
}
