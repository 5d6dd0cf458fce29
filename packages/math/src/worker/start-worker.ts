// A worker starts from the text of its script. A script in a file of its own would need each user's bundler to find and
// copy that file, while text starts alike in Node, under any bundler and from a CDN.
import { EngineError } from '../engine-error';
import type { Reply } from './protocol';
import { startThread, type Thread } from './thread';

/** Options of one call to a worker. */
export interface WorkerCallOptions<Progress = number> {
  /** Buffers of the input to move, where they would be copied. */
  transfer?: ArrayBuffer[];
  /** Gets what the handler passes to `job.progress`. What it throws rejects the call. */
  onProgress?: (value: Progress) => void;
  /** Ends the whole worker, since busy code cannot be interrupted. Its calls reject with the signal's reason. */
  signal?: AbortSignal;
}

/** A running worker. While idle it does not keep Node from exiting. */
export interface WorkerHandle {
  /** Runs the handler of that name in the worker. Input and result must survive `structuredClone`. */
  call<Result, Progress = number>(
    name: string,
    input?: unknown,
    options?: WorkerCallOptions<Progress>,
  ): Promise<Result>;
  /** Ends the worker. Calls that are still open reject with `WORKER_STOPPED`. */
  dispose(): void;
}

interface OpenCall {
  resolve(result: never): void;
  reject(reason: unknown): void;
  onProgress?(value: never): void;
}

/** An error thrown from a message listener would end a Node process, so it goes to whoever awaits the call. */
function reportProgress(call: OpenCall | undefined, value: unknown): void {
  try {
    call?.onProgress?.(value as never);
  } catch (error) {
    call?.reject(error);
  }
}

/** How many threads this machine can run at once. */
export function coreCount(): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  return os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/**
 * Starts a worker, in Node or a browser, from the text of a bundled script that calls {@link serveWorker}.
 * @example const total = await startWorker(source).call<number>('sum', [1, 2, 3]);
 */
export function startWorker(source: string): WorkerHandle {
  const open = new Map<number, OpenCall>();
  let nextId = 0;
  let ended: { reason: unknown } | undefined;
  let thread: Thread;

  const end = (reason: unknown): void => {
    if (ended) return;
    ended = { reason };
    thread.stop();
    for (const call of open.values()) call.reject(reason);
  };
  const onReply = (reply: Reply): void => {
    const call = open.get(reply.id);
    if (reply.type === 'error') call?.reject(new EngineError(reply.code, reply.message));
    else if (reply.type === 'result') call?.resolve(reply.value as never);
    else if (!ended) reportProgress(call, reply.value);
  };
  try {
    thread = startThread(source, onReply, (cause) =>
      end(new EngineError('WORKER_FAILED', `The worker failed: ${cause}.`)),
    );
  } catch (cause) {
    const remedy = 'Use Node 20.19 or later, or a page whose Content-Security-Policy allows `worker-src blob:`.';
    throw new EngineError('WORKER_FAILED', `No worker can start here. ${remedy}`, { cause });
  }

  return {
    async call(name, input, { transfer = [], onProgress, signal } = {}) {
      const abort = (): void => end(signal?.reason);
      if (signal?.aborted) abort();
      if (ended) throw ended.reason;
      const id = nextId++;
      signal?.addEventListener('abort', abort);
      thread.setBusy(true);
      try {
        return await new Promise<never>((resolve, reject) => {
          open.set(id, { resolve, reject, onProgress });
          thread.send({ id, name, input }, transfer);
        });
      } finally {
        open.delete(id);
        signal?.removeEventListener('abort', abort);
        thread.setBusy(open.size > 0);
      }
    },
    dispose: () => end(new EngineError('WORKER_STOPPED', 'The worker was disposed. Start another.')),
  };
}
