import { loadOrBakePvs, type Pvs } from '@engine/visibility';
import type { Arena } from '../../sim';
import { growLeaves } from './leaves';
import { joinSurfaces, type Geometry } from './level-mesh';

/** An arena's geometry with its PVS. Making it touches no scene, so the game goes on meanwhile. */
export interface BakedArena {
  arena: Arena;
  level: Geometry;
  leaves: Geometry | null;
  pvs: Pvs;
}

/** Takes the PVS from the browser's cache, or bakes it in workers where it is missing or stale. */
export async function bakeArena(
  arena: Arena,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<BakedArena> {
  const level = joinSurfaces(arena.surfaces.filter(({ material }) => material !== 'sand' || !arena.sandPit));
  const hedge = arena.seed !== null && arena.surfaces.find(({ material }) => material === 'hedge');
  const leaves = hedge ? growLeaves(hedge) : null;
  const pvs = await loadOrBakePvs(leaves ? [level, { ...leaves, occludes: false }] : [level], { signal, onProgress });
  return { arena, level, leaves, pvs };
}
