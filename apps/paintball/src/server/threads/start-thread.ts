import { Worker } from 'node:worker_threads';

const HEAP_MEGABYTES = 1024;

/** Runs a script of this folder on a new thread. It uses Node's own Worker for its limit on memory. */
export function startThread(script: string, data: object = {}): Worker {
  return new Worker(new URL('./load-script.mjs', import.meta.url), {
    workerData: { ...data, script: new URL(script, import.meta.url).href },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
  });
}
