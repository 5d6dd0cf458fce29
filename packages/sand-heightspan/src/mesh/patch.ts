import { TILE } from '../grid/layout';

/** A rectangle of a tile's vertices, by column. The last ones are in it. */
export interface Patch {
  firstX: number;
  lastX: number;
  firstZ: number;
  lastZ: number;
}

export const WHOLE_TILE: Readonly<Patch> = { firstX: 0, lastX: TILE, firstZ: 0, lastZ: TILE };

export function emptyPatch(patch: Patch): Patch {
  patch.firstX = patch.firstZ = TILE;
  patch.lastX = patch.lastZ = -1;
  return patch;
}

/** Adds the part of a rectangle that lies within the tile. */
export function growPatch(patch: Patch, firstX: number, lastX: number, firstZ: number, lastZ: number): void {
  if (firstX > lastX || firstZ > lastZ || firstX > TILE || firstZ > TILE || lastX < 0 || lastZ < 0) return;
  patch.firstX = Math.min(patch.firstX, Math.max(0, firstX));
  patch.lastX = Math.max(patch.lastX, Math.min(TILE, lastX));
  patch.firstZ = Math.min(patch.firstZ, Math.max(0, firstZ));
  patch.lastZ = Math.max(patch.lastZ, Math.min(TILE, lastZ));
}
