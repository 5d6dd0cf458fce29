// The fast path for long lists: WebAssembly that takes plainly written rows in bulk, and stops at any other. The reader
// then takes that row itself, so results do not depend on which of the two read what, or on WebAssembly being allowed.
// A byte loop in JavaScript alone was slower than native assimp, and cold for most of a file.
import { ROWS_WASM } from '../../generated/rows';
import type { Rows } from '../../read/rows';
import type { ValueReader } from './values';

interface Kernel {
  memory: WebAssembly.Memory;
  stop: WebAssembly.Global;
  faceCount: WebAssembly.Global;
  scanDoubles(...places: number[]): number;
  scanFloats(...places: number[]): number;
  scanFaces(...places: number[]): number;
  scanNormals(...places: number[]): number;
}

/** Text is copied in piece by piece, which keeps it in the cache and the module's memory small. */
const WINDOW_BYTES = 1 << 16;
/** With less than this left in the window, a row might be cut. */
const LEAST_AHEAD = 512;
/** More than the longest row can run past the end: eight words of 17 bytes, and a keyword. */
const STOPPER_BYTES = 256;
const CLOSING_BRACE = 125;

// The layout of the module's memory. No row is shorter than half of what it becomes.
const KEYWORDS = 1 << 12;
const TEXT = 1 << 13;
const OUT = 1 << 17;
const NAMED = OUT + 4 * WINDOW_BYTES;
const STARTS = NAMED + WINDOW_BYTES;

/** Where the kernel reads several keywords, they follow one another here. */
// prettier-ignore
const ROW_KEYWORDS = [
  'MESH_VERTEX', 'MESH_TVERT', 'MESH_VERTCOL', 'MESH_TFACE', 'MESH_CFACE', 'MESH_FACE', 'MESH_SMOOTHING', 'MESH_MTLID',
  'MESH_VERTEXNORMAL', 'MESH_FACENORMAL', 'CONTROL_POS_SAMPLE', 'CONTROL_ROT_SAMPLE', 'CONTROL_SCALE_SAMPLE',
] as const;

export type RowKeyword = (typeof ROW_KEYWORDS)[number];

let kernel: Kernel | null | undefined;
/** The reader whose text is in the window. A progress callback can parse another file. */
let owner = 0;
let readers = 0;

function placeOf(keyword: RowKeyword): number {
  return KEYWORDS + 32 * ROW_KEYWORDS.indexOf(keyword);
}

function loadKernel(): Kernel | null {
  try {
    const binary = Uint8Array.from(atob(ROWS_WASM), (letter) => letter.charCodeAt(0));
    const loaded = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports as unknown as Kernel;
    const memory = new Uint8Array(loaded.memory.buffer);
    for (const keyword of ROW_KEYWORDS)
      memory.set([keyword.length + 1, ...new TextEncoder().encode(`*${keyword}`)], placeOf(keyword));
    return loaded;
  } catch {
    return null;
  }
}

/** Each method takes what rows it can from the reader's position, and moves the reader past them. */
export class FastRows {
  private readonly id = ++readers;
  private readonly memory: Uint8Array;
  /** The part of the file that is in the window. */
  private first = 0;
  private last = 0;

  private constructor(
    private readonly reader: ValueReader,
    private readonly kernel: Kernel,
  ) {
    this.memory = new Uint8Array(kernel.memory.buffer);
  }

  static create(reader: ValueReader): FastRows | undefined {
    if (kernel === undefined) kernel = loadKernel();
    return kernel ? new FastRows(reader, kernel) : undefined;
  }

  /** Vertices, or with `isNumbered` false, keys. */
  doubles(rows: Rows<Float64Array>, keyword: RowKeyword, isNumbered: boolean): void {
    const id = isNumbered ? rows.count : -1;
    this.keep(rows, OUT, this.kernel.scanDoubles(this.load(), this.end, OUT, id, placeOf(keyword), rows.width));
    this.advance();
  }

  floats(rows: Rows<Float32Array>, keyword: RowKeyword): void {
    this.keep(rows, OUT, this.kernel.scanFloats(this.load(), this.end, OUT, rows.count, placeOf(keyword), rows.width));
    this.advance();
  }

  faces(rows: Rows<Int32Array>, keyword: RowKeyword): void {
    const start = this.load();
    this.keep(
      rows,
      OUT,
      this.kernel.scanFaces(start, this.end, OUT, rows.count, placeOf(keyword), rows.width, this.first - TEXT),
    );
    this.advance();
  }

  normals(values: Rows<Float32Array>, named: Rows<Int32Array>, starts: Rows<Int32Array>): void {
    const keyword = placeOf('MESH_VERTEXNORMAL');
    const count = this.kernel.scanNormals(
      this.load(),
      this.end,
      OUT,
      starts.count,
      keyword,
      NAMED,
      STARTS,
      values.count,
    );
    this.keep(values, OUT, count);
    this.keep(named, NAMED, count);
    this.keep(starts, STARTS, this.kernel.faceCount.value);
    this.advance();
  }

  private get end(): number {
    return TEXT + this.last - this.first;
  }

  /** Brings the text at the reader's position into the window, and says where it is there. */
  private load(): number {
    const { bytes } = this.reader;
    const position = Math.min(this.reader.position, bytes.length);
    if (owner !== this.id || position < this.first || Math.min(position + LEAST_AHEAD, bytes.length) > this.last) {
      owner = this.id;
      this.first = position;
      this.last = Math.min(position + WINDOW_BYTES, bytes.length);
      this.memory.set(bytes.subarray(this.first, this.last), TEXT);
      this.memory.fill(CLOSING_BRACE, this.end, this.end + STOPPER_BYTES);
    }
    return TEXT + position - this.first;
  }

  private keep(rows: Rows<Float64Array | Float32Array | Int32Array>, at: number, count: number): void {
    if (count > 0) rows.append(this.memory.buffer, at, count);
  }

  private advance(): void {
    this.reader.position = this.first + this.kernel.stop.value - TEXT;
  }
}
