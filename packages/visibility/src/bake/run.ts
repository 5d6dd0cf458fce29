import { coreCount, startWorker, type WorkerHandle } from '@engine/math/worker';
import source from 'inline-worker:./worker.ts';
import { setBit, wordsFor } from '../bits';
import type { Sight } from '../flow/flow';
import type { Graph } from '../flow/graph';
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
    const prepared = await workers[0].call<Prepared>('prepare', plan, {
      signal,
      onProgress: (share) => onProgress?.(PREPARING * share),
    });
    const { tables, graphs, eyeCells } = prepared;
    const useful = Math.ceil(eyeCells.length / (4 * CELLS_PER_BATCH));
    while (workers.length < Math.min(wanted, useful, 4 * coreCount())) workers.push(startWorker(source));
    let done = 0;
    const count = (cells: number): void => {
      done += cells;
      signal?.throwIfAborted();
      onProgress?.(1 - (1 - PREPARING) * (1 - done / (graphs.length * eyeCells.length)));
    };
    const open = await follow(workers, graphs[0], prepared, count);
    if (graphs.length === 1) return { ...tables, ...open };
    return { ...tables, ...open, shutRows: (await follow(workers, graphs[1], prepared, count)).rows };
  } finally {
    for (const worker of workers) worker.dispose();
  }
}

/** Finds the row of every cell in one graph. `count` hears how many more are done. */
async function follow(
  workers: WorkerHandle[],
  graph: Graph,
  { eyeCells: cells, chunksAround }: Prepared,
  count: (cells: number) => void,
): Promise<SightTables> {
  const words = rowWords(graph.cellCount, graph.targetCount);
  const rows = new Uint32Array(cells.length * words);
  const beyondBoxes = new Float64Array(cells.length * 6);
  let taken = 0;
  const work = async (worker: WorkerHandle): Promise<void> => {
    await worker.call('load', graph);
    while (taken < cells.length) {
      const first = taken;
      const batch = cells.slice(first, (taken += CELLS_PER_BATCH));
      (await worker.call<Sight[]>('follow', batch)).forEach(({ row, beyond }, i) => {
        for (const chunk of chunksAround.get(batch[i]) ?? []) setBit(row, wordsFor(graph.cellCount), chunk);
        rows.set(row, (first + i) * words);
        beyondBoxes.set(beyond, (first + i) * 6);
      });
      count(batch.length);
    }
  };
  await Promise.all(workers.map(work));
  return { rows, beyondBoxes };
}
