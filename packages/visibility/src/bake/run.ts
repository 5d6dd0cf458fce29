import { coreCount, startWorker, type WorkerHandle } from '@engine/math/worker';
import source from 'inline-worker:./worker.ts';
import type { Sight } from '../flow/flow';
import { rowWords, type SightTables, type Tables } from '../tables';
import type { BakeOptions } from './options';
import type { Plan } from './plan';
import type { Prepared } from './prepare';

/** The share of the progress bar that comes before the flow. */
const PREPARING = 0.5;
const CELLS_PER_BATCH = 16;

/** Prepares the level in one worker, then shares the cells among all. No cell's row depends on another's. */
export async function runBake(plan: Plan, options: BakeOptions): Promise<Tables> {
  const { workers: wanted = coreCount(), signal, onProgress } = options;
  const workers = [startWorker(source)];
  try {
    const {
      tables,
      graph,
      eyeCells: cells,
    } = await workers[0].call<Prepared>('prepare', plan, {
      signal,
      onProgress: (share) => onProgress?.(PREPARING * share),
    });
    const words = rowWords(graph.cellCount, graph.targetCount);
    const sights: SightTables = {
      rows: new Uint32Array(cells.length * words),
      beyondBoxes: new Float64Array(cells.length * 6),
    };

    let taken = 0;
    let done = 0;
    const work = async (worker: WorkerHandle): Promise<void> => {
      await worker.call('load', graph);
      while (taken < cells.length) {
        const first = taken;
        const batch = cells.slice(first, (taken += CELLS_PER_BATCH));
        (await worker.call<Sight[]>('follow', batch)).forEach(({ row, beyond }, i) => {
          sights.rows.set(row, (first + i) * words);
          sights.beyondBoxes.set(beyond, (first + i) * 6);
        });
        done += batch.length;
        signal?.throwIfAborted();
        onProgress?.(1 - (1 - PREPARING) * (1 - done / cells.length));
      }
    };
    const useful = Math.ceil(cells.length / (4 * CELLS_PER_BATCH));
    while (workers.length < Math.min(wanted, useful, 4 * coreCount())) workers.push(startWorker(source));
    await Promise.all(workers.map(work));
    return { ...tables, ...sights };
  } finally {
    for (const worker of workers) worker.dispose();
  }
}
