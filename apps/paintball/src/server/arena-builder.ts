import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { EngineError } from '@engine/math';
import type { PreparedArena } from '../sim/bots';

/** What to bake: a maze's seed, or an encoded level. */
export interface BuildRequest {
  source: number | Uint8Array;
  night: boolean;
}

const HEAP_MEGABYTES = 1024;

/**
 * Bakes arenas one at a time on another thread, so that running matches keep their tick. It uses Node's own Worker
 * for its limit on memory: a level comes from a stranger.
 */
export class ArenaBuilder {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(private readonly seconds: number) {}

  /** Starts the thread ahead of the first order. */
  open(): Worker {
    if (this.worker) return this.worker;
    const entry = new URL('./bake-thread.mjs', import.meta.url);
    const worker = new Worker(entry, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES } });
    worker.on('error', () => {
      if (this.worker === worker) this.worker = undefined;
    });
    return (this.worker = worker);
  }

  /** Rejects with words for the player. An order that is no longer wanted when its turn comes is skipped. */
  bake(order: BuildRequest, isWanted: () => boolean): Promise<PreparedArena> {
    const baked = this.queue.then(() => {
      if (this.closed || !isWanted()) throw new EngineError('ROOM_CLOSED', 'The room has closed.');
      return this.run(order);
    });
    this.queue = baked.catch(() => {});
    return baked;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.worker?.terminate();
  }

  private async run(order: BuildRequest): Promise<PreparedArena> {
    const worker = this.open();
    worker.postMessage(order);
    try {
      const [prepared] = await once(worker, 'message', { signal: AbortSignal.timeout(this.seconds * 1000) });
      return prepared as PreparedArena;
    } catch (cause) {
      this.worker = undefined;
      void worker.terminate();
      const { name, message } = cause as Error;
      if (name === 'EngineError') throw new EngineError('BAD_LEVEL', message, { cause });
      throw new EngineError(
        'BAKE_FAILED',
        'The server could not prepare this arena within its limits. Simplify it, or play it offline.',
        { cause },
      );
    }
  }
}
