import { hashData } from '@engine/math/file';
import type { Rect } from '../bodies/raster';
import type { SolidState } from '../bodies/solid';
import type { RefillState } from '../edit/refill';
import type { SandMaterial } from '../field/material';
import type { World } from '../field/world';
import { encodeTile } from './tile-codec';

/** All that changes in a field, apart from its tiles. */
export interface Motion {
  materials: readonly SandMaterial[];
  refill: RefillState;
  solids: { id: number; state: SolidState; window: Rect }[];
  falling: Float64Array;
  awake: Int32Array;
  sweepCredit: number;
}

export function captureMotion({ materials, refill, solids, falling, grid, sweepCredit }: World): Motion {
  const states = solids.map(({ id, state, raster: { x0, z0, x1, z1 } }) => ({
    id,
    state: structuredClone(state),
    window: { x0, z0, x1, z1 },
  }));
  return {
    materials,
    refill: structuredClone(refill.state),
    solids: states,
    falling: falling.copy(),
    awake: grid.awake.sorted(),
    sweepCredit,
  };
}

/** Puts back what moves by itself. Call it after the tiles, since writing a tile wakes it. */
export function restoreFlow(
  world: World,
  { falling, awake, sweepCredit, refill }: Pick<Motion, 'refill' | 'falling' | 'awake' | 'sweepCredit'>,
): void {
  world.falling.restore(falling);
  Object.assign(world.refill.state, structuredClone(refill));
  world.sweepCredit = sweepCredit;
  world.grid.awake.clear();
  for (const tile of awake) world.grid.wake(tile);
}

export function encodeTiles({ grid }: World): Map<number, Int32Array> {
  const tiles = new Map<number, Int32Array>();
  for (const tile of Int32Array.from(grid.ownTiles).sort()) {
    const code = encodeTile(grid, tile);
    if (code) tiles.set(tile, code);
  }
  return tiles;
}

export function hashWorld(world: World): string {
  const tiles = Array.from(encodeTiles(world), ([tile, code]) => tile + hashData(code));
  const poses = world.solids.map(({ state }) => state.pose);
  return hashData(world.settings, world.terrainHash, tiles, poses, world.falling.copy());
}
