import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { LIMITS } from './limits';

/** A file's content. Prefer bytes: the reader then finds the encoding itself, and needs no copy. */
export type FileContent = string | ArrayBuffer | ArrayBufferView;

/** How to read a file of any of the three formats. */
export interface ReadOptions {
  /** Multiplies every length: 0.0254 turns inches into metres. @defaultValue 1 */
  scale?: number;
  /**
   * The code page of names that are not UTF-8, as `TextDecoder` calls it: `'euc-kr'`, `'shift_jis'`, `'gbk'`.
   * @defaultValue 'windows-1252', with a warning when it is used
   */
  encoding?: string;
}

export function toBytes(content: FileContent): Uint8Array {
  let bytes: Uint8Array;
  if (typeof content === 'string') bytes = new TextEncoder().encode(content);
  else if (ArrayBuffer.isView(content)) bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  else if (typeof content?.byteLength === 'number') bytes = new Uint8Array(content);
  else throw new EngineError('BAD_ARGUMENT', "Pass the file's content: a Uint8Array, an ArrayBuffer or a string.");
  checkSize(bytes.length);
  return bytes;
}

export function checkSize(size: number): void {
  if (size <= LIMITS.bytes) return;
  const cause = `The file holds ${size} bytes, and LIMITS.bytes is ${LIMITS.bytes}.`;
  throw new EngineError('LIMIT_EXCEEDED', `${cause} Export it in smaller pieces.`);
}

export function checkScale(scale = 1): number {
  return checkRange('scale', scale, 1e-9, 1e9, 'BAD_ARGUMENT');
}
