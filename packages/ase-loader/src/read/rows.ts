import type { Report } from './report';

type Numbers = Float64Array | Float32Array | Int32Array;

/** The length that a file gives for a list, and where. */
export interface DeclaredCount {
  count: number;
  offset: number;
}

export function checkCount(declared: DeclaredCount | undefined, found: number, what: string, report: Report): void {
  if (!declared || declared.count === found) return;
  report.warn('WRONG_COUNT', declared.offset, `${declared.count} ${what} are declared, and ${found} were found.`);
}

/** A numbered list that grows as it is read. Neither its declared count nor its rows' numbers size anything. */
export class Rows<T extends Numbers> {
  data: T;
  count = 0;
  /** Where the list begins in the file. */
  offset = 0;
  declared: DeclaredCount | undefined = undefined;
  /** Each row's number, kept only once one is out of sequence. */
  private ids: number[] | undefined = undefined;
  private rowsById: Int32Array | undefined = undefined;

  constructor(
    private readonly ArrayType: new (length: number) => T,
    readonly width: number,
  ) {
    this.data = new ArrayType(0);
  }

  /** Appends a row and says where it starts in `data`, which may have been replaced. */
  add(id: number): number {
    if (id !== this.count) this.ids ??= Array.from({ length: this.count }, (_, row) => row);
    this.ids?.push(id);
    const at = this.count++ * this.width;
    if (at === this.data.length) {
      const larger = new this.ArrayType(Math.max(at * 2, this.width * 16));
      larger.set(this.data);
      this.data = larger;
    }
    return at;
  }

  /** Prepares `rowOf` and `idOf`, and warns of a wrong count. `what` names the rows in the plural. */
  finish(what: string, report: Report): void {
    const { declared, count, ids } = this;
    checkCount(declared, count, what, report);
    if (!ids) return;
    const rows = new Int32Array(count * 4 + 16).fill(-1);
    let repeats = 0;
    let strays = 0;
    ids.forEach((id, row) => {
      if (!(id >= 0 && id < rows.length)) strays++;
      else if (rows[id] >= 0) repeats++;
      else rows[id] = row;
    });
    if (repeats + strays === 0) {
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
