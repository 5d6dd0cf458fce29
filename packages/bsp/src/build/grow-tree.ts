import { EngineError } from '@engine/math';
import { LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { compileKernel } from '../generated/build';
import { noWebAssembly, PAGE_BYTES, startKernel } from '../kernel';

/** The most that the tree may take. Real levels need about a third of it. */
const WORDS_PER_TRIANGLE = 15;
const SPARE_WORDS = 64;
/** Where assembly/items.ts expects the corners, and the size of its items. */
const CORNERS = 16384;
const ITEM_BYTES = 32;
/** A memory up to this size is kept for the next build, since starting one costs more than building a door. */
const KEPT_BYTES = 8 << 20;

interface Kernel {
  build(count: number, nodes: number, members: number, items: number, budget: number, maxDepth: number): void;
  nodeWords: WebAssembly.Global;
  memberWords: WebAssembly.Global;
}

let kept: { memory: WebAssembly.Memory; kernel: Kernel } | undefined;
/** Hears from the kernel, which outlives any one build. */
let listener: ((share: number) => void) | undefined;

export type Grown = Pick<Tree, 'nodes' | 'members' | 'box'>;

export function growTree(corners: Float32Array, onProgress?: (share: number) => void): Grown {
  if (corners.length === 0)
    return { nodes: Int32Array.of(LEAF, 0), members: new Int32Array(0), box: new Float32Array(6) };
  if (typeof WebAssembly === 'undefined') throw noWebAssembly();
  listener = onProgress;
  try {
    return runKernel(corners);
  } catch (cause) {
    // The kernel's only trap is for memory that it was refused.
    if (!(cause instanceof RangeError || cause instanceof WebAssembly.RuntimeError)) throw cause;
    const count = corners.length / 9;
    throw new EngineError(
      'MESH_TOO_LARGE',
      `There is not enough memory here to build ${count} triangles. Build them in parts, or elsewhere.`,
      { cause },
    );
  }
}

function runKernel(corners: Float32Array): Grown {
  const count = corners.length / 9;
  const budget = count * WORDS_PER_TRIANGLE + SPARE_WORDS;
  const nodes = CORNERS + corners.byteLength;
  const members = nodes + budget * 4;
  const items = Math.ceil((members + budget * 4) / ITEM_BYTES) * ITEM_BYTES;
  const memory = kept?.memory ?? new WebAssembly.Memory({ initial: 1 });
  const kernel =
    kept?.kernel ??
    startKernel<Kernel>(compileKernel, memory, { build: { progress: (share: number) => listener?.(share) } });
  kept = undefined;
  const bytesShort = items + (count + 1) * ITEM_BYTES - memory.buffer.byteLength;
  if (bytesShort > 0) memory.grow(Math.ceil(bytesShort / PAGE_BYTES));
  new Float32Array(memory.buffer, CORNERS).set(corners);
  kernel.build(count, nodes, members, items, budget, MAX_DEPTH);
  const { buffer } = memory;
  if (buffer.byteLength <= KEPT_BYTES) kept = { memory, kernel };
  const [minX, minY, minZ, , maxX, maxY, maxZ] = new Float32Array(buffer, 0, 7);
  return {
    nodes: new Int32Array(buffer, nodes, kernel.nodeWords.value).slice(),
    members: new Int32Array(buffer, members, kernel.memberWords.value).slice(),
    box: Float32Array.of(minX, minY, minZ, maxX, maxY, maxZ),
  };
}
