import type { Vec3Like } from '@engine/math';
import { sweepSphere } from '../query/sweep';
import { createWorldHit, type Level, type QueryFilter } from '../world/world';

/**
 * Makes a function that tells how far a sphere gets from one point towards another, or `Infinity` where nothing is in
 * its way. It is the `sweep` that a third-person camera asks for. The filter's `ignore` applies in a world.
 * @example createThirdPersonCamera(scene, hero, { input, sweep: createSphereSweeper(bsp) });
 */
export function createSphereSweeper(
  level: Level,
  filter: QueryFilter = {},
): (from: Vec3Like, to: Vec3Like, radius: number) => number {
  const hit = createWorldHit();
  return (from, to, radius) => (sweepSphere(level, from, to, radius, hit, filter) ? hit.distance : Infinity);
}
