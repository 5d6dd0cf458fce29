// Finds the things of a world by their boxes. It is a binary tree of boxes in flat arrays, in the manner of Box2D's
// dynamic tree: a new leaf goes where it adds least area, and rotations on the way up keep the tree shallow and tight.
// Each node also knows the layers beneath it, so a search passes by a crowd that its mask ignores.
//
// What lost: linking bodies into the leaves of a kd-tree that split when it got crowded. It was never rebalanced, so
// 10,000 bodies added in order along a road took 1.2 s a step, where scattered ones took 35 ms.
import { doubled } from '../doubled';

/** The layout of a node, as an enum so that the bundler writes it in as numbers. */
export const enum BoxNode {
  /** A node's box is six doubles, lowest corner first. */
  BOX = 6,
  /** A node's links are these words. A leaf has no children, and a free node keeps the next free one as its parent. */
  LINKS = 4,
  LEFT = 0,
  RIGHT = 1,
  LAYERS = 2,
  PARENT = 3,
}

export const NONE = -1;

/** The heights of two siblings differ by no more than about this, which bounds the depth. */
const MOST_IMBALANCE = 3;
/** Room for any search: at that imbalance, a tree this deep would have billions of leaves. */
export const STACK_SIZE = 128;
/** A leaf's own box is exact. Its parent's has this much room round it, as a share of its size, so most moves end there. */
const SPARE = 0.25;
/** A leaf is put in anew once it is this many times its size from where it was put in. */
const MOST_DRIFT = 2;

/** What a search returns that has found itself in a heap. */
export const IN_HEAP = -1;
const HEAP_SIZE = 16;

export class BoxTree<Item> {
  boxes = new Float64Array(16 * BoxNode.BOX);
  links = new Int32Array(16 * BoxNode.LINKS);
  readonly items: (Item | undefined)[] = [];
  root = NONE;
  /** Room for a caller to write a box that it is about to pass in. */
  readonly spareBox = new Float64Array(6);
  private heights = new Int32Array(16);
  /** The lowest corner that each leaf had when it was put in. */
  private anchors = new Float64Array(16 * 3);
  private free = NONE;
  private readonly stack = new Int32Array(STACK_SIZE);
  /** Results of {@link measure}. A returned double would be boxed. */
  private readonly areas = new Float64Array(4);
  private readonly spare: number;

  /** Where most items stand still, `holdsMovers` is false, and no room is left round them. */
  constructor(holdsMovers: boolean) {
    this.spare = holdsMovers ? SPARE : 0;
  }

  /** Returns the item's leaf. */
  add(item: Item, box: Float64Array, layers: number): number {
    const leaf = this.allocate();
    this.items[leaf] = item;
    this.links[leaf * BoxNode.LINKS + BoxNode.LEFT] = this.links[leaf * BoxNode.LINKS + BoxNode.RIGHT] = NONE;
    this.links[leaf * BoxNode.LINKS + BoxNode.LAYERS] = layers;
    this.heights[leaf] = 0;
    this.boxes.set(box, leaf * BoxNode.BOX);
    this.attach(leaf);
    return leaf;
  }

  remove(leaf: number): void {
    this.detach(leaf);
    this.items[leaf] = undefined;
    this.recycle(leaf);
  }

  setLayers(leaf: number, layers: number): void {
    this.links[leaf * BoxNode.LINKS + BoxNode.LAYERS] = layers;
    this.repair(this.links[leaf * BoxNode.LINKS + BoxNode.PARENT]);
  }

  move(leaf: number, box: Float64Array): void {
    const { boxes, links, anchors } = this;
    for (let i = 0; i < BoxNode.BOX; i++) boxes[leaf * BoxNode.BOX + i] = box[i];
    let node = links[leaf * BoxNode.LINKS + BoxNode.PARENT];
    if (node === NONE || this.contains(node, leaf)) return;
    const size = box[3] - box[0] + box[4] - box[1] + box[5] - box[2];
    const at = leaf * 3;
    const drift =
      Math.abs(box[0] - anchors[at]) + Math.abs(box[1] - anchors[at + 1]) + Math.abs(box[2] - anchors[at + 2]);
    if (drift > MOST_DRIFT * size) {
      this.detach(leaf);
      this.attach(leaf);
      return;
    }
    for (
      let child = leaf;
      node !== NONE && !this.contains(node, child);
      node = links[node * BoxNode.LINKS + BoxNode.PARENT]
    ) {
      this.refit(node);
      child = node;
    }
  }

