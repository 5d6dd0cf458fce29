import type { Kernel } from './kernel';
import {
  ITEM_BYTES,
  NODE_BYTES,
  NODE_MAX,
  NODE_MIN,
  OBJECT_BYTES,
  OBJECT_FLAGS,
  OBJECT_NUMBER,
  OBJECT_OWN_LEAF,
  OBJECT_SEEN_FRAME,
  OBJECT_TREE_LEAF,
  RANGE_BYTES,
} from './layout';

/**
 * The kernel's objects, and the tree over them. An object that moves only refits the nodes above it. New ones are
 * visited one by one until there are enough to be worth a new tree, and a removed one's place goes to the next.
 */
export class ObjectTree {
  private readonly addresses: number[] = [];
  private readonly unused: number[] = [];
  private root = 0;
  /** The first so many objects are in the tree. */
  private treeCount = 0;
  /** Refitting loosens the tree, so it is built again after some moves for each object. */
  private moves = 0;

  constructor(private readonly kernel: Kernel) {}

  /** The address of an object that is not enabled. */
  take(): number {
    const reused = this.unused.pop();
    if (reused !== undefined) {
      // It is likely to land far from where its leaf was.
      this.moves += 256;
      return reused;
    }
    const address = this.kernel.take(OBJECT_BYTES);
    const { ints } = this.kernel;
    ints.fill(0, address >> 2, (address + OBJECT_BYTES) >> 2);
    ints[(address + OBJECT_TREE_LEAF) >> 2] = address + OBJECT_OWN_LEAF;
    ints[(address + OBJECT_NUMBER) >> 2] = this.addresses.push(address) - 1;
    return address;
  }

  release(address: number): void {
    this.kernel.ints[(address + OBJECT_FLAGS) >> 2] = 0;
    this.kernel.ints[(address + OBJECT_SEEN_FRAME) >> 2] = 0;
    this.unused.push(address);
  }

  /** Call it after changing an object's matrix, shape or flags. */
  place(address: number): void {
    this.kernel.calls.placeObject(address);
    this.moves++;
  }

  /** Call it before a frame starts. */
  refresh(): void {
    const count = this.addresses.length;
    if (count - this.treeCount > 16 + (count >> 6) || (count > 16 && this.moves > 32 * count)) this.build();
  }

  addToFrame(): void {
    const { calls } = this.kernel;
    if (this.root) calls.addTree(this.root);
    for (let i = this.treeCount; i < this.addresses.length; i++) calls.addTree(this.addresses[i] + OBJECT_OWN_LEAF);
  }

  /** Writes a box round all the objects, and the places of removed ones. */
  measure(out: Float64Array): void {
    const { floats } = this.kernel;
    out[0] = out[1] = out[2] = Infinity;
    out[3] = out[4] = out[5] = -Infinity;
    for (let i = this.root ? this.treeCount - 1 : 0; i < this.addresses.length; i++) {
      const node = i < this.treeCount ? this.root : this.addresses[i] + OBJECT_OWN_LEAF;
      for (let axis = 0; axis < 3; axis++) {
        out[axis] = Math.min(out[axis], floats[((node + NODE_MIN) >> 2) + axis]);
        out[axis + 3] = Math.max(out[axis + 3], floats[((node + NODE_MAX) >> 2) + axis]);
      }
    }
  }

  private build(): void {
    const { kernel, addresses } = this;
    const count = addresses.length;
    const isSameSize = count === this.treeCount;
    const root = isSameSize ? this.root : kernel.take(2 * count * NODE_BYTES);
    const scratchBytes = count * (ITEM_BYTES + 2 * RANGE_BYTES);
    const items = kernel.take(scratchBytes);
    const ranges = items + count * ITEM_BYTES;
    for (let i = 0; i < count; i++) kernel.calls.listObject(addresses[i], items + i * ITEM_BYTES);
    kernel.calls.writeTree(ranges, kernel.calls.sortItems(items, count, 1, ranges), root, 0);
    kernel.release(items, scratchBytes);
    if (this.root && !isSameSize) kernel.release(this.root, 2 * this.treeCount * NODE_BYTES);
    this.root = root;
    this.treeCount = count;
    this.moves = 0;
  }
}
