import type { Vec3Like } from '@engine/math';
import { invalidDistance } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import { createHit, type Hit } from '../hit';
import { crossTriangle } from './cross-triangle';
import { aimRay, describeCrossing, ray } from './ray';
import { walkAlongRay } from './trace-ray';

/**
 * Finds every triangle along a ray, and returns how many there are. They fill the start of `hits`, nearest first; the
 * array grows as needed and never shrinks, so reusing it allocates nothing. A ray through an edge meets both its faces.
 */
export function raycastAll(
  bsp: Bsp,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  hits: Hit[],
  mask = ALL_LAYERS,
): number {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  ray.limit = maxDistance;
  return collect(bsp, origin, direction, hits, mask);
}

function collect(bsp: Bsp, origin: Vec3Like, direction: Vec3Like, hits: Hit[], mask: number): number {
  aimRay(origin, direction);
  const tree = treeOf(bsp);
  const walk = walkAlongRay(tree);
  let count = 0;
  for (let triangle = walk.nextTriangle(tree, mask); triangle >= 0; triangle = walk.nextTriangle(tree, mask)) {
    if (!crossTriangle(tree.corners, triangle)) continue;
    // The walk goes roughly outwards, so a crossing's place is near the end. Equal distances go by triangle.
    let place = count;
    while (place > 0 && comesAfter(hits[place - 1], triangle)) place--;
    if (place > 0 && hits[place - 1].triangle === triangle) continue;
    const hit = count < hits.length ? hits[count] : createHit();
    for (let i = count++; i > place; i--) hits[i] = hits[i - 1];
    hits[place] = hit;
    describeCrossing(tree, triangle, hit);
  }
  return count;
}

function comesAfter(hit: Hit, triangle: number): boolean {
  return hit.distance > ray.crossing || (hit.distance === ray.crossing && hit.triangle > triangle);
}
