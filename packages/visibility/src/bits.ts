/** How many 32-bit words hold this many bits. */
export function wordsFor(bits: number): number {
  return (bits + 31) >>> 5;
}

/** Reads a bit of the set that starts at word `start`. */
export function hasBit(words: Uint32Array, start: number, bit: number): boolean {
  return (words[start + (bit >>> 5)] & (1 << (bit & 31))) !== 0;
}

/** Sets a bit of the set that starts at word `start`. */
export function setBit(words: Uint32Array, start: number, bit: number): void {
  words[start + (bit >>> 5)] |= 1 << (bit & 31);
}

/** The place of a word's lowest set bit. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}
