import { serveWorker } from '@engine/math/worker';
import { growTree } from './grow-tree';

serveWorker({
  grow(corners: Float32Array, job) {
    const arrays = { corners, ...growTree(corners, job.progress) };
    job.transfer(...Object.values(arrays).map(({ buffer }) => buffer as ArrayBuffer));
    job.progress(1);
    return arrays;
  },
});
