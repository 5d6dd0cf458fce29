import type { Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import { sweepSphere } from '../query/sweep';
import type { SphereShape } from '../shape/shape';
import { createWorldHit, type QueryFilter, type World } from '../world/world';

/**
 * Makes a function that tells how far a sphere gets from one point towards another, or `Infinity` where nothing is in
 * its way. It is the `sweep` that a third-person camera asks for. The filter's `ignore` applies in a world.
 * @example createThirdPersonCamera(scene, hero, { input, sweep: createSphereSweeper(bsp) });
 */
export function createSphereSweeper<Data>(
  level: Bsp | World<Data>,
  filter: QueryFilter = {},
): (from: Vec3Like, to: Vec3Like, radius: number) => number {
  const hit = createWorldHit<Data>();
  if (!('sweep' in level)) {
    return (from, to, radius) => (sweepSphere(level, from, to, radius, hit, filter.mask) ? hit.distance : Infinity);
  }
  const sphere = { kind: 'sphere', radius: 0 } satisfies SphereShape;
  return (from, to, radius) => {
    sphere.radius = radius;
    return level.sweep(from, to, sphere, hit, filter) ? hit.distance : Infinity;
  };
}
