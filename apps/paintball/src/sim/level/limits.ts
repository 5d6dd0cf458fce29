/** Of a level's files together, unpacked. */
export const MOST_LEVEL_BYTES = 128 * 2 ** 20;
export const MOST_LEVEL_TRIANGLES = 500_000;
