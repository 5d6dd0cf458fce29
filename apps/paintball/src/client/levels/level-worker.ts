import { serveWorker } from '@engine/math/worker';
import { prepareLevel, readLevelFile } from '../../sim/level';
import type { LevelRequest } from './open-level';

serveWorker({
  async prepare({ file, reading }: LevelRequest, job) {
    return prepareLevel(await readLevelFile(file.name, file.bytes), { ...reading, onProgress: job.progress });
  },
});
