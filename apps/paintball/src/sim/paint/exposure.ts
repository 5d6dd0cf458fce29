import { closestPoint, createHit, raycast, raycastAny, type Bsp, type Hit } from '@engine/bsp';
import { addScaledVec3, dotVec3, lengthVec3, scaleVec3, subtractVec3, type Vec3Like } from '@engine/math';
import { vector } from '../match/state';
import { PAGE_SIDE } from './pages';

/** Metres between samples of paint. */
export const TEXEL = 1 / (PAGE_SIDE - 1);
/** Filtering shows a sample's paint up to this far from it. */
const BLUR = 0.6 * TEXEL;
/** Samples this deep in a thick wall are painted, so that paint reaches the wall's very foot. */
const BURIAL = 1.45 * TEXEL;
/** A wall is thick if it hides all that those samples show. */
const THICK = BURIAL + BLUR + 0.03;

const wall = createHit();
const exit = createHit();
const point = vector();
const way = vector();

/**
 * The most paint, from 0 to 1, that a sample of a surface may take from a source without any showing beyond a wall.
 * Paint shows above 0.5.
 */
export function exposure(bsp: Bsp, source: Vec3Like, sample: Vec3Like, normal: Vec3Like): number {
  addScaledVec3(sample, normal, 0.01, point);
  const distance = lengthVec3(subtractVec3(point, source, way));
  if (distance > 0 && raycast(bsp, source, way, distance, wall)) {
    const behind = -dotVec3(subtractVec3(point, wall.point, way), wall.normal);
    if (distance - wall.distance > 6 * TEXEL || behind > BURIAL) return 0;
    // Just under a neighbouring face of the same floor, or in a wall.
    return Number(dotVec3(wall.normal, normal) > 0.8 ? behind < BLUR : hidesBlur(bsp, wall, normal));
  }
  addScaledVec3(sample, normal, BLUR + 0.005, point);
  if (!closestPoint(bsp, point, BLUR, wall) || dotVec3(wall.normal, normal) > 0.8 || hidesBlur(bsp, wall, normal))
    return 1;
  // Beside a thin wall the paint is made so faint that its rim falls short of the wall.
  return 0.5 + (0.5 * wall.distance) / TEXEL;
}

/** Whether the surface ends at this wall, or runs on only inside it. */
function hidesBlur(bsp: Bsp, { point: contact, normal: outward, backFace }: Hit, normal: Vec3Like): boolean {
  addScaledVec3(contact, outward, -THICK, point);
  if (!raycastAny(bsp, point, scaleVec3(normal, -1, way), 2 * THICK)) return true;
  addScaledVec3(contact, outward, -0.001, point);
  return (
    !backFace && raycast(bsp, point, scaleVec3(outward, -1, way), 4, exit) && exit.backFace && exit.distance > THICK
  );
}