  /**
   * Puts the items that touch a box and are in a mask at the start of `out`, and returns how many there are. With
   * `mindsHeaps` it returns `IN_HEAP` as soon as many of them cover the box's centre, which keeps thousands of bodies in
   * one place from costing the square of their number.
   */
  findInBox(box: Float64Array, mask: number, out: Item[], mindsHeaps: boolean): number {
    const { boxes, links, stack } = this;
    if (this.root === NONE) return 0;
    const lowX = box[0],
      lowY = box[1],
      lowZ = box[2],
      highX = box[3],
      highY = box[4],
      highZ = box[5];
    let count = 0,
      heaped = 0,
      top = 0;
    stack[top++] = this.root;
    while (top > 0) {
      const node = stack[--top];
      const at = node * BoxNode.BOX;
      // Comparisons are summed as bits: as branches, most of them would be mispredicted.
      const isApart =
        +(boxes[at] > highX) |
        +(boxes[at + 1] > highY) |
        +(boxes[at + 2] > highZ) |
        +(boxes[at + 3] < lowX) |
        +(boxes[at + 4] < lowY) |
        +(boxes[at + 5] < lowZ) |
        +((links[node * BoxNode.LINKS + BoxNode.LAYERS] & mask) === 0);
      const left = links[node * BoxNode.LINKS + BoxNode.LEFT];
      stack[top] = left;
      stack[top + 1] = links[node * BoxNode.LINKS + BoxNode.RIGHT];
      const isLeaf = left >>> 31;
      top += ((isApart | isLeaf) ^ 1) << 1;
      if ((isLeaf & (isApart ^ 1)) === 0) continue;
      out[count++] = this.items[node] as Item;
      if (mindsHeaps && this.coversCentre(node, box) && ++heaped > HEAP_SIZE) return IN_HEAP;
    }
    return count;
  }

  /**
   * {@link findInBox}, minding heaps, for a box round one of the leaves. The leaf's ancestors need no test, so it starts
   * from their other children. It also goes breadth first, which lets the processor work on several nodes at once.
   */
  findNear(leaf: number, box: Float64Array, mask: number, out: Item[]): number {
    if (leaf === NONE) return this.findInBox(box, mask, out, true);
    const { boxes, links, stack: queue } = this;
    const lowX = box[0],
      lowY = box[1],
      lowZ = box[2],
      highX = box[3],
      highY = box[4],
      highZ = box[5];
    let tail = 0;
    for (
      let node = leaf, parent = links[leaf * BoxNode.LINKS + BoxNode.PARENT];
      parent !== NONE;
      parent = links[node * BoxNode.LINKS + BoxNode.PARENT]
    ) {
      queue[tail++] =
        links[parent * BoxNode.LINKS + BoxNode.LEFT] + links[parent * BoxNode.LINKS + BoxNode.RIGHT] - node;
      node = parent;
    }
    let count = 0;
    for (let head = 0; head < tail; head++) {
      if (tail >= STACK_SIZE - 2 || count >= HEAP_SIZE) return this.findInBox(box, mask, out, true);
      const node = queue[head];
      const at = node * BoxNode.BOX;
      const isNear =
        +(boxes[at] <= highX) &
        +(boxes[at + 1] <= highY) &
        +(boxes[at + 2] <= highZ) &
        +(boxes[at + 3] >= lowX) &
        +(boxes[at + 4] >= lowY) &
        +(boxes[at + 5] >= lowZ) &
        +((links[node * BoxNode.LINKS + BoxNode.LAYERS] & mask) !== 0);
      const left = links[node * BoxNode.LINKS + BoxNode.LEFT];
      queue[tail] = left;
      queue[tail + 1] = links[node * BoxNode.LINKS + BoxNode.RIGHT];
      const isLeaf = left >>> 31;
      tail += (isNear & (isLeaf ^ 1)) << 1;
      if ((isNear & isLeaf) !== 0) out[count++] = this.items[node] as Item;
    }
    return count < HEAP_SIZE ? count : this.findInBox(box, mask, out, true);
  }

