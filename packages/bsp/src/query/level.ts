import { ALL_LAYERS, layerOf, treeOf, type Bsp } from '../bsp';
import type { Frame } from '../shape/frame';
import { Vector } from '../vector';
import { LeafWalk } from './leaf-walk';
import type { Obstacles, Owner, Probe } from './probe';

/** Where a BSP stands that is not at the origin, such as a door. */
export interface Placement extends Owner {
  readonly position: Vector;
  readonly frame: Frame;
}

const walk = new LeafWalk();
const start = new Vector();
const extent = new Vector();
const direction = new Vector();

/** Offers a probe the triangles near its path. The walk is in the BSP's space, and the triangles are in the world's. */
export function visitTriangles(
  bsp: Bsp,
  placement: Placement | undefined,
  probe: Probe,
  test: (probe: Probe) => void,
): void {
  const tree = treeOf(bsp);
  const { triangle } = probe;
  start.copy(probe.start);
  extent.copy(probe.shape.extent);
  direction.copy(probe.direction);
  if (placement) {
    placement.frame.turnBack(start.subtract(placement.position));
    placement.frame.turnExtentBack(extent);
    placement.frame.turnBack(direction);
  }
  walk.begin(tree, start, extent, direction, probe);
  probe.body = undefined;
  probe.owner = placement;
  // The layer of a placed BSP is its body's, which the caller has set and tested.
  const mask = placement ? ALL_LAYERS : probe.mask;
  for (let index = walk.nextTriangle(tree, mask); index >= 0; index = walk.nextTriangle(tree, mask)) {
    triangle.read(tree.corners, index, start);
    if (placement) {
      placement.frame.turn(triangle.a);
      placement.frame.turn(triangle.b);
      placement.frame.turn(triangle.c);
    } else probe.layer = layerOf(tree, index);
    triangle.finish();
    probe.index = index;
    probe.travel = walk.arrival[0];
    test(probe);
  }
}

class Level implements Obstacles {
  bsp: Bsp | undefined = undefined;

  visit(probe: Probe, test: (probe: Probe) => void): void {
    visitTriangles(this.bsp as Bsp, undefined, probe, test);
  }
}

const level = new Level();

/** A BSP as obstacles, until the next call. */
export function asObstacles(bsp: Bsp): Obstacles {
  level.bsp = bsp;
  return level;
}
