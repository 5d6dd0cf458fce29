import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: (() => void) | undefined;

/** Runs a full garbage collection, with no flag needed on the command line. */
export function collectGarbage(): void {
  if (!collect) setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
}

function youngBytes(): number {
  return getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? NaN;
}

/**
 * The bytes that one call of `work` allocates once it is optimised. The smallest object takes 16, so a result under 1
 * means none. Optimising happens on another thread and takes longer under load, so this measures batch after batch,
 * and gives the least; a batch in which the collector ran does not count. Keep a batch's garbage under a megabyte.
 */
export function bytesPerCall(work: (index: number) => unknown, { calls = 2000, batches = 400 } = {}): number {
  let least = Infinity;
  for (let batch = 0; batch < batches && least >= 1; batch++) {
    const profiler = new GCProfiler();
    profiler.start();
    const empty = youngBytes();
    const before = youngBytes();
    for (let i = 0; i < calls; i++) work(i);
    const grown = youngBytes() - before - (before - empty); // Less what the reading itself allocates.
    if (profiler.stop().statistics.length === 0) least = Math.min(least, Math.max(0, grown) / calls);
    if (batch % 20 === 19) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); // Lets the optimiser run.
  }
  return least;
}
