// Turns the lattice into a graph that is small enough to search within a frame. The lattice of a large level has tens of
// millions of points, and finds every doorway. The graph has a node for each region of each block, which is thousands,
// and keeps those doorways as edges. The lattice is then thrown away.
import { Point } from '../rays/point';
import type { TriangleTree } from '../rays/triangle-tree';
import type { AirGraph } from './air-graph';
import { SIDE, type BlockGrid } from './block-grid';
import { GraphBuilder } from './graph-builder';
import { BLOCK_POINTS, STRIDES, type Lattice } from './lattice';
import { BlockRegions, SMALL_REGION } from './regions';

const FACE_POINTS = SIDE * SIDE;
const CUT = -1;
/** Two regions that share nearly a whole face of a block have no wall between them. */
const WIDE_CONTACT = 0.75 * FACE_POINTS;
/** How far through a list of contacts each that is tried lies. The very middle of a list of rows is the end of a row. */
const SAMPLES = [0.44, 0.68, 0.19, 0.9, 0.03];
/** The bits of a point's number that say which eighth of its block it is in. */
const OCTANT_BITS = (SIDE / 2) * (STRIDES[0] + STRIDES[1] + STRIDES[2]);

/** The node of each point on a block's far face, or `CUT`. One number stands for the face of an empty block. */
type Face = Int32Array | number;

/** The points at which two regions touch, by the node of one and then of the other. */
class Contacts {
  readonly pairs = new Map<number, { a: number; b: number; points: number[] }>();
  #last = { a: -1, b: -1, points: [0] };

  add(first: number, second: number, point: number): void {
    const a = Math.min(first, second);
    const b = Math.max(first, second);
    if (a !== this.#last.a || b !== this.#last.b) {
      // The later node is of this block, so its low bits tell it from the block's others.
      const key = a * BLOCK_POINTS + (b % BLOCK_POINTS);
      let pair = this.pairs.get(key);
      if (!pair) this.pairs.set(key, (pair = { a, b, points: [] }));
      this.#last = pair;
    }
    this.#last.points.push(point);
  }

  /** Adds those between the regions of one block, whose nodes start at `first`. */
  addWithin({ labels, links }: BlockRegions, first: number): void {
    for (let link = 1, stride = 1; stride < labels.length; link <<= 2, stride *= SIDE) {
      for (let point = 0, end = labels.length - stride; point < end; point++) {
        if (labels[point] !== labels[point + stride] && links[point] & link)
          this.add(first + labels[point], first + labels[point + stride], point);
      }
    }
  }
}

/** For each axis, the points on the near face of a block. */
const FACES = /* @__PURE__ */ STRIDES.map((_, axis) =>
  Int16Array.from(
    { length: FACE_POINTS },
    (_, index) => (index % SIDE) * STRIDES[(axis + 1) % 3] + Math.floor(index / SIDE) * STRIDES[(axis + 2) % 3],
  ),
);

/** A few points from each eighth of the block that has any, starting with one near their middle. */
function sampleOctants(points: number[]): number[][] {
  const octants = new Map<number, number[]>();
  for (const point of points) {
    const octant = octants.get(point & OCTANT_BITS);
    if (octant) octant.push(point);
    else octants.set(point & OCTANT_BITS, [point]);
  }
  return Array.from(octants.values(), (octant) =>
    SAMPLES.slice(0, octant.length).map((share) => octant[Math.floor(share * octant.length)]),
  );
}

export function buildGraph(
  tree: TriangleTree,
  grid: BlockGrid,
  lattice: Lattice,
  onProgress: (share: number) => void,
): AirGraph {
  const { coordinates, sizes } = lattice;
  const blockStrides = [1, sizes[0], sizes[0] * sizes[1]];
  const builder = new GraphBuilder(tree);
  const regions = new BlockRegions();
  const { labels } = regions;
  const contacts = new Contacts();
  const faces = new Map<number, Face>();
  const place = [0, 0, 0];
  const positionOf = (point: number): Point =>
    new Point().set(
      coordinates[0][SIDE * place[0] + (point % SIDE)],
      coordinates[1][SIDE * place[1] + (((point / SIDE) | 0) % SIDE)],
      coordinates[2][SIDE * place[2] + ((point / FACE_POINTS) | 0)],
    );

  /** Adds a node for each region, notes where they touch, and gives the first node. */
  const addRegions = (cuts: Int32Array | undefined): number => {
    if (!cuts) return builder.addNode(positionOf(OCTANT_BITS), true);
    regions.divide(cuts);
    const [first] = regions.centres.map((centre, region) =>
      builder.addNode(positionOf(centre), regions.sizes[region] >= SMALL_REGION),
    );
    if (regions.centres.length > 1) contacts.addWithin(regions, first);
    return first;
  };

  const touchEarlierBlock = (face: Face, axis: number, first: number, isEmpty: boolean): void => {
    if (isEmpty && typeof face === 'number') return builder.addEdge(face, first);
    for (let index = 0; index < FACE_POINTS; index++) {
      const other = typeof face === 'number' ? face : face[index];
      const point = FACES[axis][index];
      if (other !== CUT) contacts.add(other, isEmpty ? first : first + labels[point], point);
    }
  };

  const farFace = (cuts: Int32Array, axis: number, first: number): Int32Array => {
    const face = new Int32Array(FACE_POINTS);
    for (let index = 0; index < FACE_POINTS; index++) {
      const point = FACES[axis][index] + (SIDE - 1) * STRIDES[axis];
      const bit = axis * BLOCK_POINTS + point;
      face[index] = cuts[bit >> 5] & (1 << (bit & 31)) ? CUT : first + labels[point];
    }
    return face;
  };

  const join = (a: number, b: number, points: number[]): void => {
    const isDirect = builder.joinDirectly(a, b);
    if (isDirect && (points.length >= WIDE_CONTACT || points.length < SIDE)) return;
    builder.joinThrough(
      a,
      b,
      sampleOctants(points).map((group) => group.map(positionOf)),
      isDirect,
    );
  };

  lattice.cuts.forEach((cuts, block) => {
    if (block % 1024 === 0) onProgress(block / lattice.cuts.length);
    for (let axis = 0; axis < 3; axis++) place[axis] = Math.floor(block / blockStrides[axis]) % sizes[axis];
    const first = addRegions(cuts);
    for (let axis = 0; axis < 3; axis++) {
      const face = faces.get(3 * block + axis);
      faces.delete(3 * block + axis);
      if (face !== undefined) touchEarlierBlock(face, axis, first, !cuts);
      if (place[axis] + 1 < sizes[axis])
        faces.set(3 * (block + blockStrides[axis]) + axis, cuts ? farFace(cuts, axis, first) : first);
    }
    for (const { a, b, points } of contacts.pairs.values()) join(a, b, points);
    contacts.pairs.clear();
  });
  return builder.finish(grid);
}
