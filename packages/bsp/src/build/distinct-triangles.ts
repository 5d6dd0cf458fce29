/** Whether a triangle's corners are not all on one line. */
export function hasArea(corners: Float32Array, triangle: number): boolean {
  const at = triangle * 9;
  const ux = corners[at + 1] - corners[at],
    uy = corners[at + 4] - corners[at + 3],
    uz = corners[at + 7] - corners[at + 6];
  const vx = corners[at + 2] - corners[at],
    vy = corners[at + 5] - corners[at + 3],
    vz = corners[at + 8] - corners[at + 6];
  return uy * vz !== uz * vy || uz * vx !== ux * vz || ux * vy !== uy * vx;
}

/** The triangles that have an area, without those that repeat an earlier one's corners and face the same way. */
export function findDistinctTriangles(corners: Float32Array): Int32Array {
  const count = corners.length / 9;
  const bits = new Int32Array(corners.buffer, corners.byteOffset, corners.length);
  const shift = Math.clz32(count * 2 + 1);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const distinct = new Int32Array(count);
  let found = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    if (!hasArea(corners, triangle)) continue;
    // A sum, so that it is the same whichever corner comes first.
    let hash = 0;
    for (let at = triangle * 9, last = at + 2; at <= last; at++) {
      hash += scramble(scramble(scramble(bits[at]) ^ bits[at + 3]) ^ bits[at + 6]);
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
