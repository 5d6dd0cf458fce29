import { buildBsp, type Bsp } from '@engine/bsp';
import type { Arena } from '../arena/arena';

/** What the simulation needs of an arena. */
export interface MatchArena extends Pick<Arena, 'night' | 'bounds' | 'spawns' | 'sandPit' | 'lamps'> {
  bsp: Bsp;
  wallCores: Bsp | null;
}

/** Builds an arena's collision tree. */
export function createMatchArena({ night, bounds, spawns, sandPit, lamps, mesh, wallCores }: Arena): MatchArena {
  return {
    night,
    bounds,
    spawns,
    sandPit,
    lamps,
    bsp: buildBsp(mesh),
    wallCores: wallCores ? buildBsp(wallCores) : null,
  };
}
