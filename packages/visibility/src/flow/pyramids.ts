import type { Plane } from '../space/winding';

/**
 * Directions fall into 24 pyramids: number 3 * octant + axis holds those of one octant that run most steeply along that
 * axis. Bit n of an octant is set where its directions go down axis n.
 */
export const PYRAMID_COUNT = 24;

/** A bit for each pyramid with a direction that meets a plane from one side (1 or -1), or from either (0). */
export function pyramidsThatHit(plane: Plane, side: number): number {
  if (side === 0) return 2 ** PYRAMID_COUNT - 1;
  let pyramids = 0;
  for (let octant = 0; octant < 8; octant++) {
    const x = (octant & 1 ? -side : side) * plane[0];
    const y = (octant & 2 ? -side : side) * plane[1];
    const z = (octant & 4 ? -side : side) * plane[2];
    const steepest = Math.min(x, 0) + Math.min(y, 0) + Math.min(z, 0);
    if (steepest + Math.max(x, 0) < 0) pyramids |= 1 << (3 * octant);
    if (steepest + Math.max(y, 0) < 0) pyramids |= 2 << (3 * octant);
    if (steepest + Math.max(z, 0) < 0) pyramids |= 4 << (3 * octant);
  }
  return pyramids;
}
