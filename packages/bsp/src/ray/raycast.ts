import type { Vec3Like } from '@engine/math';
import { checkPoint, invalidDistance } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import type { Hit } from '../hit';
import { Vector } from '../vector';
import { aimRay, describeCrossing, ray } from './ray';
import { traceRay } from './trace-ray';

/**
 * Finds the first triangle along a ray, and returns whether there is one. Both sides of a face count, and no ray slips
 * between two triangles that touch.
 * @param direction - Of any length but zero. Distances are in the level's units whatever it is.
 * @param mask - The layers to meet, one bit each.
 * @example if (raycast(bsp, eye, forward, 100, hit)) mark(hit.point, hit.normal);
 */
export function raycast(
  bsp: Bsp,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  hit: Hit,
  mask = ALL_LAYERS,
): boolean {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  ray.limit = maxDistance;
  return castRay(bsp, origin, direction, hit, mask);
}

/** Kept apart so that {@link raycast} is small enough for V8 to inline, and the caller's distance is never boxed. */
function castRay(bsp: Bsp, origin: Vec3Like, direction: Vec3Like, hit: Hit | undefined, mask: number): boolean {
  aimRay(origin, direction);
  const triangle = traceRay(treeOf(bsp), mask, hit === undefined);
  if (triangle < 0) return false;
  if (hit !== undefined) describeCrossing(treeOf(bsp), triangle, hit);
  return true;
}

/** Whether a ray meets any triangle. Faster than {@link raycast}, because the first one found will do. */
export function raycastAny(
  bsp: Bsp,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  mask = ALL_LAYERS,
): boolean {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  ray.limit = maxDistance;
  return castRay(bsp, origin, direction, undefined, mask);
}

const span = new Vector();

/**
 * Whether a triangle lies between two points, or touches either. Nothing lies between a point and itself.
 * @example const canSee = !isSegmentBlocked(bsp, eye, target);
 */
export function isSegmentBlocked(bsp: Bsp, from: Vec3Like, to: Vec3Like, mask = ALL_LAYERS): boolean {
  checkPoint('start', from);
  checkPoint('end', to);
  const x = (span.x = to.x - from.x),
    y = (span.y = to.y - from.y),
    z = (span.z = to.z - from.z);
  ray.limit = Math.sqrt(x * x + y * y + z * z);
  return ray.limit > 1e-150 && castRay(bsp, from, span, undefined, mask);
}
