// A tree of boxes over triangles, split by the surface area heuristic. Acoustics keeps this small one, and does not use
// `@engine/bsp`, because it needs every wall along a ray with its material, a count of the work that each ray took, and
// triangles that can be switched off in place. A game then also has no second package to install.

/** Each node holds its two children: a box for each (least x, y, z, then greatest), and then what each child is. */
export const NODE_SIZE = 16;
export const SECOND_BOX = 6;
/** For each child: the offset of its node, or the first triangle of its leaf. */
export const CHILD_START = 12;
/** For each child: how many triangles its leaf has, or `INNER`. */
export const CHILD_COUNT = 14;
export const INNER = -1;
/** A triangle is its first corner, then the edges from there to the second and the third. */
export const TRIANGLE_SIZE = 9;
export const FIRST_EDGE = 3;
export const SECOND_EDGE = 6;
/** Past half this depth nodes are halved by count, so no tree is deeper. */
export const MAX_DEPTH = 96;

const BINS = 12;
const LEAF_TRIANGLES = 4;
/** Boxes are this much too large, so that rounding lets no ray slip past a flat one. */
const PADDING = 5e-4;

export interface TriangleTree {
  boxes: Float32Array;
  /** The same memory as `boxes`. */
  links: Int32Array;
  /** In the order of the leaves. */
  triangles: Float32Array;
  /** The number of each one's material. */
  materials: Uint16Array;
  /** Where each triangle of the input went. */
  slots: Uint32Array;
  /** The least and then the greatest x, y and z. */
  bounds: Float32Array;
}

function clearBox(box: Float32Array, at: number): void {
  box[at] = box[at + 1] = box[at + 2] = Infinity;
  box[at + 3] = box[at + 4] = box[at + 5] = -Infinity;
}

function growBox(box: Float32Array, at: number, by: Float32Array, from: number): void {
  if (by[from] < box[at]) box[at] = by[from];
  if (by[from + 1] < box[at + 1]) box[at + 1] = by[from + 1];
  if (by[from + 2] < box[at + 2]) box[at + 2] = by[from + 2];
  if (by[from + 3] > box[at + 3]) box[at + 3] = by[from + 3];
  if (by[from + 4] > box[at + 4]) box[at + 4] = by[from + 4];
  if (by[from + 5] > box[at + 5]) box[at + 5] = by[from + 5];
}

