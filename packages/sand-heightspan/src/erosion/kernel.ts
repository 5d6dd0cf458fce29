import { EngineError } from '@engine/math';
import type { SandKernel } from '../field/types';
import { compileKernel } from '../generated/erosion';
import { Heap } from '../grid/heap';
import { createJsKernel } from './js-kernel';
import type { Kernel } from './kernel-exports';

export interface Backend {
  name: SandKernel;
  heap: Heap;
  kernel: Kernel;
}

/** In words: 256 MB. A memory ends at 2 GB, so later fields start another and leave these room to grow. */
const CROWDED = 1 << 26;

/** A page can have only about a hundred WebAssembly memories, so fields share one. It goes when the last of them does. */
let shared: WeakRef<Backend> | undefined;

function createWasmBackend(): Backend {
  const known = shared?.deref();
  if (known && known.heap.used < CROWDED) return known;
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = new WebAssembly.Instance(compileKernel(), { env: { memory } });
  const backend: Backend = { name: 'wasm', heap: new Heap(memory), kernel: exports as unknown as Kernel };
  shared = new WeakRef(backend);
  return backend;
}

/** Takes WASM unless told otherwise, and JS where an old browser or a page's security policy refuses WASM. */
export function createBackend(wanted?: SandKernel): Backend {
  if (wanted !== undefined && wanted !== 'wasm' && wanted !== 'js') {
    throw new EngineError('BAD_OPTION', `There is no kernel "${wanted}". Give 'wasm' or 'js', or leave it out.`);
  }
  try {
    if (wanted !== 'js') return createWasmBackend();
  } catch (cause) {
    const message = 'WebAssembly with SIMD cannot run here. Leave out `kernel`, and the JS twin is used.';
    if (wanted) throw new EngineError('NO_WEBASSEMBLY', message, { cause });
  }
  const heap = new Heap();
  return { name: 'js', heap, kernel: createJsKernel(heap) };
}
