import { findEdges, type IndexedMesh } from '@engine/math';

/** How the triangles of a welded mesh join. */
export interface Topology {
  /**
   * Four numbers an edge: vertices a and b; a triangle that runs from a to b; and a second triangle, stored as t + 1
   * if it runs back from b to a, as -(t + 1) if it runs the same way, or as 0 if there is none. An edge with more than
   * two triangles is listed once for each pair, so the signed counts still add up.
   */
  edges: Int32Array;
  /** For each triangle, the triangle whose plane it uses: itself, or the other half of its flat quad. */
  planeOwners: Uint32Array;
  /** 1 for a closed mesh that faces outward, -1 for one that faces inward, 0 for any other. */
  outward: number;
  /**
   * Whether it is a landscape: open only at the sides of its box, facing up, with any closed pieces facing outward.
   * Within those sides it parts solid from air, just as a closed mesh does.
   */
  isGround: boolean;
}

/** Two halves of a quad count as flat when they bend by less than this many radians. */
const FLAT = 2e-6;

/** Pairs the triangles along each edge. Quad diagonals are left out, since they can never be silhouettes. */
export function findTopology(mesh: IndexedMesh): Topology {
  const { indices } = mesh;
  const { count, vertices, firstSide, sides } = findEdges(mesh);
  const planeOwners = Uint32Array.from({ length: indices.length / 3 }, (_, triangle) => triangle);
  const components = planeOwners.slice();
  const edges = new Int32Array(sides.length * 4);
  let length = 0;
  const openSides: number[] = [];
  const add = (side: number, second: number): void => {
    edges[length++] = indices[side];
    edges[length++] = indices[nextSide(side)];
    edges[length++] = triangleOf(side);
    edges[length++] = second;
  };

  for (let edge = 0; edge < count; edge++) {
    const forward: number[] = [];
    const backward: number[] = [];
    for (let i = firstSide[edge]; i < firstSide[edge + 1]; i++) {
      (indices[sides[i]] === vertices[edge * 2] ? forward : backward).push(sides[i]);
    }
    const pairs = Math.min(forward.length, backward.length);
    for (let i = 0; i < pairs; i++) {
      const first = triangleOf(forward[i]);
      const second = triangleOf(backward[i]);
      components[findRoot(components, first)] = findRoot(components, second);
      if (isDiagonal(mesh, forward[i], backward[i])) planeOwners[second] = first;
      else add(forward[i], second + 1);
    }
    const rest = forward.length > pairs ? forward : backward;
    for (let i = pairs; i < rest.length; i += 2) {
      openSides.push(rest[i]);
      add(rest[i], i + 1 < rest.length ? -triangleOf(rest[i + 1]) - 1 : 0);
    }
  }
  const closed = openSides.length === 0;
  const outward = closed || endsAtItsSides(mesh, openSides) ? findOutward(mesh, components, openSides) : 0;
  return {
    edges: edges.subarray(0, length),
    planeOwners,
    outward: closed ? outward : 0,
    isGround: !closed && outward > 0,
  };
}

const triangleOf = (side: number): number => Math.floor(side / 3);
const nextSide = (side: number): number => (side % 3 === 2 ? side - 2 : side + 1);

function findRoot(parents: Uint32Array, item: number): number {
  while (parents[item] !== item) item = parents[item] = parents[parents[item]];
  return item;
}

const normal = new Float64Array(3);
const otherNormal = new Float64Array(3);

/** Writes (b - a) × (c - a) of the triangle whose corners start at `first`. */
function crossSides({ positions: p, indices }: IndexedMesh, first: number, out: Float64Array): void {
  const a = indices[first] * 3;
  const b = indices[first + 1] * 3;
  const c = indices[first + 2] * 3;
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    out[axis] = (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
  }
}

function squaredLength({ positions: p, indices }: IndexedMesh, side: number): number {
  const a = indices[side] * 3;
  const b = indices[nextSide(side)] * 3;
  return (p[a] - p[b]) ** 2 + (p[a + 1] - p[b + 1]) ** 2 + (p[a + 2] - p[b + 2]) ** 2;
}

function isLongest(mesh: IndexedMesh, side: number): boolean {
  const next = nextSide(side);
  return squaredLength(mesh, side) > Math.max(squaredLength(mesh, next), squaredLength(mesh, nextSide(next)));
}

/** A triangle has one longest side, so it joins at most one quad. */
function isDiagonal(mesh: IndexedMesh, side: number, opposite: number): boolean {
  if (!isLongest(mesh, side) || !isLongest(mesh, opposite)) return false;
  crossSides(mesh, side - (side % 3), normal);
  crossSides(mesh, opposite - (opposite % 3), otherNormal);
  let dot = 0;
  let lengths = 0;
  let otherLengths = 0;
  for (let axis = 0; axis < 3; axis++) {
    dot += normal[axis] * otherNormal[axis];
    lengths += normal[axis] ** 2;
    otherLengths += otherNormal[axis] ** 2;
  }
  return dot > 0 && dot * dot > lengths * otherLengths * (1 - FLAT * FLAT);
}

function endsAtItsSides({ positions, indices }: IndexedMesh, openSides: number[]): boolean {
  const limits = [Infinity, 0, Infinity, -Infinity, 0, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    limits[i % 3] = Math.min(limits[i % 3], positions[i]);
    limits[3 + (i % 3)] = Math.max(limits[3 + (i % 3)], positions[i]);
  }
  const isOn = (side: number, limit: number): boolean => positions[indices[side] * 3 + (limit % 3)] === limits[limit];
  return openSides.every((side) => [0, 2, 3, 5].some((limit) => isOn(side, limit) && isOn(nextSide(side), limit)));
}

/** The sign that all pieces share, or 0: that of a closed piece's volume, and of the area that an open one shows above. */
function findOutward(mesh: IndexedMesh, components: Uint32Array, openSides: number[]): number {
  const { positions, indices } = mesh;
  const open = new Set(openSides.map((side) => findRoot(components, triangleOf(side))));
  const measures = new Float64Array(components.length);
  for (let triangle = 0; triangle < components.length; triangle++) {
    const root = findRoot(components, triangle);
    crossSides(mesh, triangle * 3, normal);
    if (open.has(root)) measures[root] += normal[1];
    else {
      for (let axis = 0; axis < 3; axis++) {
        measures[root] +=
          normal[axis] * (positions[indices[triangle * 3] * 3 + axis] - positions[indices[root * 3] * 3 + axis]);
      }
    }
  }
  if ([...open].some((root) => measures[root] <= 0)) return 0;
  return Number(measures.some((measure) => measure > 0)) - Number(measures.some((measure) => measure < 0));
}
