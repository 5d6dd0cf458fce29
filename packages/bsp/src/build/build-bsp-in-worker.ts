import source from 'inline-worker:./worker-entry.ts';
import type { MeshLike } from '@engine/math';
import { startWorker } from '@engine/math/worker';
import { assembleBsp, type Bsp, type Tree } from '../bsp';
import type { Grown } from './grow-plain-tree';
import { readSource, type BspOptions } from './read-source';

/** Options of {@link buildBspInWorker}. */
export interface BspWorkerOptions extends BspOptions {
  /** Gets the share that is done, rising to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the build at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/**
 * Does what {@link buildBsp} does on another thread, in Node or a page. The mesh is copied before this returns.
 * @example const bsp = await buildBspInWorker({ positions, indices }, { onProgress, signal });
 */
export async function buildBspInWorker(mesh: MeshLike, options: BspWorkerOptions = {}): Promise<Bsp> {
  const { air, onProgress, signal } = options;
  signal?.throwIfAborted();
  const { corners, layers } = readSource(mesh, options);
  const worker = startWorker(source);
  try {
    const transfer = [corners.buffer as ArrayBuffer];
    const grown = await worker.call<Grown & Pick<Tree, 'corners'>>('grow', corners, { transfer, onProgress, signal });
    return assembleBsp({ ...grown, layers }, air);
  } finally {
    worker.dispose();
  }
}
