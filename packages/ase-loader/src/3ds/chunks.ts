import { isUsableNumber } from '../read/limits';
import type { NameDecoder } from '../read/names';
import type { Report } from '../read/report';

const HEADER_BYTES = 6;

/** A chunk of a 3DS file, read from front to back: first its own values, then the chunks inside it. */
export class Chunk {
  /** The next byte to read. */
  private at: number;

  constructor(
    readonly file: { bytes: Uint8Array; view: DataView; report: Report; decodeName: NameDecoder },
    readonly id: number,
    readonly offset: number,
    private readonly end: number,
  ) {
    this.at = offset + HEADER_BYTES;
  }

  get remaining(): number {
    return this.end - this.at;
  }

  /** The chunks from here to the end. One that claims more than is left is cut to fit. */
  *children(): Generator<Chunk> {
    const { view, report } = this.file;
    while (this.remaining >= HEADER_BYTES) {
      const offset = this.at;
      const size = view.getUint32(offset + 2, true);
      if (size < HEADER_BYTES)
        return report.warn('BAD_CHUNK', offset, 'A chunk has no length. Those after it were skipped.');
      if (size > this.remaining)
        report.warn('TRUNCATED', offset, 'A chunk is cut short. What there is of it was read.');
      this.at = Math.min(offset + size, this.end);
      yield new Chunk(this.file, view.getUint16(offset, true), offset, this.at);
    }
  }

  uint8(): number {
    return this.take(1) ? this.file.view.getUint8(this.at - 1) : 0;
  }

  uint16(): number {
    return this.take(2) ? this.file.view.getUint16(this.at - 2, true) : 0;
  }

  int32(): number {
    return this.take(4) ? this.file.view.getInt32(this.at - 4, true) : 0;
  }

  float(): number {
    const value = this.take(4) ? this.file.view.getFloat32(this.at - 4, true) : 0;
    if (isUsableNumber(value)) return value;
    this.file.report.warn('BAD_NUMBER', this.at - 4, `${value} is not a usable number. 0 was used.`);
    return 0;
  }

  floats(count: number): Float32Array {
    return new Float32Array(count).map(() => this.float());
  }

  /** Reads the length of a list, and holds it to the rows that the chunk has room for. */
  count(rowBytes: number): number {
    const declared = this.uint16();
    const room = Math.floor(this.remaining / rowBytes);
    if (declared > room)
      this.file.report.warn('WRONG_COUNT', this.offset, `${declared} rows are declared, and ${room} were found.`);
    return Math.min(declared, room);
  }

  name(): string {
    const { bytes, decodeName } = this.file;
    const first = this.at;
    while (this.at < this.end && bytes[this.at] !== 0) this.at++;
    const name = decodeName(bytes.subarray(first, this.at), first);
    this.at = Math.min(this.at + 1, this.end);
    return name;
  }

  private take(bytes: number): boolean {
    const fits = bytes <= this.remaining;
    if (fits) this.at += bytes;
    else this.file.report.warn('MISSING_VALUE', this.offset, 'This chunk ends before its values do. 0 was used.');
    return fits;
  }
}
