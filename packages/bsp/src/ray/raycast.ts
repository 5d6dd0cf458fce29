import type { Vec3Like } from '@engine/math';
import { invalidDistance } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import type { Hit } from '../hit';
import { spaceOf, type Space } from '../space/space';
import { dot } from '../vector';
import type { Filter, Level } from '../world/world';
import { rays, type Ray } from './ray';
import { traceRay } from './trace-ray';
import { worldRays } from './world-ray';

/**
 * Finds the first thing along a ray, and returns whether there is one. Both sides of a face count, and no ray slips
 * between two triangles that touch.
 * @param direction - Of any length but zero. Distances are in the level's units whatever it is.
 * @example if (raycast(bsp, eye, forward, 100, hit)) mark(hit.point, hit.normal);
 */
export function raycast(
  level: Level,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  hit: Hit,
  filter?: Filter,
): boolean {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  const ray = rays.take();
  ray.limit = maxDistance;
  return castRay(ray, level, origin, direction, hit, filter);
}

/** Whether a ray meets anything. Faster than {@link raycast}, because the first thing found will do. */
export function raycastAny(
  level: Level,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  filter?: Filter,
): boolean {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  const ray = rays.take();
  ray.limit = maxDistance;
  return castRay(ray, level, origin, direction, undefined, filter);
}

/**
 * Whether anything lies between two points, or touches either. Nothing lies between a point and itself.
 * @example const canSee = !isSegmentBlocked(bsp, eye, target);
 */
export function isSegmentBlocked(level: Level, from: Vec3Like, to: Vec3Like, filter?: Filter): boolean {
  const ray = rays.take();
  try {
    const { origin, direction } = ray;
    origin.takePoint('start', from);
    direction.takePoint('end', to).subtract(origin);
    ray.limit = Math.sqrt(dot(direction, direction).value);
    if (ray.limit <= 1e-150) return false;
    ray.aim(origin, direction);
    return castAimedRay(ray, level, undefined, filter);
  } finally {
    rays.release();
  }
}

/** Releases the ray. Kept apart so that its callers are small enough for V8 to inline, and the distance is never boxed. */
function castRay(
  ray: Ray,
  level: Level,
  origin: Vec3Like,
  direction: Vec3Like,
  hit: Hit | undefined,
  filter: Filter | undefined,
): boolean {
  try {
    ray.aim(origin, direction);
    return castAimedRay(ray, level, hit, filter);
  } finally {
    rays.release();
  }
}

export function maskOf(filter: Filter | undefined): number {
  return (typeof filter === 'object' ? filter.mask : filter) ?? ALL_LAYERS;
}

export function castAimedRay(ray: Ray, level: Level, hit: Hit | undefined, filter: Filter | undefined): boolean {
  const space = spaceOf(level);
  if (space) return castInWorld(ray, level, space, hit, filter);
  const tree = treeOf(level as Bsp);
  const triangle = traceRay(ray, tree, maskOf(filter), hit === undefined);
  if (triangle < 0) return false;
  if (hit !== undefined) ray.describe(tree, triangle, hit);
  return true;
}

function castInWorld(ray: Ray, level: Level, space: Space, hit: Hit | undefined, filter: Filter | undefined): boolean {
  const worldRay = worldRays.take();
  try {
    worldRay.probe.scope.enter(level, filter);
    return worldRay.cast(ray, space, hit);
  } finally {
    worldRays.release();
  }
}
