import type { Vec3Like } from '@engine/math';
import { treeOf, type Bsp } from '../bsp';
import { probes, type Probe } from '../query/probe';
import { overlapsTarget } from '../query/probe-tests';
import { visitObstacle } from '../query/visit';
import type { BoxTree } from '../space/box-tree';
import type { Obstacle } from '../space/obstacle';
import type { Vector } from '../vector';
import type { Level } from '../world/world';
import { findAir } from './find-air';
import { WindingTree } from './winding-tree';

/** Over a half by more than the error of far clusters, since that is what a lone sheet gives far from itself. */
const SOLID = 0.53;

/** Made at the first question, since many games never ask one. */
const prepared = new WeakMap<Bsp, { tree: WindingTree; air: number }>();

/**
 * Whether a point is within a wall, or outside rooms that were modelled from inside. Holes, overlaps and hidden faces
 * are tolerated. A point exactly on a surface may get either answer. The first call on a BSP takes about as long as
 * building it did. In a world, the insides of parts and bodies are solid too, and so is all that is under the ground.
 */
export function isSolid(level: Level, point: Vec3Like): boolean {
  const probe = probes.take();
  try {
    const { scope, start, patch } = probe;
    scope.enter(level, undefined);
    probe.aim(point, point);
    const { space, ground } = scope;
    if (isSolidIn(space ? space.level : (level as Bsp), start)) return true;
    if (!space) return false;
    if (ground) patch.measureAt(ground, start);
    if (ground && start.y < patch.height) return true;
    probe.shape.radius = 0;
    probe.shape.half.clear();
    probe.shape.finishSegment();
    return isInAny(space.meshes, probe) || isInAny(space.shapes, probe);
  } finally {
    probes.release();
  }
}

function isInAny(obstacles: BoxTree<Obstacle>, probe: Probe): boolean {
  const { search, scope, start, localStart } = probe;
  search.begin(obstacles, start, probe.shape.extent, probe.direction, probe, scope.mask);
  for (let obstacle = search.next(); obstacle; obstacle = search.next()) {
    if (!scope.meets(obstacle)) continue;
    const { bsp, transform } = obstacle;
    if (bsp && transform) {
      if (isSolidIn(bsp, transform.toLocal(localStart.copy(start).subtract(transform.position)))) return true;
      continue;
    }
    visitObstacle(obstacle, probe, overlapsTarget);
    if (probe.clearance < -probe.shape.radius) return true;
  }
  return false;
}

function isSolidIn(bsp: Bsp, point: Vector): boolean {
  const { tree, air } = prepared.get(bsp) ?? prepare(bsp);
  tree.measure(point);
  return tree.winding > air + SOLID;
}

/** The winding number that {@link isSolid} takes for open air: the `air` option, or else what the level suggests. */
export function airOf(bsp: Bsp): number {
  return (prepared.get(bsp) ?? prepare(bsp)).air;
}

function prepare(bsp: Bsp): { tree: WindingTree; air: number } {
  const tree = new WindingTree(treeOf(bsp));
  const entry = { tree, air: bsp.air ?? findAir(bsp, tree) };
  prepared.set(bsp, entry);
  return entry;
}
