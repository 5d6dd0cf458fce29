import type { Rows } from '../../read/rows';
import type { ValueReader } from '../text/values';
import type { Kernel, RowKeyword } from './kernel';
import { NAMED_VERTICES, NORMAL_STARTS, ROWS } from './layout';
import type { TextWindow } from './text-window';

/** Each method takes what plain rows it can from the reader's position, and moves the reader past them. */
export class FastRows {
  private readonly routines: Kernel['routines'];

  constructor(
    private readonly reader: ValueReader,
    private readonly window: TextWindow,
  ) {
    this.routines = window.kernel.routines;
  }

  keys(rows: Rows<Float64Array>, keyword: RowKeyword): void {
    const start = this.window.load(this.reader.position);
    this.keep(rows, ROWS, this.routines.scanKeys(start, this.window.end, ROWS, this.placeOf(keyword), rows.width));
    this.advance();
  }

  /** Vertices as doubles, or UVs or colours as floats. */
  values(rows: Rows<Float64Array | Float32Array>, keyword: RowKeyword): void {
    const start = this.window.load(this.reader.position);
    const { end } = this.window;
    this.keep(rows, ROWS, this.routines.scanValues(start, end, ROWS, rows.count, this.placeOf(keyword), rows.width));
    this.advance();
  }

  faces(rows: Rows<Int32Array>, keyword: RowKeyword): void {
    const start = this.window.load(this.reader.position);
    const { end, shift } = this.window;
    this.keep(
      rows,
      ROWS,
      this.routines.scanFaces(start, end, ROWS, rows.count, this.placeOf(keyword), rows.width, shift),
    );
    this.advance();
  }

  normals(values: Rows<Float32Array>, named: Rows<Int32Array>, starts: Rows<Int32Array>): void {
    const start = this.window.load(this.reader.position);
    const { end } = this.window;
    const count = this.routines.scanNormals(
      start,
      end,
      ROWS,
      starts.count,
      NAMED_VERTICES,
      NORMAL_STARTS,
      values.count,
    );
    this.keep(values, ROWS, count);
    this.keep(named, NAMED_VERTICES, count);
    this.keep(starts, NORMAL_STARTS, this.routines.faceCount.value);
    this.advance();
  }

  private placeOf(keyword: RowKeyword): number {
    return this.routines[keyword].value;
  }

  private keep(rows: Rows<Float64Array | Float32Array | Int32Array>, at: number, count: number): void {
    if (count > 0) rows.append(this.window.kernel.bytes.buffer, at, count);
  }

  private advance(): void {
    this.reader.position = this.routines.stop.value + this.window.shift;
  }
}
