import { EngineError } from '../engine-error';
import { nodeThreads, type Reply, type Request } from './protocol';

/** What a handler can do while it runs. */
export interface WorkerJob {
  /** Sends a value to the caller's `onProgress`. */
  progress(value: unknown): void;
  /** Moves these buffers with the result, where they would be copied. */
  transfer(...buffers: ArrayBuffer[]): void;
}

/**
 * Answers the calls of {@link startWorker}, from inside the worker. What a handler returns or throws reaches the caller.
 * @example serveWorker({ sum: (numbers: number[]) => numbers.reduce((a, b) => a + b, 0) });
 */
export function serveWorker(handlers: Record<string, (input: never, job: WorkerJob) => unknown>): void {
  const port = (nodeThreads()?.parentPort ?? globalThis) as unknown as MessagePort;
  const send = (reply: Reply, transfer: ArrayBuffer[] = []): void => port.postMessage(reply, transfer);
  port.addEventListener('message', async ({ data: { id, name, input } }: MessageEvent<Request>) => {
    const moved = new Set<ArrayBuffer>();
    try {
      if (!Object.hasOwn(handlers, name)) throw new Error(`it has no handler named "${name}"`);
      const value = await handlers[name](input as never, {
        progress: (value) => send({ id, type: 'progress', value }),
        transfer: (...buffers) => buffers.forEach((buffer) => moved.add(buffer)),
      });
      send({ id, type: 'result', value }, [...moved]);
    } catch (error) {
      if (error instanceof EngineError) send({ id, type: 'error', code: error.code, message: error.message });
      else send({ id, type: 'error', code: 'WORKER_FAILED', message: `The worker failed: ${String(error)}` });
    }
  });
}
