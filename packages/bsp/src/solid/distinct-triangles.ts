import { hasArea } from '../shape/area';
import { Vector } from '../vector';

/** The triangles that have an area, without those that repeat an earlier one's corners and face the same way. */
export function findDistinctTriangles(corners: Float32Array): Int32Array {
  const count = corners.length / 9;
  const bits = new Int32Array(corners.buffer, corners.byteOffset, corners.length);
  // Zero and -0 are equal, and differ in their bits.
  const word = (at: number): number => (corners[at] === 0 ? 0 : bits[at]);
  const shift = Math.clz32(count * 2 + 1);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const distinct = new Int32Array(count);
  const area = new Vector();
  let found = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    if (!hasArea(corners, triangle, area)) continue;
    // A sum, so that it is the same whichever corner comes first.
    let hash = 0;
    for (let at = triangle * 9, last = at + 2; at <= last; at++) {
      hash += scramble(scramble(scramble(word(at)) ^ word(at + 3)) ^ word(at + 6));
    }
    let slot = hash >>> shift;
    while (table[slot] >= 0 && !isRepeat(corners, table[slot], triangle)) slot = (slot + 1) % table.length;
    if (table[slot] < 0) table[slot] = distinct[found++] = triangle;
  }
  return distinct.slice(0, found);
}

function scramble(word: number): number {
  return Math.imul(word ^ (word >>> 15), 0x9e3779b1);
}

function isRepeat(corners: Float32Array, first: number, second: number): boolean {
  for (let turn = 0; turn < 3; turn++) {
    let same = 0;
    while (same < 9 && corners[first * 9 + same] === corners[second * 9 + same - (same % 3) + ((same + turn) % 3)])
      same++;
    if (same === 9) return true;
  }
  return false;
}
