import { splitFragments, type Face, type Fragment } from './fragment';
import type { Margins } from './connections';
import { axialPlane, heights, longestSide, measure, signedArea, type Extent } from './winding';

/**
 * A node of the tree of axis-aligned cuts. Its upper levels end in regions, which bound the cells that users see. Its
 * leaves are tiles, the steps by which sight lines are followed.
 */
export interface Block {
  box: Extent;
  /** What lies in or on a tile. Empty once the block is cut. */
  fragments: Fragment[];
  cut: Cut | null;
  isRegion: boolean;
}

/** How a block is divided. */
export interface Cut {
  axis: number;
  at: number;
  back: Block;
  front: Block;
}

/** The block that holds a whole level. */
export function createRoot(faces: Face[], box: Extent, margins: Margins): Block {
  let fragments = faces.map((face) => ({ face, winding: face.corners, flush: 0 }));
  for (let axis = 0; axis < 3; axis++) {
    fragments = splitFragments(fragments, axialPlane(axis, box[axis]), margins.epsilon / 2)[1];
    fragments = splitFragments(fragments, axialPlane(axis, box[axis + 3]), margins.epsilon / 2)[0];
  }
  return { box, fragments, cut: null, isRegion: false };
}

/** Divides a tile in two. */
export function cutBlock(block: Block, axis: number, at: number, margins: Margins): Cut {
  const halves = splitFragments(block.fragments, axialPlane(axis, at), margins.epsilon / 2, margins.tolerance);
  const [back, front] = halves.map((fragments) => ({ box: [...block.box], fragments, cut: null, isRegion: false }));
  back.box[axis + 3] = at;
  front.box[axis] = at;
  block.fragments = [];
  return (block.cut = { axis, at, back, front });
}

/** The tiles under a block, in the order in which a line of that octant meets them. Bit n is set to go down axis n. */
export function listTiles(block: Block, octant = 0, tiles: Block[] = []): Block[] {
  const { cut } = block;
  if (!cut) tiles.push(block);
  else {
    const isReversed = (octant >> cut.axis) & 1;
    listTiles(isReversed ? cut.front : cut.back, octant, tiles);
    listTiles(isReversed ? cut.back : cut.front, octant, tiles);
  }
  return tiles;
}

/** A way to refine tiles. */
export interface Refinement {
  /** How much a tile gains from a cut; 0 for nothing. */
  need(block: Block): number;
  choose(block: Block): [axis: number, at: number];
  /** Cutting ends at about this many tiles. */
  budget: number;
}

/** Cuts the neediest tiles first, in rounds of a falling threshold, so that tiles alike are treated alike. */
export function refine(root: Block, { need, choose, budget }: Refinement, margins: Margins): void {
  let open = listTiles(root).map((block) => ({ block, need: need(block) }));
  let count = open.length;
  while (count < budget) {
    const threshold = 0.8 * open.reduce((most, tile) => Math.max(most, tile.need), 0);
    if (threshold === 0) return;
    const next: typeof open = [];
    for (const tile of open) {
      if (tile.need > threshold && count < 1.25 * budget) {
        const { back, front } = cutBlock(tile.block, ...choose(tile.block), margins);
        next.push({ block: back, need: need(back) }, { block: front, need: need(front) });
        count++;
      } else if (tile.need > 0) next.push(tile);
    }
    open = next;
  }
}

/** The area of the occluders that stand inside a tile, off its boundary. */
function innerArea({ fragments }: Block): number {
  let area = 0;
  for (const { face, winding, flush } of fragments) {
    if (face.occludes && !flush) area += signedArea(winding, face.plane);
  }
  return area;
}

const BINS = 32;

/**
 * Picks where to cut across an axis, and says how good that is. Portals are exact where a cut follows a wall, or the
 * end of one, so those score by their area; with none, the cut is in the middle.
 */
export function findCut({ box, fragments }: Block, axis: number, margin: number): [at: number, score: number] {
  const low = box[axis];
  const size = box[axis + 3] - low;
  const scores = new Float64Array(BINS);
  const bestArea = new Float64Array(BINS);
  const places = new Float64Array(BINS);
  const consider = (at: number, area: number): void => {
    const share = (at - low) / size;
    if (!(share > margin && share < 1 - margin)) return;
    const bin = Math.floor(share * BINS);
    scores[bin] += area * (0.15 + Math.min(share, 1 - share));
    if (area <= bestArea[bin]) return;
    bestArea[bin] = area;
    places[bin] = at;
  };
  const across = axialPlane(axis, 0);
  for (const { face, winding, flush } of fragments) {
    if (!face.occludes) continue;
    const area = signedArea(winding, face.plane);
    measure(winding, across);
    if (Math.abs(face.plane[axis]) > 0.99999) {
      if (!flush) consider(heights[0], area);
    } else {
      consider(heights[0], area * END_WEIGHT);
      consider(heights[1], area * END_WEIGHT);
    }
  }
  const best = scores.indexOf(Math.max(...scores));
  return scores[best] > 0 ? [places[best], scores[best]] : [low + size / 2, 0];
}

/** What the end of a face is worth as a place to cut, against a face that lies in the cut. */
const END_WEIGHT = 0.05;

/** Cuts tiles until few hold the edge of a wall. A line may cut a corner within one tile, and see too much. */
export function tileRefinement(budget: number, smallest: number): Refinement {
  return {
    budget,
    need(block) {
      const size = longestSide(block.box);
      if (size <= smallest) return 0;
      const crowding = Math.max(1, block.fragments.length / 32);
      return Math.min(innerArea(block), size * size) * size * crowding;
    },
    choose(block) {
      const { box } = block;
      const longest = longestSide(box);
      let best: [number, number] = [0, 0];
      let bestScore = -1;
      for (let axis = 0; axis < 3; axis++) {
        const size = box[axis + 3] - box[axis];
        if (size <= smallest / 2) continue;
        const [at, score] = findCut(block, axis, 0.03);
        const total = score + 0.04 * innerArea(block) * (size / longest) ** 2;
        if (total > bestScore) [best, bestScore] = [[axis, at], total];
      }
      return best;
    },
  };
}
