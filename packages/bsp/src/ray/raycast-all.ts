import type { Vec3Like } from '@engine/math';
import { invalidDistance } from '../arguments';
import { treeOf, type Bsp, type Tree } from '../bsp';
import { createHit, type Hit } from '../hit';
import { nameOwner } from '../query/probe';
import { testSweep } from '../query/probe-tests';
import { visitObstacle, visitShapesAndGround } from '../query/visit';
import { DRIVEN, type Obstacle } from '../space/obstacle';
import { spaceOf, type Space } from '../space/space';
import { createWorldHit, type Filter, type Level, type WorldHit } from '../world/world';
import { crossTriangle } from './cross-triangle';
import { rays, type Ray } from './ray';
import { maskOf } from './raycast';
import { worldRays, type WorldRay } from './world-ray';

/**
 * Finds every triangle along a ray, and returns how many there are. They fill the start of `hits`, nearest first; the
 * array grows as needed and never shrinks, so reusing it allocates nothing. A ray through an edge meets both its faces.
 * In a world, a body with a shape and the ground are each listed once, where the ray first meets them.
 */
export function raycastAll(
  level: Level,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  hits: Hit[],
  filter?: Filter,
): number {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  const ray = rays.take();
  ray.limit = maxDistance;
  return collect(ray, level, origin, direction, hits, filter);
}

function collect(ray: Ray, level: Level, origin: Vec3Like, direction: Vec3Like, hits: Hit[], filter?: Filter): number {
  try {
    ray.aim(origin, direction);
    const space = spaceOf(level);
    const tree = space ? space.tree : treeOf(level as Bsp);
    const mask = maskOf(filter);
    const walk = ray.walkThrough(tree);
    const { length } = hits;
    let count = 0;
    for (let triangle = walk.nextTriangle(tree, mask); triangle >= 0; triangle = walk.nextTriangle(tree, mask)) {
      if (!crossTriangle(ray, tree.corners, triangle)) continue;
      const hit = (hits[count] ??= space ? createWorldHit() : createHit());
      ray.describe(tree, triangle, hit);
      if (space) nameOwner(hit, undefined);
      count = sortIn(hits, count, space !== undefined);
    }
    if (space) count = collectInWorld(ray, level, space, hits, count, filter);
    // A repeat may have left a spare hit at the end.
    if (hits.length > Math.max(length, count)) hits.pop();
    return count;
  } finally {
    rays.release();
  }
}

function collectInWorld(ray: Ray, level: Level, space: Space, hits: Hit[], count: number, filter?: Filter): number {
  const worldRay = worldRays.take();
  try {
    const { probe } = worldRay;
    const { search, scope } = probe;
    scope.enter(level, filter);
    search.begin(space.meshes, ray.origin, probe.shape.extent, ray.direction, ray, scope.mask);
    for (let mesh = search.next(); mesh; mesh = search.next()) {
      if (scope.meets(mesh)) count = collectInMesh(ray, worldRay, mesh, hits, count);
    }
    search.begin(space.shapes, ray.origin, probe.shape.extent, ray.direction, ray, scope.mask);
    for (let shape = search.next(); shape; shape = search.next()) {
      if (!scope.meets(shape)) continue;
      worldRay.aimProbe(ray);
      visitObstacle(shape, probe, testSweep);
      if (worldRay.reportProbe((hits[count] ??= createWorldHit()))) count = sortIn(hits, count, true);
    }
    if (!scope.ground) return count;
    scope.softest = DRIVEN;
    worldRay.aimProbe(ray);
    visitShapesAndGround(space, probe, testSweep);
    return worldRay.reportProbe((hits[count] ??= createWorldHit())) ? sortIn(hits, count, true) : count;
  } finally {
    worldRays.release();
  }
}

function collectInMesh(ray: Ray, worldRay: WorldRay, mesh: Obstacle, hits: Hit[], count: number): number {
  const tree = mesh.tree as Tree;
  const mask = worldRay.maskIn(mesh);
  worldRay.enter(ray, mesh);
  const walk = worldRay.local.walkThrough(tree);
  for (let triangle = walk.nextTriangle(tree, mask); triangle >= 0; triangle = walk.nextTriangle(tree, mask)) {
    if (!crossTriangle(worldRay.local, tree.corners, triangle)) continue;
    worldRay.describe(ray, mesh, triangle, (hits[count] ??= createWorldHit()));
    count = sortIn(hits, count, true);
  }
  return count;
}

/** Moves the hit at `count` to its place, unless it is a repeat, and returns the new count. Walks go roughly outwards. */
function sortIn(hits: Hit[], count: number, isWorld: boolean): number {
  const hit = hits[count];
  let place = count;
  for (; place > 0; place--) {
    const other = hits[place - 1];
    if (other.distance < hit.distance) break;
    if (other.distance > hit.distance) continue;
    const order = (isWorld ? idOf(other) - idOf(hit) : 0) || other.triangle - hit.triangle;
    if (order === 0) return count;
    if (order < 0) break;
  }
  for (let i = count; i > place; i--) hits[i] = hits[i - 1];
  hits[place] = hit;
  return count + 1;
}

function idOf(hit: Hit): number {
  const { body, part } = hit as WorldHit;
  return (body ?? part)?.id ?? -1;
}
