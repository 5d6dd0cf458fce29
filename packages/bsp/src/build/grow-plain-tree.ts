// Builds a tree where the WebAssembly builder cannot start, as in a page whose other libraries have used up the address
// space for memories. It is no twin of that builder, and is kept short: it tries a few evenly spaced planes, and judges
// triangles by their boxes. Queries on its trees are slower, and give the same answers, since a tree only finds triangles.
import { LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { hasArea } from '../shape/area';
import { Vector } from '../vector';

export type Grown = Pick<Tree, 'nodes' | 'members' | 'box'>;

const SMALLEST_SPLIT = 8;
/** What a plane costs, in triangle tests. */
const STEP_COST = 4;
const BINS = 8;

/** The tree takes at most `budget` words. */
export function growPlainTree(corners: Float32Array, budget: number): Grown {
  const bounds = new Float32Array((corners.length / 9) * 6);
  const box = Float32Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  const all: number[] = [];
  const area = new Vector();
  for (let triangle = 0; triangle * 9 < corners.length; triangle++) {
    if (!hasArea(corners, triangle, area)) continue;
    all.push(triangle);
    for (let axis = 0, at = triangle * 9; axis < 3; axis++, at += 3) {
      const low = (bounds[triangle * 6 + axis] = Math.min(corners[at], corners[at + 1], corners[at + 2]));
      const high = (bounds[triangle * 6 + axis + 3] = Math.max(corners[at], corners[at + 1], corners[at + 2]));
      box[axis] = Math.min(box[axis], low);
      box[axis + 3] = Math.max(box[axis + 3], high);
    }
  }
  if (all.length === 0) box.fill(0);

  const nodes = new Int32Array(budget);
  const planes = new Float32Array(nodes.buffer);
  const members: number[] = [];
  let nodeWords = 2;
  const grow = (node: number, triangles: number[], space: number[], depth: number, room: number): void => {
    const maySplit = triangles.length >= SMALLEST_SPLIT && depth < MAX_DEPTH && room >= 2 * triangles.length + 4;
    const cut = maySplit ? choosePlane(bounds, triangles, space) : undefined;
    if (!cut) {
      nodes[node] = (members.length << 2) | LEAF;
      for (const triangle of triangles) members.push(triangle);
      nodes[node + 1] = members.length;
      return;
    }
    const { axis, plane } = cut;
    const low = triangles.filter((triangle) => bounds[triangle * 6 + axis] <= plane);
    const high = triangles.filter((triangle) => bounds[triangle * 6 + axis + 3] > plane);
    const child = nodeWords;
    nodeWords += 4;
    nodes[node] = (child << 2) | axis;
    planes[node + 1] = plane;
    const roomForEach = (room - 4) / (low.length + high.length);
    grow(child, low, space.with(axis + 3, plane), depth + 1, roomForEach * low.length);
    grow(child + 2, high, space.with(axis, plane), depth + 1, roomForEach * high.length);
  };
  grow(0, all, [...box], 0, budget - 2);
  return { nodes: nodes.slice(0, nodeWords), members: Int32Array.from(members), box };
}

/** The plane of least surface-area cost, if any beats a leaf. */
function choosePlane(
  bounds: Float32Array,
  triangles: number[],
  space: number[],
): { axis: number; plane: number } | undefined {
  const size = [0, 1, 2].map((axis) => space[axis + 3] - space[axis]);
  let best;
  let leastCost = (triangles.length - STEP_COST) * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]);
  for (let axis = 0; axis < 3; axis++) {
    const [width, height] = [size[(axis + 1) % 3], size[(axis + 2) % 3]];
    const areaOf = (length: number): number => width * height + (width + height) * length;
    for (let bin = 1; bin < BINS; bin++) {
      const plane = Math.fround(space[axis] + (size[axis] * bin) / BINS);
      let low = 0,
        high = 0;
      for (const triangle of triangles) {
        low += +(bounds[triangle * 6 + axis] <= plane);
        high += +(bounds[triangle * 6 + axis + 3] > plane);
      }
      const cost = low * areaOf(plane - space[axis]) + high * areaOf(space[axis + 3] - plane);
      if (cost >= leastCost) continue;
      leastCost = cost;
      best = { axis, plane };
    }
  }
  return best;
}
