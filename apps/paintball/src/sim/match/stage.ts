import { buildBsp, type Bsp } from '@engine/bsp';
import type { Arena } from '../arena/arena';

/** What the simulation needs of an arena. */
export interface Stage extends Pick<Arena, 'night' | 'bounds' | 'spawns' | 'sandPit' | 'lamps'> {
  bsp: Bsp;
}

/** Builds an arena's collision tree. */
export function createStage({ night, bounds, spawns, sandPit, lamps, mesh }: Arena): Stage {
  return { night, bounds, spawns, sandPit, lamps, bsp: buildBsp(mesh) };
}
