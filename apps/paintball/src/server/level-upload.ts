import { malformed, type Reader } from '../net/wire/bytes';
import { ONLINE_LEVEL } from '../net/wire/level';

/** Gathers the pieces of a host's level. */
export class LevelUpload {
  private bytes: Uint8Array | undefined;
  private received = 0;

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
