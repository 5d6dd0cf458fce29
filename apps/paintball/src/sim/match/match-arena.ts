import { buildBsp, type Bsp } from '@engine/bsp';
import { EngineError } from '@engine/math';
import { hashData } from '@engine/math/file';
import { MOST_MOVING_PARTS, type Arena } from '../arena/arena';
import { chooseZones } from './zone';

/** What the simulation needs of an arena. */
export interface MatchArena
  extends
    Pick<Arena, 'name' | 'seed' | 'night' | 'bounds' | 'spawns' | 'sandPit' | 'lamps'>,
    Required<Pick<Arena, 'movingParts' | 'links' | 'zones' | 'snow' | 'fenced'>> {
  bsp: Bsp;
  wallCores: Bsp | null;
  /** Of its triangles. A replay knows its arena by it. */
  meshHash: string;
}

/** Builds an arena's collision tree, and fills in what it leaves out. */
export function createMatchArena(arena: Arena): MatchArena {
  const { name, seed, night, bounds, spawns, sandPit, lamps, mesh } = arena;
  const { movingParts = [], links = [], snow = [], fenced = false } = arena;
  if (movingParts.length > MOST_MOVING_PARTS) {
    throw new EngineError(
      'BAD_OPTION',
      `"${name}" has ${movingParts.length} moving parts, and a snapshot has room for ${MOST_MOVING_PARTS}.`,
    );
  }
  return {
    ...{ name, seed, night, bounds, spawns, sandPit, lamps, movingParts, links, snow, fenced },
    zones: arena.zones ?? chooseZones(spawns, arena.navigation?.spots),
    bsp: buildBsp(mesh),
    wallCores: arena.wallCores ? buildBsp(arena.wallCores) : null,
    meshHash: hashData(mesh.positions, mesh.indices),
  };
}
