import { serveWorker } from '@engine/math/worker';
import { bakeLevel, type BakeInput } from './bake-level';

serveWorker({
  bake(input: BakeInput, job) {
    const level = bakeLevel(input, job.progress);
    const arrays = [...Object.values(level.tree), ...Object.values(level.graph)].filter(ArrayBuffer.isView);
    job.transfer(...arrays.map((array) => array.buffer as ArrayBuffer));
    return level;
  },
});
