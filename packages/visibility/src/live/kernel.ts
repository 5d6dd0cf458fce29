import { EngineError } from '@engine/math';
import { compileKernel } from '../generated/live';
import { FIRST_FREE_BYTE } from './layout';

/** What assembly/live.ts exports. */
interface KernelCalls {
  listPolygons(positions: number, indices: number, triangles: number, polygons: number, items: number): number;
  listObject(object: number, item: number): void;
  sortItems(items: number, count: number, leafSize: number, ranges: number): number;
  writeTree(ranges: number, count: number, nodes: number, polygons: number): void;
  placeObject(object: number): void;
  startFrame(frame: number, tiles: number, visits: number, chunks: number): void;
  addTree(root: number): void;
  finishFrame(): number;
  testProbe(): number;
  nearnessAt(x: number, y: number): number;
}

const PAGE_BYTES = 65536;
/** Addresses stay positive 32-bit numbers. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;

/** One instance of the live stage's WebAssembly, and the memory in it. */
export class Kernel {
  readonly calls: KernelCalls;
  /** Views of the memory. `take` may replace them. */
  floats: Float32Array;
  ints: Int32Array;
  private readonly memory: WebAssembly.Memory;
  private end = FIRST_FREE_BYTE;
  /** Free blocks, by their size. */
  private readonly free = new Map<number, number[]>();

  constructor() {
    try {
      this.memory = new WebAssembly.Memory({ initial: 1 });
      const { exports } = new WebAssembly.Instance(compileKernel(), { env: { memory: this.memory } });
      this.calls = exports as unknown as KernelCalls;
    } catch (cause) {
      const remedy = "Use a current browser, and allow 'wasm-unsafe-eval' in the page's Content-Security-Policy.";
      throw new EngineError('NO_WEBASSEMBLY', `Culling needs WebAssembly with SIMD. ${remedy}`, { cause });
    }
    this.floats = new Float32Array(this.memory.buffer);
    this.ints = new Int32Array(this.memory.buffer);
  }

  /** The address of a block, which may hold anything. */
  take(bytes: number): number {
    const size = blockSize(bytes);
    const reused = this.free.get(size)?.pop();
    if (reused !== undefined) return reused;
    const address = this.end;
    this.reserve(address + size);
    this.end += size;
    return address;
  }

  release(address: number, bytes: number): void {
    const size = blockSize(bytes);
    if (address + size === this.end) this.end = address;
    else if (!this.free.get(size)?.push(address)) this.free.set(size, [address]);
  }

  private reserve(bytes: number): void {
    const { byteLength } = this.memory.buffer;
    if (bytes <= byteLength) return;
    try {
      if (bytes > MOST_BYTES) throw new RangeError('More than 2 GiB');
      const wanted = Math.min(MOST_BYTES, Math.max(bytes, 1.5 * byteLength));
      this.memory.grow(Math.ceil((wanted - byteLength) / PAGE_BYTES));
    } catch (cause) {
      const message = `Culling needs ${Math.ceil(bytes / 1e6)} MB for these meshes, which is more than it can have.`;
      throw new EngineError('LEVEL_TOO_LARGE', `${message} Use instances, or simpler meshes.`, { cause });
    }
    this.floats = new Float32Array(this.memory.buffer);
    this.ints = new Int32Array(this.memory.buffer);
  }
}

/** Sizes go up by an eighth at most, so that a freed block fits the next mesh of about its size. */
function blockSize(bytes: number): number {
  const step = Math.max(16, 2 ** (Math.floor(Math.log2(bytes)) - 3));
  return Math.ceil(bytes / step) * step;
}
