import { cutBlock, findCut, listTiles, refine, type Block } from './tiles';
import type { Extent } from './winding';

/** Cells are kept lower than they are wide: one that reaches over the walls sees everything. */
const HEIGHT_WEIGHT = 1.6;

function weighedSides({ box }: Block): number[] {
  return [box[3] - box[0], (box[4] - box[1]) * HEIGHT_WEIGHT, box[5] - box[2]];
}

/** Cuts off the space where no eye can be, and gives the rest. */
export function cutToBox(root: Block, box: Extent, snap: number): Block {
  let inner = root;
  for (const axis of [1, 0, 2]) {
    if (box[axis] > inner.box[axis]) inner = cutBlock(inner, axis, box[axis], snap).front;
    if (box[axis + 3] < inner.box[axis + 3]) inner = cutBlock(inner, axis, box[axis + 3], snap).back;
  }
  return inner;
}

/** Cuts a block into equal boxes, so many along each axis. Each is a region. */
export function cutGrid(block: Block, counts: number[], snap: number): void {
  const axis = counts.indexOf(Math.max(...counts));
  const count = counts[axis];
  block.isRegion = count === 1;
  if (block.isRegion) return;
  const lower = count >> 1;
  const at = block.box[axis] + ((block.box[axis + 3] - block.box[axis]) * lower) / count;
  const { back, front } = cutBlock(block, axis, at, snap);
  cutGrid(back, counts.with(axis, lower), snap);
  cutGrid(front, counts.with(axis, count - lower), snap);
}

/**
 * Cuts what is not yet a region into about `budget` of them, small where the level has much and large where it has
 * little, and none that is within `smallest` already. Gives the number of regions.
 */
export function cutRegions(root: Block, budget: number, smallest: number, snap: number): number {
  const need = (block: Block): number => {
    const size = Math.max(...weighedSides(block));
    const count = block.fragments.length;
    if (block.isRegion || size <= (count === 0 ? 2 * smallest : smallest)) return 0;
    return size * (count + 1) ** ((globalThis as any).EXP ?? 0.3);
  };
  const choose = (block: Block): [number, number] => {
    const sides = weighedSides(block);
    const axis = sides.indexOf(Math.max(...sides));
    return [axis, findCut(block, axis, 0.25)[0]];
  };
  refine(root, { need, choose, budget }, snap);
  const regions = listTiles(root);
  for (const region of regions) region.isRegion = true;
  return regions.length;
}
