import { EngineError } from '@engine/math';
import { LEAF, MAX_DEPTH } from '../bsp';
import { compileKernel } from '../generated/build';
import { reserve, startKernel, type Kernel } from '../kernel';
import { growPlainTree, type Grown } from './grow-plain-tree';
import { BOX, CORNERS, ITEM_BYTES } from './kernel-layout';

/** The most that the tree may take. Real levels need about a third of it. */
const WORDS_PER_TRIANGLE = 15;
const SPARE_WORDS = 64;
/** A memory up to this size is kept for the next build, since starting one costs more than building a door. */
const KEPT_BYTES = 8 << 20;
/** A refused memory costs several garbage collections, so after one refusal only a mesh this large asks again. */
const WORTH_ASKING_AGAIN = 20_000;

interface Exports {
  build(count: number, nodes: number, members: number, items: number, budget: number, maxDepth: number): void;
  nodeWords: WebAssembly.Global;
  memberWords: WebAssembly.Global;
}

interface Builder extends Kernel<Exports> {
  listener: { onProgress?: (share: number) => void };
}

let idleBuilder: Builder | undefined;
let wasRefused = false;

export function growTree(corners: Float32Array, onProgress?: (share: number) => void): Grown {
  const count = corners.length / 9;
  if (count === 0) return { nodes: Int32Array.of(LEAF, 0), members: new Int32Array(0), box: new Float32Array(6) };
  const budget = count * WORDS_PER_TRIANGLE + SPARE_WORDS;
  const builder = idleBuilder ?? (wasRefused && count < WORTH_ASKING_AGAIN ? undefined : startBuilder());
  idleBuilder = undefined;
  try {
    if (!builder) return growPlainTree(corners, budget);
    builder.listener.onProgress = onProgress;
    const grown = runKernel(builder, corners, budget);
    if (builder.memory.buffer.byteLength <= KEPT_BYTES) idleBuilder = builder;
    return grown;
  } catch (cause) {
    // The kernel's only trap is for memory that it was refused.
    if (!(cause instanceof RangeError || (builder && cause instanceof WebAssembly.RuntimeError))) throw cause;
    throw new EngineError(
      'MESH_TOO_LARGE',
      `There is not enough memory here to build ${count} triangles. Build them in parts, or elsewhere.`,
      { cause },
    );
  }
}

function startBuilder(): Builder | undefined {
  const listener: Builder['listener'] = {};
  const progress = (share: number): void => listener.onProgress?.(share);
  const kernel = startKernel<Exports>(compileKernel, { build: { progress } });
  wasRefused = !kernel;
  return kernel && { ...kernel, listener };
}

function runKernel({ memory, exports }: Builder, corners: Float32Array, budget: number): Grown {
  const count = corners.length / 9;
  const nodes = CORNERS + corners.byteLength;
  const members = nodes + budget * 4;
  const items = Math.ceil((members + budget * 4) / ITEM_BYTES) * ITEM_BYTES;
  reserve(memory, items + (count + 1) * ITEM_BYTES);
  new Float32Array(memory.buffer, CORNERS).set(corners);
  exports.build(count, nodes, members, items, budget, MAX_DEPTH);
  const { buffer } = memory;
  const [minX, minY, minZ, , maxX, maxY, maxZ] = new Float32Array(buffer, BOX, 7);
  return {
    nodes: new Int32Array(buffer, nodes, exports.nodeWords.value).slice(),
    members: new Int32Array(buffer, members, exports.memberWords.value).slice(),
    box: Float32Array.of(minX, minY, minZ, maxX, maxY, maxZ),
  };
}
