import { bakePlan } from '../bake/bake-pvs';
import type { BakeOptions, PvsLevel } from '../bake/options';
import { planBake, type Plan } from '../bake/plan';
import { exactHash } from '../bake/source-hash';
import type { Pvs } from '../pvs';
import { browserCache, type PvsCache } from './browser-cache';
import { loadPvs, savePvs } from './pvs-file';

/** Options of {@link loadOrBakePvs}. */
export interface LoadOrBakeOptions extends BakeOptions {
  /** A file that was baked ahead, which is tried first. */
  url?: string | URL;
  /** Where bakes are kept, or null for nowhere. @defaultValue the browser's Cache Storage; in Node, nowhere */
  cache?: PvsCache | null;
  /** Hears why a file could not be used or kept. None of these stops the call. @defaultValue `console.warn` */
  onWarning?: (message: string) => void;
}

/**
 * Gives the baked set of a level, from `url` or the cache if it was baked from these very meshes and options. If it is
 * missing, stale or damaged, this bakes it and keeps it for next time. `onProgress` is called only if it bakes.
 * @example const pvs = await loadOrBakePvs(level, { onProgress: (share) => (bar.value = share) });
 */
export async function loadOrBakePvs(level: PvsLevel, options: LoadOrBakeOptions = {}): Promise<Pvs> {
  return loadOrBakePlan(planBake(level, options), options);
}

/** `adopt` is offered a file that was not baked from these very numbers, and gives a bake if it can use it all the same. */
export async function loadOrBakePlan(
  plan: Plan,
  options: LoadOrBakeOptions,
  adopt?: (pvs: Pvs) => Pvs | undefined,
): Promise<Pvs> {
  const { url, cache = browserCache(), signal, onWarning = console.warn } = options;
  const key = exactHash(plan.sourceHash);
  const attempt = async <Result>(what: string, work: () => Promise<Result>): Promise<Result | undefined> => {
    try {
      return await work();
    } catch (error) {
      if (!signal?.aborted) onWarning(`${what}: ${error instanceof Error ? error.message : String(error)}`);
      return undefined;
    } finally {
      signal?.throwIfAborted();
    }
  };
  const open = (bytes: Uint8Array | ArrayBuffer | undefined): Pvs | undefined => {
    const pvs = bytes && loadPvs(bytes);
    if (!pvs || exactHash(pvs.sourceHash) === key) return pvs;
    const adopted = adopt?.(pvs);
    if (adopted) return adopted;
    throw new Error('It was baked from other meshes or options. Bake it again.');
  };

  let found = url ? await attempt(`${url} was not used`, async () => open(await download(url, signal))) : undefined;
  found ??= await attempt('The cached bake was not used', async () => open(await cache?.get(key)));
  if (found) return found;
  const pvs = await bakePlan(plan, options);
  await attempt('The bake was not cached', async () => cache?.set(key, savePvs(pvs)));
  return pvs;
}

async function download(url: string | URL, signal: AbortSignal | undefined): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.arrayBuffer();
}
