import type { Face } from '../space/fragment';
import { emptyExtent, growExtent } from '../space/winding';
import type { ChunkTables } from '../tables';
import type { MeshFaces } from './faces';

/** Which of a sample of cells see each face. */
export interface SampledSight {
  /** By face, `words` words of a bit for each cell. */
  bits: Int32Array;
  words: number;
  /** A chunk this wide is taken to fall in the frustum twice as often as a point. */
  width: number;
}

/**
 * Sorts each mesh's triangles into chunks of about `size` that the same cells see. Cut by place alone, one lamp post
 * that shows over the hedges drags the ground round it into every view, and the maze drew two thirds more.
 * Triangles stay whole: cutting them would add vertices, and T-junctions that crack. It fills `chunkOfFace`.
 */
export function groupChunks(
  meshes: MeshFaces[],
  sampled: SampledSight,
  size: number,
  chunkOfFace: Int32Array,
): ChunkTables {
  const chunkMeshes: number[] = [];
  const chunkStarts = [0];
  const chunkTriangles: number[] = [];
  const chunkBoxes: number[] = [];

  meshes.forEach(({ faces, triangles, groups, split }, mesh) => {
    const emit = (members: Face[], numbers: Uint32Array): void => {
      const box = emptyExtent();
      for (const { corners, index } of members) {
        growExtent(box, corners);
        chunkOfFace[index] = chunkMeshes.length;
      }
      for (const triangle of numbers.sort()) chunkTriangles.push(triangle);
      chunkMeshes.push(mesh);
      chunkStarts.push(chunkTriangles.length);
      chunkBoxes.push(...box);
    };
    const emitFaces = (chosen: Int32Array): void =>
      emit(
        Array.from(chosen, (i) => faces[i]),
        Uint32Array.from(chosen, (i) => triangles[i]),
      );
    const all = Int32Array.from(faces.keys());
    if (!split && groups.length > 0) {
      emit([...faces, ...groups[0].sides], Uint32Array.from([...triangles, ...groups[0].triangles]));
      return;
    }
    if (split && faces.length > 1.5 * size) new Divider(faces, sampled, size, emitFaces).divideAll(all);
    else if (faces.length > 0) emitFaces(all);
    for (const group of groups) emit(group.sides, group.triangles);
  });

  return {
    chunkMeshes: Uint32Array.from(chunkMeshes),
    chunkStarts: Uint32Array.from(chunkStarts),
    chunkTriangles: Uint32Array.from(chunkTriangles),
    chunkBoxes: Float64Array.from(chunkBoxes),
  };
}

/** Halves a set of triangles again and again: by x, y, z, or how many cells see them, whichever leaves least to draw. */
class Divider {
  private readonly isFirstHalf: Uint8Array;

  constructor(
    private readonly faces: Face[],
    private readonly sampled: SampledSight,
    private readonly size: number,
    private readonly emit: (triangles: Int32Array) => void,
  ) {
    this.isFirstHalf = new Uint8Array(faces.length);
  }

  divideAll(triangles: Int32Array): void {
    const { bits, words } = this.sampled;
    const keys = [0, 1, 2].map((axis) => this.faces.map(({ corners: c }) => c[axis] + c[axis + 3] + c[axis + 6]));
    keys.push(
      this.faces.map(({ index }) =>
        bits.subarray(index * words, (index + 1) * words).reduce((sum, word) => sum + countBits(word), 0),
      ),
    );
    this.divide(keys.map((key) => triangles.toSorted((a, b) => key[a] - key[b] || a - b)));
  }

  /** `orders` are the same triangles, sorted in each way. */
  private divide(orders: Int32Array[]): void {
    const count = orders[0].length;
    if (count <= 1.5 * this.size) return this.emit(orders[0]);
    const fewest = Math.ceil(Math.max(this.size / 2, count / 16));
    let best = { cost: Infinity, order: orders[0], at: fewest };
    for (const order of orders) {
      const before = this.costs(order);
      const after = this.costs(order.toReversed());
      for (let at = fewest; at <= count - fewest; at++) {
        const cost = before[at] + after[count - at];
        if (cost < best.cost) best = { cost, order, at };
      }
    }
    best.order.forEach((triangle, i) => (this.isFirstHalf[triangle] = i < best.at ? 1 : 0));
    const halves = [1, 0].map((half) => orders.map((order) => order.filter((one) => this.isFirstHalf[one] === half)));
    for (const half of halves) this.divide(half);
  }

  /** For each n, how much the first n triangles would draw as one chunk. */
  private costs(order: Int32Array): Float64Array {
    const { bits, words, width } = this.sampled;
    const costs = new Float64Array(order.length + 1);
    const union = new Int32Array(words);
    const box = emptyExtent();
    let seenBy = 1;
    for (let i = 0; i < order.length; i++) {
      const { index, corners } = this.faces[order[i]];
      for (let word = 0; word < words; word++) {
        const added = bits[index * words + word] & ~union[word];
        if (added === 0) continue;
        seenBy += countBits(added);
        union[word] |= added;
      }
      growExtent(box, corners);
      costs[i + 1] = (i + 1) * seenBy * (width + box[3] - box[0] + box[4] - box[1] + box[5] - box[2]);
    }
    return costs;
  }
}

function countBits(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