  private coversCentre(node: number, box: Float64Array): boolean {
    const { boxes } = this;
    for (let axis = 0; axis < 3; axis++) {
      const centre = (box[axis] + box[axis + 3]) / 2;
      if (centre < boxes[node * BoxNode.BOX + axis] || centre > boxes[node * BoxNode.BOX + axis + 3]) return false;
    }
    return true;
  }

  private contains(outer: number, inner: number): boolean {
    const { boxes } = this;
    const a = outer * BoxNode.BOX,
      b = inner * BoxNode.BOX;
    const isLower = +(boxes[b] < boxes[a]) | +(boxes[b + 1] < boxes[a + 1]) | +(boxes[b + 2] < boxes[a + 2]);
    const isHigher = +(boxes[b + 3] > boxes[a + 3]) | +(boxes[b + 4] > boxes[a + 4]) | +(boxes[b + 5] > boxes[a + 5]);
    return (isLower | isHigher) === 0;
  }

  private attach(leaf: number): void {
    for (let axis = 0; axis < 3; axis++) this.anchors[leaf * 3 + axis] = this.boxes[leaf * BoxNode.BOX + axis];
    if (this.root === NONE) {
      this.root = leaf;
      this.links[leaf * BoxNode.LINKS + BoxNode.PARENT] = NONE;
      return;
    }
    const parent = this.allocate();
    const { links, heights, areas } = this;
    let sibling = this.root;
    while (links[sibling * BoxNode.LINKS + BoxNode.LEFT] !== NONE) {
      const left = links[sibling * BoxNode.LINKS + BoxNode.LEFT],
        right = links[sibling * BoxNode.LINKS + BoxNode.RIGHT];
      this.measure(0, left, leaf);
      this.measure(1, right, leaf);
      this.measure(2, left, left);
      this.measure(3, right, right);
      // A leaf's whole area is paid again by the new parent, and an inner node pays only its growth.
      const leftCost = areas[0] - (heights[left] > 0 ? areas[2] : 0),
        rightCost = areas[1] - (heights[right] > 0 ? areas[3] : 0);
      const prefersLeft =
        leftCost === rightCost ? areas[0] + heights[left] <= areas[1] + heights[right] : leftCost < rightCost;
      sibling = prefersLeft ? left : right;
    }
    this.replace(links[sibling * BoxNode.LINKS + BoxNode.PARENT], sibling, parent);
    links[parent * BoxNode.LINKS + BoxNode.LEFT] = sibling;
    links[parent * BoxNode.LINKS + BoxNode.RIGHT] = leaf;
    links[sibling * BoxNode.LINKS + BoxNode.PARENT] = links[leaf * BoxNode.LINKS + BoxNode.PARENT] = parent;
    this.repair(parent);
  }

  private detach(leaf: number): void {
    const { links } = this;
    const parent = links[leaf * BoxNode.LINKS + BoxNode.PARENT];
    if (parent === NONE) {
      this.root = NONE;
      return;
    }
    const above = links[parent * BoxNode.LINKS + BoxNode.PARENT];
    this.replace(
      above,
      parent,
      links[parent * BoxNode.LINKS + BoxNode.LEFT] + links[parent * BoxNode.LINKS + BoxNode.RIGHT] - leaf,
    );
    this.recycle(parent);
    this.repair(above);
  }

  /** Puts `next` in the place of a child of `parent`, or of the root. */
  private replace(parent: number, child: number, next: number): void {
    const { links } = this;
    links[next * BoxNode.LINKS + BoxNode.PARENT] = parent;
    if (parent === NONE) this.root = next;
    else
      links[
        parent * BoxNode.LINKS + (links[parent * BoxNode.LINKS + BoxNode.LEFT] === child ? BoxNode.LEFT : BoxNode.RIGHT)
      ] = next;
  }

  private repair(from: number): void {
    for (let node = from; node !== NONE; node = this.links[node * BoxNode.LINKS + BoxNode.PARENT]) {
      this.rotate(node);
      this.refit(node);
    }
  }

