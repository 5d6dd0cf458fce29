import type { Vec3Like } from '@engine/math';
import { checkPoint } from '../arguments';
import { treeOf, type Bsp } from '../bsp';
import { Vector } from '../vector';
import { findAir } from './find-air';
import { WindingTree } from './winding-tree';

/** Over a half by more than the error of far clusters, since that is what a lone sheet gives far from itself. */
const SOLID = 0.53;

/** Made at the first question, since many games never ask one. */
const prepared = new WeakMap<Bsp, { tree: WindingTree; air: number }>();
const asked = new Vector();

/**
 * Whether a point is within a wall, or outside rooms that were modelled from inside. Holes, overlaps and hidden faces
 * are tolerated. A point exactly on a surface may get either answer. The first call on a BSP takes about as long as
 * building it did.
 */
export function isSolid(bsp: Bsp, point: Vec3Like): boolean {
  checkPoint('point', point);
  const { tree, air } = prepared.get(bsp) ?? prepare(bsp);
  tree.measure(asked.take(point));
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
