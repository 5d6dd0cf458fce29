import { EngineError } from '@engine/math';

/** What a reader throws at bytes that make no sense. */
export function malformed(cause: string): EngineError {
  return new EngineError('BAD_MESSAGE', `A message could not be read: ${cause}. Reload the page.`);
}

/** Builds a message. Integers take as few bytes as their size needs. */
export class Writer {
  private bytes = new Uint8Array(256);
  private view = new DataView(this.bytes.buffer);
  private length = 0;

  /** Starts again, and reuses the memory of what `finish` gave. */
  reset(): this {
    this.length = 0;
    return this;
  }

  /** A 32-bit integer of either sign. */
  int(value: number): this {
    this.reserve(5);
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
    return this;
  }

  float32(value: number): this {
    this.reserve(4);
    this.view.setFloat32((this.length += 4) - 4, value, true);
    return this;
  }

  float64(value: number): this {
    this.reserve(8);
    this.view.setFloat64((this.length += 8) - 8, value, true);
    return this;
  }

  text(value: string): this {
    const encoded = new TextEncoder().encode(value);
    return this.int(encoded.length).raw(encoded);
  }

  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + more));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}

/** Reads what a `Writer` wrote, and throws `BAD_MESSAGE` where that runs out. */
export class Reader {
  private at = 0;
  private view: DataView | undefined;

  constructor(private readonly bytes: Uint8Array) {}

  /** The bytes not yet read. */
  get left(): number {
    return this.bytes.length - this.at;
  }

  int(): number {
    let bits = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.bytes[this.take(1)];
      bits |= (byte & 127) << shift;
      if (byte < 128) return (bits >>> 1) ^ -(bits & 1);
    }
    throw malformed('a number is too long');
  }

  /** How many things follow. Each takes a byte at least, so a false count allocates nothing. */
  count(most = Infinity): number {
    const count = this.int();
    if (count < 0 || count > Math.min(most, this.left)) throw malformed(`${count} is not a possible count`);
    return count;
  }

  float32(): number {
    return this.floats().getFloat32(this.take(4), true);
  }

  float64(): number {
    return this.floats().getFloat64(this.take(8), true);
  }

  text(most?: number): string {
    const start = this.take(this.count(most));
    return new TextDecoder().decode(this.bytes.subarray(start, this.at));
  }

  raw(length: number): Uint8Array {
    return this.bytes.subarray(this.take(length), this.at);
  }

  /** All that is left. */
  rest(): Uint8Array {
    return this.bytes.subarray(this.take(this.left));
  }

  private floats(): DataView {
    return (this.view ??= new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length));
  }

  private take(length: number): number {
    if (length > this.left) throw malformed('it ends early');
    return (this.at += length) - length;
  }
}
