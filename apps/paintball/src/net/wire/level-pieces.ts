import { Writer, malformed, type Reader } from './bytes';
import { ONLINE_LEVEL } from './level';
import { LEVEL_CHUNK_BYTES } from './messages';

/** Cuts an encoded level into messages of one kind. */
export function* cutLevel(kind: number, level: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < level.length; at += LEVEL_CHUNK_BYTES) {
    const piece = level.subarray(at, at + LEVEL_CHUNK_BYTES);
    yield new Writer().int(kind).int(level.length).raw(piece).finish();
  }
}

/** Puts those pieces together again. */
export class LevelPieces {
  private bytes: Uint8Array | undefined;
  private received = 0;

  /** How much has come, from 0 to 1. */
  get share(): number {
    return this.bytes ? this.received / this.bytes.length : 0;
  }

  /** Takes a piece, and returns the level once it is whole. */
  add(reader: Reader): Uint8Array | undefined {
    const size = reader.int();
    const piece = reader.rest();
    if (size <= 0 || size > ONLINE_LEVEL.bytes)
      throw malformed(`a level may have ${ONLINE_LEVEL.bytes} bytes, and this one has ${size}`);
    this.bytes ??= new Uint8Array(size);
    if (piece.length === 0 || this.received + piece.length > this.bytes.length)
      throw malformed('a piece does not fit the level');
    this.bytes.set(piece, this.received);
    this.received += piece.length;
    return this.received === this.bytes.length ? this.bytes : undefined;
  }
}
