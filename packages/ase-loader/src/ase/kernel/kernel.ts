// The WebAssembly of assembly/, which takes what is plainly written and declines anything else. JavaScript knows every
// dialect and gives every warning, so results do not depend on which of the two did what, or on WebAssembly being allowed.
// It is there for cold starts: JavaScript alone is still being compiled when most of a file has gone by.
import { compileKernel } from '../../generated/kernel';

/** Text is copied in piece by piece, which keeps it in the cache and the module's memory small. */
export const WINDOW_BYTES = 1 << 16;

// The layout of the module's memory, between its own data and its heap. No row is shorter than half of what it becomes.
export const MATRIX = 1 << 15;
export const TEXT = MATRIX + 1024;
export const OUT = 1 << 17;
export const NAMED = OUT + 4 * WINDOW_BYTES;
export const STARTS = NAMED + WINDOW_BYTES;

/** Memory never shrinks, so an instance that has grown past this is not kept for the next file. */
const MOST_BYTES_KEPT = 1 << 22;

/** The rows that JavaScript can ask the kernel for. It exports the place of each keyword under that name. */
export type RowKeyword =
  `MESH_${'VERTEX' | 'TVERT' | 'VERTCOL' | 'FACE' | 'TFACE' | 'CFACE'}` | `CONTROL_${'POS' | 'ROT' | 'SCALE'}_SAMPLE`;

/** What assembly/kernel.ts exports. */
interface Routines extends Record<RowKeyword, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  TRACK: WebAssembly.Global;
  stop: WebAssembly.Global;
  faceCount: WebAssembly.Global;
  scanDoubles(...places: number[]): number;
  scanFloats(...places: number[]): number;
  scanFaces(...places: number[]): number;
  scanNormals(...places: number[]): number;
  readMesh(start: number): number;
  buildMesh(world: number, scale: number): number;
  readSamples(start: number, turns: boolean, scale: number, ...timing: number[]): number;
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
let spare: Kernel | undefined;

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
  const kernel = spare ?? createKernel();
  spare = undefined;
  try {
    return work(kernel);
  } finally {
    if (kernel) {
      kernel.host = undefined;
      if (kernel.bytes.length <= MOST_BYTES_KEPT) spare = kernel;
    }
  }
}
