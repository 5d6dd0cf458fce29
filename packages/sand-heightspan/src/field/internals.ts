import { EngineError } from '@engine/math';
import type { ReadonlySand } from './types';
import type { World } from './world';

/** A registered symbol, so that the ESM adapter can read a field that the CommonJS core made. */
export const WORLD = Symbol.for('@engine/sand-heightspan/world');

export function worldOf(sand: ReadonlySand): World {
  const world = (sand as { [WORLD]?: World } | undefined)?.[WORLD];
  if (world) return world;
  throw new EngineError(
    'BAD_OPTION',
    'This is not a field. Give what createSand or loadSand returned, or `worker.field`.',
  );
}
