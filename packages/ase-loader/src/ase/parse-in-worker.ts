import { startWorker } from '@engine/math/worker';
import { toBytes, type FileContent } from '../read/input';
import type { SceneData } from '../scene/types';
import type { ParseOptions } from './parse-ase';

/** Does what `parseAse` does on another thread, in Node or a page. Aborting the signal ends that thread at once. */
export async function parseAseInWorker(content: FileContent, options: ParseOptions = {}): Promise<SceneData> {
  const { scale, encoding, onProgress, signal } = options;
  const bytes = toBytes(content).slice();
  const worker = startWorker((await import('./worker-source')).WORKER_SOURCE);
  try {
    return await worker.call(
      'parse',
      { content: bytes, scale, encoding },
      { transfer: [bytes.buffer], onProgress, signal },
    );
  } finally {
    worker.dispose();
  }
}
