import { EngineError } from '@engine/math';
import { compileKernel } from '../generated/erosion';
import { Heap } from '../grid/heap';
import { createJsKernel } from './js-kernel';

/** Which erosion kernel runs. Both give the same bits. */
export type SandKernel = 'wasm' | 'js';

/** Erodes the ground pockets of the tiles in the job list. */
export interface Kernel {
  /** Works out each job's changes from the old heights. `wall` is the tallest firm face, or 0 without cohesion. */
  flow(count: number, start: number, stop: number, wall: number): void;
  /** Adds those changes to the pages. */
  apply(count: number): void;
}

export interface Backend {
  name: SandKernel;
  heap: Heap;
  kernel: Kernel;
}

function createWasmBackend(): Backend {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = new WebAssembly.Instance(compileKernel(), { env: { memory } });
  return { name: 'wasm', heap: new Heap(memory), kernel: exports as unknown as Kernel };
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
