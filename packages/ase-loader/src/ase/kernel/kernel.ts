// The WebAssembly of assembly/, which takes what is plainly written and declines anything else. JavaScript knows every
// dialect and gives every warning, so results do not depend on which of the two did what, or on WebAssembly being allowed.
//
// A file is read once, so JavaScript is still being compiled when most of it has gone by, and a byte loop in JavaScript
// lost to native assimp. That is why the kernel repeats work that JavaScript can also do. Each part stays only because
// of what it gains in a fresh process on the benchmark's files, and says so at its top: rows.ts, mesh.ts, samples.ts and
// transform.ts. test/kernel.test.ts holds the two copies to the same bits.
import { compileKernel } from '../../generated/kernel';

/** Memory never shrinks, so an instance that has grown past this is not kept for the next file. */
const MOST_BYTES_KEPT = 1 << 22;

/** The rows that JavaScript can ask the kernel for. It exports the place of each keyword under that name. */
export type RowKeyword =
  `MESH_${'VERTEX' | 'TVERT' | 'VERTCOL' | 'FACE' | 'TFACE' | 'CFACE'}` | `CONTROL_${'POS' | 'ROT' | 'SCALE'}_SAMPLE`;

/** What assembly/kernel.ts exports. */
interface Routines extends Record<RowKeyword, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  stop: WebAssembly.Global;
  faceCount: WebAssembly.Global;
  scanKeys(start: number, end: number, out: number, keyword: number, columns: number): number;
  scanValues(start: number, end: number, out: number, id: number, keyword: number, columns: number): number;
  scanFaces(
    start: number,
    end: number,
    out: number,
    id: number,
    keyword: number,
    columns: number,
    shift: number,
  ): number;
  scanNormals(
    start: number,
    end: number,
    out: number,
    id: number,
    named: number,
    starts: number,
    before: number,
  ): number;
  readTransform(start: number, end: number): number;
  readMesh(start: number, end: number): number;
  buildMesh(scale: number): number;
  readSamples(start: number, end: number, turns: boolean, scale: number): number;
  writeTimes(firstFrame: number, frameRate: number, ticksPerFrame: number): number;
}

/** What assembly/host.ts asks of the text that is being read. */
export interface Host {
  slide(place: number): number;
  end: number;
}

/** An instance, with views of its memory. */
export class Kernel {
  readonly routines: Routines;
  host: Host | undefined = undefined;
  bytes = new Uint8Array(0);
  ints = new Int32Array(0);
  indices = new Uint32Array(0);
  floats = new Float32Array(0);
  doubles = new Float64Array(0);

  constructor(module: WebAssembly.Module) {
    const host = { slideWindow: (place: number) => this.host?.slide(place), windowEnd: () => this.host?.end };
    this.routines = new WebAssembly.Instance(module, { host }).exports as unknown as Routines;
    this.renewViews();
  }

  /** Runs routines that use the heap. Gives 0, as they do to decline, where the memory may not grow enough. */
  attempt(work: (routines: Routines) => number): number {
    try {
      return work(this.routines);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) return 0;
      throw error;
    } finally {
      this.renewViews();
    }
  }

  copyFloats(address: number, count: number): Float32Array {
    return this.floats.slice(address >>> 2, (address >>> 2) + count);
  }

  /** Growing the memory empties its views. */
  renewViews(): void {
    if (this.bytes.length > 0) return;
    const { buffer } = this.routines.memory;
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.indices = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}

/** False once it has failed to compile, so that a page which forbids it reports that only once. */
let mayCompile = true;
let idle: Kernel | undefined;

function createKernel(): Kernel | undefined {
  if (!mayCompile) return undefined;
  try {
    mayCompile = false;
    const module = compileKernel();
    mayCompile = true;
    return new Kernel(module);
  } catch {
    return undefined;
  }
}

/** Lends `work` a kernel, where there can be one. It is not shared, as a progress callback can parse another file. */
export function withKernel<T>(work: (kernel: Kernel | undefined) => T): T {
  const kernel = idle ?? createKernel();
  idle = undefined;
  try {
    return work(kernel);
  } finally {
    if (kernel) {
      kernel.host = undefined;
      if (kernel.bytes.length <= MOST_BYTES_KEPT) idle = kernel;
    }
  }
}
