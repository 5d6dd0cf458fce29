import { serveWorker } from '@engine/math/worker';
import type { FileContent, ReadOptions } from '../read/input';
import { parseAse } from './parse-ase';

/** The buffers of every typed array in some plain data. */
function findBuffers(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) return found.add(value.buffer as ArrayBuffer);
  if (typeof value === 'object' && value !== null)
    for (const member of Object.values(value)) findBuffers(member, found);
  return found;
}

/** Moving a buffer costs more than copying a small one. */
const LEAST_BYTES_MOVED = 1 << 16;

serveWorker({
  parse({ content, ...options }: ReadOptions & { content: FileContent }, job) {
    const scene = parseAse(content, { ...options, onProgress: job.progress });
    for (const buffer of findBuffers(scene, new Set()))
      if (buffer.byteLength >= LEAST_BYTES_MOVED) job.transfer(buffer);
    return scene;
  },
});