  /** Swaps a child with one of its sibling's children, where that restores the balance or saves area. */
  private rotate(node: number): void {
    const { links, heights, areas } = this;
    let bestSaving = 0,
      bestChild = NONE,
      bestGrandchild = NONE;
    for (let side = BoxNode.LEFT; side <= BoxNode.RIGHT; side++) {
      const child = links[node * BoxNode.LINKS + side],
        sibling = links[node * BoxNode.LINKS + 1 - side];
      if (heights[sibling] === 0) continue;
      const left = links[sibling * BoxNode.LINKS + BoxNode.LEFT],
        right = links[sibling * BoxNode.LINKS + BoxNode.RIGHT];
      if (heights[sibling] - heights[child] > MOST_IMBALANCE) {
        bestChild = child;
        bestGrandchild = heights[left] > heights[right] ? left : right;
        break;
      }
      this.measure(0, left, right);
      for (let i = 0; i < 2; i++) {
        const raised = i === 0 ? left : right,
          kept = left + right - raised;
        const height = 1 + Math.max(heights[child], heights[kept]);
        const imbalance = Math.max(Math.abs(heights[child] - heights[kept]), Math.abs(height - heights[raised]));
        if (imbalance > MOST_IMBALANCE) continue;
        this.measure(1, child, kept);
        if (areas[0] - areas[1] <= bestSaving) continue;
        bestSaving = areas[0] - areas[1];
        bestChild = child;
        bestGrandchild = raised;
      }
    }
    if (bestChild === NONE) return;
    const sibling = links[bestGrandchild * BoxNode.LINKS + BoxNode.PARENT];
    this.replace(node, bestChild, bestGrandchild);
    this.replace(sibling, bestGrandchild, bestChild);
    this.refit(sibling);
  }

  /** Half the area of the box round two nodes, into `areas`. */
  private measure(into: number, first: number, second: number): void {
    const { boxes } = this;
    const a = first * BoxNode.BOX,
      b = second * BoxNode.BOX;
    const x = Math.max(boxes[a + 3], boxes[b + 3]) - Math.min(boxes[a], boxes[b]),
      y = Math.max(boxes[a + 4], boxes[b + 4]) - Math.min(boxes[a + 1], boxes[b + 1]),
      z = Math.max(boxes[a + 5], boxes[b + 5]) - Math.min(boxes[a + 2], boxes[b + 2]);
    this.areas[into] = x * y + y * z + z * x;
  }

  /** Works out an inner node from its children. */
  private refit(node: number): void {
    const { boxes, links, heights } = this;
    const left = links[node * BoxNode.LINKS + BoxNode.LEFT],
      right = links[node * BoxNode.LINKS + BoxNode.RIGHT];
    links[node * BoxNode.LINKS + BoxNode.LAYERS] =
      links[left * BoxNode.LINKS + BoxNode.LAYERS] | links[right * BoxNode.LINKS + BoxNode.LAYERS];
    heights[node] = 1 + Math.max(heights[left], heights[right]);
    const leftShare = heights[left] === 0 ? this.spare : 0,
      rightShare = heights[right] === 0 ? this.spare : 0;
    for (let axis = 0, a = left * BoxNode.BOX, b = right * BoxNode.BOX; axis < 3; axis++, a++, b++) {
      const leftSpare = (boxes[a + 3] - boxes[a]) * leftShare,
        rightSpare = (boxes[b + 3] - boxes[b]) * rightShare;
      boxes[node * BoxNode.BOX + axis] = Math.min(boxes[a] - leftSpare, boxes[b] - rightSpare);
      boxes[node * BoxNode.BOX + axis + 3] = Math.max(boxes[a + 3] + leftSpare, boxes[b + 3] + rightSpare);
    }
  }

  private allocate(): number {
    const node = this.free;
    if (node !== NONE) {
      this.free = this.links[node * BoxNode.LINKS + BoxNode.PARENT];
      return node;
    }
    if (this.items.length === this.heights.length) {
      this.boxes = doubled(this.boxes, Float64Array);
      this.anchors = doubled(this.anchors, Float64Array);
      this.links = doubled(this.links, Int32Array);
      this.heights = doubled(this.heights, Int32Array);
    }
    return this.items.push(undefined) - 1;
  }

  private recycle(node: number): void {
    this.links[node * BoxNode.LINKS + BoxNode.PARENT] = this.free;
    this.free = node;
  }
}
