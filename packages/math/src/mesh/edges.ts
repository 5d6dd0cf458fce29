import { checkMesh, type MeshLike } from './mesh';

/**
 * Which triangles meet along each edge, however many they are. Side `3t + k` of triangle t runs from its corner k to
 * its next corner, so a side's triangle is `Math.floor(side / 3)`.
 */
export interface EdgeAdjacency {
  /** How many edges there are. */
  count: number;
  /** Two vertex numbers an edge, the lower first. */
  vertices: Uint32Array;
  /** The sides on edge e are `sides[firstSide[e]]` up to `sides[firstSide[e + 1]]`. One alone means an open edge. */
  firstSide: Uint32Array;
  /** Side numbers, grouped by edge. Side s runs the edge's own way where `indices[s]` is the edge's first vertex. */
  sides: Uint32Array;
  /** The edge of each side, or -1 for the sides of a triangle that repeats a corner. */
  edgeOfSide: Int32Array;
}

/**
 * Finds the edges of a mesh by vertex number. Exporters split vertices along UV seams, so weld first.
 * @example const edges = findEdges(weldMesh(mesh));
 */
export function findEdges(mesh: MeshLike): EdgeAdjacency {
  const { positions, indices } = checkMesh(mesh);
  const vertexCount = positions.length / 3;

  // Chain the sides by their lower vertex. The chains are then walked one at a time, so no hashing is needed.
  const chainHead = new Int32Array(vertexCount).fill(-1);
  const chainNext = new Int32Array(indices.length);
  const higher = new Uint32Array(indices.length);
  for (let first = indices.length - 3; first >= 0; first -= 3) {
    const a = indices[first];
    const b = indices[first + 1];
    const c = indices[first + 2];
    if (a === b || b === c || c === a) continue;
    for (let side = first + 2, to = a; side >= first; to = indices[side--]) {
      const lower = Math.min(indices[side], to);
      higher[side] = Math.max(indices[side], to);
      chainNext[side] = chainHead[lower];
      chainHead[lower] = side;
    }
  }

  const edgeOfSide = new Int32Array(indices.length).fill(-1);
  const vertices = new Uint32Array(indices.length * 2);
  const sideCounts = new Uint32Array(indices.length);
  const latestEdgeTo = new Int32Array(vertexCount).fill(-1);
  let count = 0;
  for (let lower = 0; lower < vertexCount; lower++) {
    const firstOwnEdge = count;
    for (let side = chainHead[lower]; side >= 0; side = chainNext[side]) {
      const to = higher[side];
      if (latestEdgeTo[to] < firstOwnEdge) {
        vertices[count * 2] = lower;
        vertices[count * 2 + 1] = to;
        latestEdgeTo[to] = count++;
      }
      edgeOfSide[side] = latestEdgeTo[to];
      sideCounts[edgeOfSide[side]]++;
    }
  }

  const firstSide = new Uint32Array(count + 1);
  for (let edge = 0; edge < count; edge++) firstSide[edge + 1] = firstSide[edge] + sideCounts[edge];
  const sides = new Uint32Array(firstSide[count]);
  for (let side = 0; side < indices.length; side++) {
    const edge = edgeOfSide[side];
    if (edge >= 0) sides[firstSide[edge + 1] - sideCounts[edge]--] = side;
  }
  return { count, vertices: vertices.slice(0, count * 2), firstSide, sides, edgeOfSide };
}
