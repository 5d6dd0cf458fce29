import { lowestBit, wordsFor } from '../bits';
import { emptyExtent, growExtent } from '../space/winding';
import { type Tables } from '../tables';
import { isBehind, reachesBehind, touchesFrustum } from './frustum';

/** Chunks with neighbouring numbers lie together, so they meet the frustum in groups: half a word of a row each. */
const GROUP = 16;

/** The chunks that a row sees within a frustum. */
export class ChunkList {
  readonly chunks: Uint32Array;
  count = 0;
  triangleCount = 0;
  private readonly tables: Tables;
  private readonly groupBoxes: Float64Array;
  /** A bit for each chunk that is listed. */
  private readonly listed: Uint16Array;

  constructor(tables: Tables) {
    const chunkCount = tables.chunkMeshes.length;
    this.tables = tables;
    this.chunks = new Uint32Array(chunkCount);
    this.listed = new Uint16Array(Math.ceil(chunkCount / GROUP));
    this.groupBoxes = new Float64Array(6 * this.listed.length);
    this.listed.forEach((_, group) => {
      const box = emptyExtent();
      growExtent(box, tables.chunkBoxes.subarray(6 * GROUP * group, 6 * GROUP * (group + 1)));
      this.groupBoxes.set(box, 6 * group);
    });
  }

  has(chunk: number): boolean {
    return ((this.listed[chunk >> 4] >> (chunk & 15)) & 1) === 1;
  }

  /** With no row, all are seen. */
  update(row: Uint32Array | null, planes: Float64Array): void {
    const { chunks, listed, groupBoxes } = this;
    const { cellRows, chunkBoxes, chunkStarts } = this.tables;
    const firstWord = wordsFor(cellRows.length);
    let count = 0;
    let triangleCount = 0;
    for (let group = 0; group < listed.length; group++) {
      const first = GROUP * group;
      let bits = (1 << Math.min(GROUP, chunks.length - first)) - 1;
      if (row) bits &= row[firstWord + (group >> 1)] >> (first & 31);
      if (bits !== 0 && !touchesFrustum(planes, groupBoxes, 6 * group)) bits = 0;
      for (let plane = 0; bits !== 0 && plane < planes.length; plane += 4) {
        if (!reachesBehind(planes, plane, groupBoxes, 6 * group)) continue;
        for (let rest = bits; rest !== 0; rest &= rest - 1) {
          if (isBehind(planes, plane, chunkBoxes, 6 * (first + lowestBit(rest)))) bits ^= rest & -rest;
        }
      }
      listed[group] = bits;
      for (let rest = bits; rest !== 0; rest &= rest - 1) {
        const chunk = first + lowestBit(rest);
        chunks[count++] = chunk;
        triangleCount += chunkStarts[chunk + 1] - chunkStarts[chunk];
      }
    }
    this.count = count;
    this.triangleCount = triangleCount;
  }
}
