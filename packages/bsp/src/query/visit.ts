// Offers a probe everything near its path, one target at a time.
import { ALL_LAYERS, layerOf, type Tree } from '../bsp';
import { LOOSE, type Obstacle } from '../space/obstacle';
import type { Space } from '../space/space';
import { DEFAULT_REACH_IN_CELLS, DEFAULT_SPACING, type HeightGround } from '../world/height-ground';
import type { BoxTree } from '../space/box-tree';
import type { Probe } from './probe';

export type Test = (probe: Probe) => void;

/** The ground is sampled along a path in stretches of this many cells. */
const CELLS_IN_STRETCH = 3;

export function visit(probe: Probe, test: Test): void {
  const { scope } = probe;
  if (scope.only) {
    visitObstacle(scope.only, probe, test);
    return;
  }
  visitTriangles(scope.tree, undefined, probe, test);
  if (scope.space === undefined) return;
  visitObstacles(scope.space.meshes, probe, test);
  visitShapesAndGround(scope.space, probe, test);
}

export function visitShapesAndGround(space: Space, probe: Probe, test: Test): void {
  if (probe.scope.softest === LOOSE) visitObstacles(space.shapes, probe, test);
  const { ground } = probe.scope;
  if (ground) visitGround(ground, probe, test);
}

export function visitObstacles(obstacles: BoxTree<Obstacle>, probe: Probe, test: Test): void {
  const { search, scope } = probe;
  search.begin(obstacles, probe.start, probe.shape.extent, probe.direction, probe, scope.mask);
  for (let obstacle = search.next(); obstacle; obstacle = search.next()) {
    if (scope.meets(obstacle)) visitObstacle(obstacle, probe, test);
  }
}

export function visitObstacle(obstacle: Obstacle, probe: Probe, test: Test): void {
  if (obstacle.tree) {
    visitTriangles(obstacle.tree, obstacle, probe, test);
    return;
  }
  probe.layer = obstacle.layer;
  probe.body = obstacle.convex;
  probe.bodyCentre.copy(obstacle.position).subtract(probe.start);
  probe.index = -1;
  probe.owner = obstacle;
  probe.travel = 0;
  test(probe);
}

/** The walk is in the BSP's space, and the triangles are in the world's. */
export function visitTriangles(tree: Tree, owner: Obstacle | undefined, probe: Probe, test: Test): void {
  const { triangle, walk, localStart: start, localExtent: extent, localDirection: direction } = probe;
  const transform = owner?.transform;
  start.copy(probe.start);
  extent.copy(probe.shape.extent);
  direction.copy(probe.direction);
  if (transform) {
    transform.toLocal(start.subtract(transform.position));
    transform.extentToLocal(extent);
    transform.toLocal(direction);
  }
  walk.begin(tree, start, extent, direction, probe);
  probe.body = undefined;
  probe.owner = owner;
  const layer = owner ? owner.layer : -1;
  const mask = layer < 0 ? probe.scope.mask : ALL_LAYERS;
  for (let index = walk.nextTriangle(tree, mask); index >= 0; index = walk.nextTriangle(tree, mask)) {
    triangle.read(tree.corners, index, start);
    if (transform) triangle.transform(transform);
    triangle.finish();
    probe.layer = layer < 0 ? layerOf(tree, index) : layer;
    probe.index = index;
    probe.travel = walk.arrival[0];
    test(probe);
  }
}

function visitGround(ground: HeightGround, probe: Probe, test: Test): void {
  const { patch, start, direction, triangle } = probe;
  const { extent } = probe.shape;
  const { box } = patch;
  const spacing = ground.spacing ?? DEFAULT_SPACING;
  const reach = ground.reach ?? DEFAULT_REACH_IN_CELLS * spacing;
  const overGround = Math.sqrt(direction.x * direction.x + direction.z * direction.z);
  // Measured over the ground, so a path straight down is one stretch however long it is.
  const stretch = Math.max(CELLS_IN_STRETCH * spacing, extent.x + extent.z) / Math.max(overGround, 1e-30);
  probe.body = probe.owner = undefined;
  probe.index = -1;
  probe.layer = ground.layer ?? 0;
  for (let from = 0; from <= probe.limit && from * overGround <= reach; from += stretch) {
    const to = Math.min(from + stretch, probe.limit);
    box[0] = start.x + direction.x * (direction.x < 0 ? to : from) - extent.x;
    box[1] = start.y + direction.y * (direction.y < 0 ? to : from) - extent.y;
    box[2] = start.z + direction.z * (direction.z < 0 ? to : from) - extent.z;
    box[3] = start.x + direction.x * (direction.x < 0 ? from : to) + extent.x;
    box[4] = start.y + direction.y * (direction.y < 0 ? from : to) + extent.y;
    box[5] = start.z + direction.z * (direction.z < 0 ? from : to) + extent.z;
    patch.sample(ground);
    for (let i = 0; i < patch.triangleCount; i++) {
      if (!patch.read(i, start, triangle)) continue;
      triangle.finish();
      probe.travel = 0;
      test(probe);
    }
  }
}
