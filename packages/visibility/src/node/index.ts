import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PvsCache } from '../file/browser-cache';

/**
 * Keeps bakes as files in a folder, which is made when it is first needed. It deletes none.
 * @example const pvs = await loadOrBakePvs(level, { cache: folderCache('.cache/pvs') });
 */
export function folderCache(folder: string): PvsCache {
  const pathOf = (key: string): string => join(folder, `${encodeURIComponent(key)}.pvs`);
  return {
    get: (key) =>
      readFile(pathOf(key)).catch((error: NodeJS.ErrnoException) => {
        if (error.code === 'ENOENT') return undefined;
        throw error;
      }),
    async set(key, bytes) {
      await mkdir(folder, { recursive: true });
      // Another process must never read half a file.
      const draft = `${pathOf(key)}.${randomUUID()}`;
      try {
        await writeFile(draft, bytes);
        await rename(draft, pathOf(key));
      } finally {
        await rm(draft, { force: true });
      }
    },
  };
}
