import type { Rows } from '../../read/rows';
import type { ValueReader } from '../text/values';
import { NAMED, OUT, STARTS, type Kernel, type RowKeyword } from './kernel';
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

  /** Vertices, or with `isNumbered` false, keys. */
  doubles(rows: Rows<Float64Array>, keyword: RowKeyword, isNumbered: boolean): void {
    const start = this.window.load(this.reader.position);
    const id = isNumbered ? rows.count : -1;
    this.keep(rows, OUT, this.routines.scanDoubles(start, this.window.end, OUT, id, this.placeOf(keyword), rows.width));
    this.advance();
  }

  floats(rows: Rows<Float32Array>, keyword: RowKeyword): void {
    const start = this.window.load(this.reader.position);
    const { end } = this.window;
    this.keep(rows, OUT, this.routines.scanFloats(start, end, OUT, rows.count, this.placeOf(keyword), rows.width));
    this.advance();
  }

  faces(rows: Rows<Int32Array>, keyword: RowKeyword): void {
    const start = this.window.load(this.reader.position);
    const { end, shift } = this.window;
    this.keep(
      rows,
      OUT,
      this.routines.scanFaces(start, end, OUT, rows.count, this.placeOf(keyword), rows.width, shift),
    );
    this.advance();
  }

  normals(values: Rows<Float32Array>, named: Rows<Int32Array>, starts: Rows<Int32Array>): void {
    const start = this.window.load(this.reader.position);
    const { end } = this.window;
    const count = this.routines.scanNormals(start, end, OUT, starts.count, NAMED, STARTS, values.count);
    this.keep(values, OUT, count);
    this.keep(named, NAMED, count);
    this.keep(starts, STARTS, this.routines.faceCount.value);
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
