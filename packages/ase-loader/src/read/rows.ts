import type { Report } from './report';

type Numbers = Float64Array | Float32Array | Int32Array;

const EMPTY = new Map<unknown, Numbers>([Float64Array, Float32Array, Int32Array].map((Type) => [Type, new Type(0)]));

/** The length that a file gives for a list, and where. */
export interface DeclaredCount {
  count: number;
  offset: number;
}

export function checkCount(declared: DeclaredCount | undefined, found: number, what: string, report: Report): void {
  if (!declared || declared.count === found) return;
  report.warn('WRONG_COUNT', declared.offset, `${declared.count} ${what} are declared, and ${found} were found.`);
}

/** A numbered list that grows as it is read. Neither its declared count nor its rows' numbers reserve memory. */
export class Rows<T extends Numbers> {
  data: T;
  count = 0;
  /** Where the list begins in the file. */
  offset = 0;
  declared: DeclaredCount | undefined = undefined;
  /** How many rows there may be. It shapes the growth of `data`, and is believed only up to 16 times what was read. */
  expected = 0;
  /** Each row's number, kept only once one is out of sequence. */
  private ids: number[] | undefined = undefined;
  private rowsById: Int32Array | undefined = undefined;

  constructor(
    private readonly ArrayType: { new (length: number): T; new (buffer: ArrayBuffer, at: number, length: number): T },
    readonly width: number,
  ) {
    this.data = (EMPTY.get(ArrayType) ?? new ArrayType(0)) as T;
  }

  /** Appends a row and says where it starts in `data`, which may have been replaced. */
  add(id: number): number {
    if (id !== this.count) this.ids ??= Array.from({ length: this.count }, (_, row) => row);
    this.ids?.push(id);
    const at = this.count++ * this.width;
    if (at === this.data.length) this.grow();
    return at;
  }

  /** Appends rows that are numbered in sequence, from byte `at` of a buffer. */
  append(buffer: ArrayBufferLike, at: number, count: number): void {
    const first = this.count;
    for (let row = first; this.ids && row < first + count; row++) this.ids.push(row);
    this.count += count;
    if (this.count * this.width > this.data.length) this.grow();
    this.data.set(new this.ArrayType(buffer as ArrayBuffer, at, count * this.width), first * this.width);
  }

  private grow(): void {
    const { count, expected } = this;
    const larger = new this.ArrayType(
      this.width * (count <= expected ? Math.min(Math.floor(expected), count * 16) : count * 2),
    );
    larger.set(this.data);
    this.data = larger;
  }

  /** Prepares `rowOf` and `idOf`, and warns of a wrong count. `what` names the rows in the plural. */
  finish(what: string, report: Report): void {
    const { declared, count, ids } = this;
    checkCount(declared, count, what, report);
    if (!ids) return;
    const rows = new Int32Array(count * 4 + 16).fill(-1);
    let repeats = 0;
    let unknown = 0;
    ids.forEach((id, row) => {
      if (!(id >= 0 && id < rows.length)) unknown++;
      else if (rows[id] >= 0) repeats++;
      else rows[id] = row;
    });
    if (repeats + unknown === 0) {
      this.rowsById = rows;
      return;
    }
    report.warn('BAD_INDEX', this.offset, `The numbers of these ${what} repeat or stray. They were taken in order.`);
    this.ids = undefined;
  }

  /** The row that has this number, or -1. */
  rowOf(id: number): number {
    const { rowsById } = this;
    if (rowsById !== undefined) return id >= 0 && id < rowsById.length ? rowsById[id] : -1;
    return id >= 0 && id < this.count ? id : -1;
  }

  /** The number of this row. */
  idOf(row: number): number {
    return this.ids === undefined ? row : this.ids[row];
  }
}

/** A number from a file as an index: -1 unless it is whole and in range, so that it cannot wrap round. */
export function toIndex(value: number): number {
  const index = value | 0;
  return index === value ? index : -1;
}
