import type { ValueReader } from '../text/values';
import { MATRIX } from './layout';
import type { TextWindow } from './text-window';

/** Takes the matrix of a plainly written `*NODE_TM`, and moves the reader past the block. Or declines. */
export function readPlainTransform(reader: ValueReader, window: TextWindow): number[] | undefined {
  const { routines, doubles: m } = window.kernel;
  const end = routines.readTransform(window.load(reader.position), window.end);
  if (end === 0) return undefined;
  reader.position = end + window.shift;
  const at = MATRIX / 8;
  // prettier-ignore
  return [
    m[at], m[at + 1], m[at + 2], 0,
    m[at + 4], m[at + 5], m[at + 6], 0,
    m[at + 8], m[at + 9], m[at + 10], 0,
    m[at + 12], m[at + 13], m[at + 14], 1,
  ];
}
