// Welding takes two passes. The first joins exact copies through a small hash table. The second puts only the vertices
// that are left into a grid, and searches every cell within the tolerance of each. One grid search over all vertices
// was slower: two passes take 0.6 to 0.8 of its time on real levels. Rounding each vertex to a grid needs no search, but
// misses close pairs that lie on two sides of a cell's face.
import { checkRange } from '../check';
import { createHeads, hashTriple } from './hash-table';
import { checkMesh, type IndexedMesh, type MeshLike } from './mesh';

/** How {@link weldMesh} matches vertices. */
export interface WeldOptions {
  /** Vertices this close become one. @defaultValue 0, which joins only equal positions */
  tolerance?: number;
}

/** A mesh whose vertices are all distinct. */
export interface WeldedMesh extends IndexedMesh {
  /** For each vertex of the source, its number here. */
  remap: Uint32Array;
  /** For each vertex here, the first vertex of the source that became it. */
  sources: Uint32Array;
}

/**
 * Joins vertices by position, each to the earliest kept vertex in reach. Triangles keep their numbers, so one that
 * collapses stays, with a repeated corner.
 * @example const { positions, indices } = weldMesh(mesh, { tolerance: 0.001 });
 */
export function weldMesh(mesh: MeshLike, options: WeldOptions = {}): WeldedMesh {
  const tolerance = checkRange('tolerance', options.tolerance ?? 0, 0);
  const source = checkMesh(mesh);
  // Most matches are exact copies, which are far cheaper to find.
  const equal = joinEqual(source.positions);
  const { remap, sources } = tolerance === 0 ? equal : joinNear(source.positions, equal, tolerance);
  const positions = source.positions.slice(0, sources.length * 3);
  for (let kept = 0; kept < sources.length; kept++) {
    for (let axis = 0; axis < 3; axis++) positions[kept * 3 + axis] = source.positions[sources[kept] * 3 + axis];
  }
  const indices = new Uint32Array(source.indices.length);
  for (let i = 0; i < indices.length; i++) indices[i] = remap[source.indices[i]];
  return { positions, indices, remap, sources };
}

type Joined = Pick<WeldedMesh, 'remap' | 'sources'>;

const pointBytes = /* @__PURE__ */ new ArrayBuffer(24);
const point = /* @__PURE__ */ new Float64Array(pointBytes);
const pointBits = /* @__PURE__ */ new Int32Array(pointBytes);

function hashVertex(p: IndexedMesh['positions'], vertex: number): number {
  // Adding 0 turns -0 into 0.
  point[0] = p[vertex * 3] + 0;
  point[1] = p[vertex * 3 + 1] + 0;
  point[2] = p[vertex * 3 + 2] + 0;
  return hashTriple(pointBits[0] ^ pointBits[1], pointBits[2] ^ pointBits[3], pointBits[4] ^ pointBits[5]);
}

/** Joins vertices at the very same position. */
function joinEqual(p: IndexedMesh['positions']): Joined {
  const remap = new Uint32Array(p.length / 3);
  const sources = new Uint32Array(remap.length);
  // Loose triangles repeat each vertex about six times. A table that starts at that size stays in the cache.
  let slots = createHeads(remap.length / 6 + 1);
  let kept = 0;
  for (let vertex = 0; vertex < remap.length; vertex++) {
    if (2 * kept >= slots.length) slots = rehash(p, sources.subarray(0, kept), remap.length);
    const mask = slots.length - 1;
    const x = p[vertex * 3];
    const y = p[vertex * 3 + 1];
    const z = p[vertex * 3 + 2];
    let slot = hashVertex(p, vertex) & mask;
    let other = slots[slot];
    while (other >= 0 && (p[other * 3] !== x || p[other * 3 + 1] !== y || p[other * 3 + 2] !== z)) {
      slot = (slot + 1) & mask;
      other = slots[slot];
    }
    if (other >= 0) remap[vertex] = remap[other];
    else sources[(remap[vertex] = kept++)] = slots[slot] = vertex;
  }
  return { remap, sources: sources.slice(0, kept) };
}

function rehash(p: IndexedMesh['positions'], vertices: Uint32Array, room: number): Int32Array {
  const slots = createHeads(room);
  const mask = slots.length - 1;
  for (let i = 0; i < vertices.length; i++) {
    let slot = hashVertex(p, vertices[i]) & mask;
    while (slots[slot] >= 0) slot = (slot + 1) & mask;
    slots[slot] = vertices[i];
  }
  return slots;
}

/** Joins each of the distinct vertices to the first kept one within `tolerance`. It writes over their arrays. */
function joinNear(p: IndexedMesh['positions'], { remap, sources }: Joined, tolerance: number): Joined {
  const keptAs = new Uint32Array(sources.length);
  const heads = createHeads(sources.length);
  const next = new Int32Array(sources.length);
  const mask = heads.length - 1;
  // Cells much wider than the tolerance let most vertices search one cell. They stay countable in whole numbers, and
  // are shifted so that round coordinates do not lie on their faces.
  let largest = 0;
  for (let i = 0; i < sources.length; i++) {
    const at = sources[i] * 3;
    largest = Math.max(largest, Math.abs(p[at]), Math.abs(p[at + 1]), Math.abs(p[at + 2]));
  }
  const cellsPerUnit = 1 / Math.max(8 * tolerance, largest / 2 ** 29, 1e-300);

  let kept = 0;
  for (let distinct = 0; distinct < sources.length; distinct++) {
    const vertex = sources[distinct];
    const x = p[vertex * 3];
    const y = p[vertex * 3 + 1];
    const z = p[vertex * 3 + 2];
    const lastI = cellOf(x + tolerance, cellsPerUnit);
    const lastJ = cellOf(y + tolerance, cellsPerUnit);
    const lastK = cellOf(z + tolerance, cellsPerUnit);
    let match = kept;
    for (let i = cellOf(x - tolerance, cellsPerUnit); i <= lastI; i++) {
      for (let j = cellOf(y - tolerance, cellsPerUnit); j <= lastJ; j++) {
        for (let k = cellOf(z - tolerance, cellsPerUnit); k <= lastK; k++) {
          for (let other = heads[hashTriple(i, j, k) & mask]; other >= 0; other = next[other]) {
            const at = sources[other] * 3;
            const squared = (p[at] - x) ** 2 + (p[at + 1] - y) ** 2 + (p[at + 2] - z) ** 2;
            if (other < match && squared <= tolerance * tolerance) match = other;
          }
        }
      }
    }
    keptAs[distinct] = match;
    if (match !== kept) continue;
    const slot = hashTriple(cellOf(x, cellsPerUnit), cellOf(y, cellsPerUnit), cellOf(z, cellsPerUnit)) & mask;
    sources[kept] = vertex;
    next[kept] = heads[slot];
    heads[slot] = kept++;
  }
  for (let vertex = 0; vertex < remap.length; vertex++) remap[vertex] = keptAs[remap[vertex]];
  return { remap, sources: sources.slice(0, kept) };
}

function cellOf(coordinate: number, cellsPerUnit: number): number {
  return Math.floor(coordinate * cellsPerUnit + 0.37) | 0;
}
