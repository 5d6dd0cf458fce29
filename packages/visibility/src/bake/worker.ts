import { serveWorker, type WorkerJob } from '@engine/math/worker';
import { Flow, type Sight } from '../flow/flow';
import type { Graph } from '../flow/graph';
import type { Plan } from './plan';
import { prepare } from './prepare';

let flow: Flow;

serveWorker({
  prepare: (plan: Plan, job: WorkerJob) => prepare(plan, job.progress),
  load(graph: Graph): void {
    flow = new Flow(graph);
  },
  follow: (cells: number[]): Sight[] => cells.map((cell) => flow.from(cell)),
});
