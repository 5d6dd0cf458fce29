import { encode } from 'fast-png';
import { longs, words } from './binary';

/** Two by two pixels, from the top row down: red, green, then blue, white. */
export const PIXELS = Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255);
export const PNG = encode({ width: 2, height: 2, data: PIXELS });
/** Its rows run from the bottom up, in blue, green, red. */
export const TGA = Buffer.concat([
  words(0, 2, 0, 0, 0, 0, 2, 2, 24),
  Buffer.from([255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0]),
]);
/** Likewise, with rows padded to four bytes. */
export const BMP = Buffer.concat([
  ...[Buffer.from('BM'), longs(70, 0, 54, 40, 2, 2), words(1, 24), longs(0, 16, 0, 0, 0, 0)],
  Buffer.from([255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0]),
]);
