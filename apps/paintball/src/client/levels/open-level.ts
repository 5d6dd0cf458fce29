import { EngineError } from '@engine/math';
import { startWorker } from '@engine/math/worker';
import type { DroppedFile } from '@engine/render-babylon';
import type { LevelRequest, OpenedLevel } from './level-job';
import workerUrl from './level-worker?worker&url';

export const LEVEL_ENDINGS = ['.obj', '.glb', '.ase'];
export const MAX_LEVEL_BYTES = 128 * 1024 * 1024;

/** Reads a level and finds places to stand in it, in a worker whose code is only fetched now. */
export async function openLevel(
  request: LevelRequest,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<OpenedLevel> {
  const worker = startWorker(`importScripts(${JSON.stringify(new URL(workerUrl, document.baseURI).href)})`);
  try {
    return await worker.call<OpenedLevel>('prepare', request, { signal, onProgress });
  } finally {
    worker.dispose();
  }
}

/** Downloads the level that `?level=` names. */
export async function fetchLevel(address: string, signal: AbortSignal): Promise<DroppedFile> {
  const refuse = (cause: string): never => {
    throw new EngineError('LEVEL_NOT_FETCHED', `The level at ${address} did not load: ${cause}`);
  };
  const unreachable = (): never =>
    refuse('it cannot be reached, or its site does not share it with this one (CORS). Save it and drop it here.');
  if (!URL.canParse(address, document.baseURI)) refuse('that is not an address. Check the link.');
  const url = new URL(address, document.baseURI);
  const response = await fetch(url, { signal, credentials: 'omit' }).catch(unreachable);
  if (!response.ok) refuse(`its server answered HTTP ${response.status}. Check the link.`);

  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = (response.body ?? new Blob().stream()).getReader();
  for (let size = 0; ;) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) break;
    chunks.push(value);
    size += value.length;
    if (size <= MAX_LEVEL_BYTES) continue;
    void reader.cancel();
    refuse(`it is larger than ${MAX_LEVEL_BYTES / 2 ** 20} MiB. Use a smaller file.`);
  }
  return {
    name: url.pathname.split('/').at(-1) || 'level',
    bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()),
  };
}