function halfArea(box: Float32Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

/** Splits runs of triangles, which it keeps sorted together with their boxes. */
class Splitter {
  readonly order: Uint32Array;
  #boxes: Float32Array;
  #binBoxes = new Float32Array(6 * BINS);
  #binCounts = new Int32Array(BINS);
  #costsAbove = new Float64Array(BINS);
  #box = new Float32Array(6);

  constructor(corners: Float32Array) {
    const count = corners.length / 9;
    this.order = new Uint32Array(count);
    const boxes = (this.#boxes = new Float32Array(6 * count));
    for (let triangle = 0; triangle < count; triangle++) {
      this.order[triangle] = triangle;
      for (let axis = 0, at = 9 * triangle; axis < 3; axis++, at++) {
        const padding = PADDING + 2e-7 * Math.abs(corners[at]);
        boxes[6 * triangle + axis] = Math.min(corners[at], corners[at + 3], corners[at + 6]) - padding;
        boxes[6 * triangle + 3 + axis] = Math.max(corners[at], corners[at + 3], corners[at + 6]) + padding;
      }
    }
  }

  bound(start: number, end: number, out: Float32Array, at: number): void {
    clearBox(out, at);
    for (let i = start; i < end; i++) growBox(out, at, this.#boxes, 6 * i);
  }

  /** Reorders a run whose box is at `out[at]`, and gives where its second part starts. */
  split(start: number, end: number, out: Float32Array, at: number): number {
    const boxes = this.#boxes;
    const binBoxes = this.#binBoxes;
    const counts = this.#binCounts;
    const box = this.#box;
    // A sample of a long run finds nearly the same split.
    const stride = 1 + ((end - start) >> 8);
    const bins = Math.min(BINS, end - start);
    let bestCost = Infinity;
    let bestAxis = 0;
    let bestPlace = 0;
    for (let axis = 0; axis < 3; axis++) {
      // Twice the centre serves as well as the centre.
      let least = 2 * out[at + 3 + axis];
      let most = 2 * out[at + axis];
      for (let i = start; i < end; i += stride) {
        const centre = boxes[6 * i + axis] + boxes[6 * i + 3 + axis];
        if (centre < least) least = centre;
        if (centre > most) most = centre;
      }
      if (!(most > least)) continue;
      const scale = (0.9999 * bins) / (most - least);
      for (let bin = 0; bin < bins; bin++) {
        clearBox(binBoxes, 6 * bin);
        counts[bin] = 0;
      }
      for (let i = start; i < end; i += stride) {
        const bin = ((boxes[6 * i + axis] + boxes[6 * i + 3 + axis] - least) * scale) | 0;
        counts[bin]++;
        growBox(binBoxes, 6 * bin, boxes, 6 * i);
      }
      clearBox(box, 0);
      for (let bin = bins - 1, count = 0; bin > 0; bin--) {
        growBox(box, 0, binBoxes, 6 * bin);
        this.#costsAbove[bin] = (count += counts[bin]) * halfArea(box);
      }
      clearBox(box, 0);
      for (let bin = 1, count = 0; bin < bins; bin++) {
        growBox(box, 0, binBoxes, 6 * (bin - 1));
        const cost = (count += counts[bin - 1]) * halfArea(box) + this.#costsAbove[bin];
        if (!(cost < bestCost)) continue;
        bestCost = cost;
        bestAxis = axis;
        bestPlace = least + bin / scale;
      }
    }
    if (bestCost === Infinity) return (start + end) >> 1;
    let middle = start;
    for (let last = end - 1; middle <= last;) {
      if (boxes[6 * middle + bestAxis] + boxes[6 * middle + 3 + bestAxis] < bestPlace) middle++;
      else if (boxes[6 * last + bestAxis] + boxes[6 * last + 3 + bestAxis] >= bestPlace) last--;
      else this.#swap(middle++, last--);
    }
    return middle === start || middle === end ? (start + end) >> 1 : middle;
  }

  #swap(a: number, b: number): void {
    const { order } = this;
    const boxes = this.#boxes;
    const triangle = order[a];
    order[a] = order[b];
    order[b] = triangle;
    for (let i = 0; i < 6; i++) {
      const value = boxes[6 * a + i];
      boxes[6 * a + i] = boxes[6 * b + i];
      boxes[6 * b + i] = value;
    }
  }
}

/** `corners` has nine numbers for each triangle, and `materials` one. */
export function buildTriangleTree(corners: Float32Array, materials: Uint16Array): TriangleTree {
  const count = materials.length;
  const splitter = new Splitter(corners);
  const boxes = new Float32Array(NODE_SIZE * Math.max(1, count));
  const links = new Int32Array(boxes.buffer);
  let used = 0;

  const addNode = (start: number, middle: number, end: number, depth: number): number => {
    const node = used;
    used += NODE_SIZE;
    for (let child = 0; child < 2; child++) {
      const from = child ? middle : start;
      const to = child ? end : middle;
      const box = node + child * SECOND_BOX;
      splitter.bound(from, to, boxes, box);
      const isLeaf = to - from <= LEAF_TRIANGLES;
      links[node + CHILD_COUNT + child] = isLeaf ? to - from : INNER;
      const cut = isLeaf || depth > MAX_DEPTH / 2 ? (from + to) >> 1 : splitter.split(from, to, boxes, box);
      links[node + CHILD_START + child] = isLeaf ? from : addNode(from, cut, to, depth + 1);
    }
    return node;
  };
  const bounds = new Float32Array(6);
  splitter.bound(0, count, bounds, 0);
  addNode(0, splitter.split(0, count, bounds, 0), count, 1);

  const kept = boxes.slice(0, used);
  const tree: TriangleTree = {
    boxes: kept,
    links: new Int32Array(kept.buffer),
    triangles: new Float32Array(TRIANGLE_SIZE * count),
    materials: new Uint16Array(count),
    slots: new Uint32Array(count),
    bounds: count > 0 ? bounds : bounds.fill(0),
  };
  for (let slot = 0; slot < count; slot++) {
    const triangle = splitter.order[slot];
    tree.slots[triangle] = slot;
    tree.materials[slot] = materials[triangle];
    for (let axis = 0, from = 9 * triangle, to = TRIANGLE_SIZE * slot; axis < 3; axis++, from++, to++) {
      tree.triangles[to] = corners[from];
      tree.triangles[to + FIRST_EDGE] = corners[from + 3] - corners[from];
      tree.triangles[to + SECOND_EDGE] = corners[from + 6] - corners[from];
    }
  }
  return tree;
}

/** Takes a run of the input's triangles out for good, by leaving them no area. */
export function removeTriangles(tree: TriangleTree, first: number, count: number): void {
  for (let triangle = first; triangle < first + count; triangle++) {
    const at = TRIANGLE_SIZE * tree.slots[triangle];
    tree.triangles.fill(0, at + FIRST_EDGE, at + TRIANGLE_SIZE);
  }
}
