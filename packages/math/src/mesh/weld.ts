import { EngineError } from '../engine-error';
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
export function weldMesh(mesh: MeshLike, { tolerance = 0 }: WeldOptions = {}): WeldedMesh {
  if (!(tolerance >= 0 && tolerance < Infinity)) {
    throw new EngineError('BAD_OPTION', `The tolerance is ${tolerance}. Give a finite distance, 0 or more.`);
  }
  const source = checkMesh(mesh);
  const remap = tolerance === 0 ? matchEqual(source.positions) : matchNear(source.positions, tolerance);
  const sources = new Uint32Array(remap.length);
  const positions = source.positions.slice();
  let kept = 0;
  for (let vertex = 0; vertex < remap.length; vertex++) {
    if (remap[vertex] !== vertex) {
      remap[vertex] = remap[remap[vertex]];
      continue;
    }
    for (let axis = 0; axis < 3; axis++) positions[kept * 3 + axis] = positions[vertex * 3 + axis];
    sources[kept] = vertex;
    remap[vertex] = kept++;
  }
  const indices = new Uint32Array(source.indices.length);
  for (let i = 0; i < indices.length; i++) indices[i] = remap[source.indices[i]];
  return { positions: positions.slice(0, kept * 3), indices, remap, sources: sources.slice(0, kept) };
}

/** For each vertex, the first one at the same position. */
function matchEqual(p: IndexedMesh['positions']): Uint32Array {
  const matches = new Uint32Array(p.length / 3);
  const slots = createHeads(matches.length);
  const mask = slots.length - 1;
  const point = new Float64Array(3);
  const bits = new Int32Array(point.buffer);
  for (let vertex = 0; vertex < matches.length; vertex++) {
    // Adding 0 turns -0 into 0.
    const x = (point[0] = p[vertex * 3] + 0);
    const y = (point[1] = p[vertex * 3 + 1] + 0);
    const z = (point[2] = p[vertex * 3 + 2] + 0);
    let slot = hashTriple(bits[0] ^ bits[1], bits[2] ^ bits[3], bits[4] ^ bits[5]) & mask;
    let other = slots[slot];
    while (other >= 0 && (p[other * 3] !== x || p[other * 3 + 1] !== y || p[other * 3 + 2] !== z)) {
      slot = (slot + 1) & mask;
      other = slots[slot];
    }
    matches[vertex] = other < 0 ? (slots[slot] = vertex) : other;
  }
  return matches;
}

/** For each vertex, the first kept one within `tolerance`, or itself. */
function matchNear(p: IndexedMesh['positions'], tolerance: number): Uint32Array {
  const matches = matchEqual(p); // Most are exact copies, which are far cheaper to find.
  const heads = createHeads(matches.length);
  const next = new Int32Array(matches.length);
  const mask = heads.length - 1;
  // Cells much wider than the tolerance let most vertices search one cell. They stay countable in whole numbers, and
  // are shifted so that round coordinates do not lie on their faces.
  let largest = 0;
  for (let i = 0; i < p.length; i++) largest = Math.max(largest, Math.abs(p[i]));
  const cellsPerUnit = 1 / Math.max(8 * tolerance, largest / 2 ** 29, 1e-300);
  const cell = (coordinate: number): number => Math.floor(coordinate * cellsPerUnit + 0.37) | 0;

  for (let vertex = 0; vertex < matches.length; vertex++) {
    if (matches[vertex] !== vertex) {
      matches[vertex] = matches[matches[vertex]];
      continue;
    }
    const x = p[vertex * 3];
    const y = p[vertex * 3 + 1];
    const z = p[vertex * 3 + 2];
    let match = vertex;
    for (let i = cell(x - tolerance), lastI = cell(x + tolerance); i <= lastI; i++) {
      for (let j = cell(y - tolerance), lastJ = cell(y + tolerance); j <= lastJ; j++) {
        for (let k = cell(z - tolerance), lastK = cell(z + tolerance); k <= lastK; k++) {
          for (let other = heads[hashTriple(i, j, k) & mask]; other >= 0; other = next[other]) {
            const squared = (p[other * 3] - x) ** 2 + (p[other * 3 + 1] - y) ** 2 + (p[other * 3 + 2] - z) ** 2;
            if (other < match && squared <= tolerance * tolerance) match = other;
          }
        }
      }
    }
    matches[vertex] = match;
    if (match !== vertex) continue;
    const slot = hashTriple(cell(x), cell(y), cell(z)) & mask;
    next[vertex] = heads[slot];
    heads[slot] = vertex;
  }
  return matches;
}
