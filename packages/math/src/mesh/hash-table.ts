/** A table of chain heads, all -1, whose power-of-two length leaves room for `count` entries. */
export function createHeads(count: number): Int32Array {
  return new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1))).fill(-1);
}

/** Mixes three 32-bit integers so that the low bits depend on all of them. */
export function hashTriple(a: number, b: number, c: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ b, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15) ^ c, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 16), 0x9e3779b1);
  return hash ^ (hash >>> 16);
}
