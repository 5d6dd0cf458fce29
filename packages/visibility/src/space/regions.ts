import { cutBlock, findCut, listTiles, refine, type Block } from './tiles';
import type { Margins } from './connections';
import { axialPlane, heights, measure, signedArea, type Extent } from './winding';

/** Cells are kept lower than they are wide: one that reaches over the walls sees everything. */
const HEIGHT_WEIGHT = 1.6;

function weighedSides({ box }: Block): number[] {
  return [box[3] - box[0], (box[4] - box[1]) * HEIGHT_WEIGHT, box[5] - box[2]];
}

/** Cuts off the space where no eye can be, and gives the rest. */
export function cutToBox(root: Block, box: Extent, margins: Margins): Block {
  let inner = root;
  for (const axis of [1, 0, 2]) {
    if (box[axis] > inner.box[axis]) inner = cutBlock(inner, axis, box[axis], margins).front;
    if (box[axis + 3] < inner.box[axis + 3]) inner = cutBlock(inner, axis, box[axis + 3], margins).back;
  }
  return inner;
}

/** Cuts a block into equal boxes, so many along each axis. Each is a region. */
export function cutGrid(block: Block, counts: number[], margins: Margins): void {
  const axis = counts.indexOf(Math.max(...counts));
  const count = counts[axis];
  block.isRegion = count === 1;
  if (block.isRegion) return;
  const lower = count >> 1;
  const at = block.box[axis] + ((block.box[axis + 3] - block.box[axis]) * lower) / count;
  const { back, front } = cutBlock(block, axis, at, margins);
  cutGrid(back, counts.with(axis, lower), margins);
  cutGrid(front, counts.with(axis, count - lower), margins);
}

/**
 * Cuts what is not yet a region into about `budget` of them, small where the level has much and large where it has
 * little, and none that is within `smallest` already. Gives the number of regions.
 */
export function cutRegions(root: Block, budget: number, smallest: number, margins: Margins): number {
  const need = (block: Block): number => {
    const size = Math.max(...weighedSides(block));
    const count = block.fragments.length;
    if (block.isRegion || size <= (count === 0 ? 2 * smallest : smallest)) return 0;
    return size * Math.sqrt(count + 1);
  };
  const choose = (block: Block): [number, number] => {
    const sides = weighedSides(block);
    const axis = sides.indexOf(Math.max(...sides));
    const level = findTop(block);
    if (level !== undefined) return [1, level];
    return [axis, findCut(block, axis, 0.25)[0]];
  };
  refine(root, { need, choose, budget }, margins);
  const regions = listTiles(root);
  for (const region of regions) region.isRegion = true;
  return regions.length;
}

/**
 * The height at which many walls end, if there is one. Under an open sky, a cell or a chunk that reaches above it sees
 * and is seen from everywhere, so that cut comes before the others.
 */
function findTop({ box, fragments }: Block): number | undefined {
  const roofs = new Map<number, number>();
  const walls: [top: number, area: number][] = [];
  for (const { face, winding, flush } of fragments) {
    if (!face.occludes || flush) continue;
    const area = signedArea(winding, face.plane);
    measure(winding, UP);
    if (Math.abs(face.plane[1]) < 0.5) walls.push([heights[1], area]);
    else if (heights[0] === heights[1]) roofs.set(heights[1], (roofs.get(heights[1]) ?? 0) + area);
  }
  const [top, roofArea] = [...roofs].filter(([at]) => at > box[1] + 1).sort((a, b) => b[1] - a[1])[0] ?? [0, 0];
  const wallArea = (below: number): number => walls.reduce((sum, [at, area]) => (at <= below ? sum + area : sum), 0);
  const floorArea = (box[3] - box[0]) * (box[5] - box[2]);
  return roofArea > floorArea / 50 && wallArea(top) > 0.85 * wallArea(Infinity) ? top : undefined;
}

const UP = axialPlane(1, 0);
