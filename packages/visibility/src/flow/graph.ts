import type { Cells } from '../space/cells';
import { OUTSIDE, type Space } from '../space/portals';
import { listTiles } from '../space/tiles';

/** Pockets and portals as flat arrays: all that a worker needs to follow sight lines. */
export interface Graph {
  cellCount: number;
  chunkCount: number;
  /** By pocket. */
  cellOf: Int32Array;
  /** The pockets of cell c are `members` from `memberStarts[c]` up to the next start. */
  memberStarts: Int32Array;
  members: Int32Array;
  /** For each of the 8 octants in turn, the pockets in an order that no line of that octant goes against. */
  orders: Int32Array;
  /** The inverse of each order. */
  ranks: Int32Array;
  /** The ways out of pocket p along an axis start at index 6 * p + 2 * axis; one more for those that go down it. */
  exitStarts: Int32Array;
  exitTargets: Int32Array;
  exitBoxes: Float32Array;
  /** By pocket. */
  patchStarts: Int32Array;
  patchChunks: Int32Array;
  patchPyramids: Int32Array;
  patchBoxes: Float32Array;
}

/** Flattens a space. Rounding its boxes to 32 bits moves them by less than the tolerance. */
export function buildGraph(space: Space, cells: Cells, chunkCount: number): Graph {
  const { cellOf, count: cellCount } = cells;
  const pocketCount = cellOf.length;

  const [memberStarts, members] = groupBy(cellOf, cellCount);

  // Each portal is two exits, and those that start outside are sorted past the end.
  const exitKeys = new Int32Array(2 * space.portals.length);
  space.portals.forEach(({ axis, back, front }, i) => {
    exitKeys[2 * i] = back === OUTSIDE ? 6 * pocketCount : 6 * back + 2 * axis;
    exitKeys[2 * i + 1] = front === OUTSIDE ? 6 * pocketCount : 6 * front + 2 * axis + 1;
  });
  const [exitStarts, exits] = groupBy(exitKeys, 6 * pocketCount + 1);
  const exitBoxes = new Float32Array(6 * exits.length);
  const exitTargets = exits.map((exit, i) => {
    const { back, front, box } = space.portals[exit >> 1];
    exitBoxes.set(box, 6 * i);
    return exit & 1 ? back : front;
  });

  const patches = space.patches.flat();
  const patchStarts = new Int32Array(pocketCount + 1);
  space.patches.forEach(({ length }, pocket) => (patchStarts[pocket + 1] = patchStarts[pocket] + length));
  const patchBoxes = new Float32Array(6 * patches.length);
  patches.forEach(({ box }, i) => patchBoxes.set(box, 6 * i));

  return {
    cellCount,
    chunkCount,
    cellOf,
    memberStarts,
    members,
    ...orderPockets(space),
    exitStarts,
    exitTargets,
    exitBoxes,
    patchStarts,
    patchChunks: Int32Array.from(patches, ({ chunk }) => chunk),
    patchPyramids: Int32Array.from(patches, ({ pyramids }) => pyramids),
    patchBoxes,
  };
}

function orderPockets({ root, tiles, patches }: Space): Pick<Graph, 'orders' | 'ranks'> {
  const count = patches.length;
  const orders = new Int32Array(8 * count);
  const ranks = new Int32Array(8 * count);
  for (let octant = 0; octant < 8; octant++) {
    let rank = 0;
    for (const tile of listTiles(root, octant)) {
      const { first, end } = tiles.get(tile) ?? { first: 0, end: 0 };
      for (let pocket = first; pocket < end; pocket++) {
        orders[octant * count + rank] = pocket;
        ranks[octant * count + pocket] = rank++;
      }
    }
  }
  return { orders, ranks };
}

/** A counting sort: the indices of `keys` in order of key, and where each key's run starts. */
function groupBy(keys: Int32Array, keyCount: number): [starts: Int32Array, indices: Int32Array] {
  const starts = new Int32Array(keyCount + 1);
  for (const key of keys) starts[key + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const indices = new Int32Array(keys.length);
  keys.forEach((key, i) => (indices[next[key]++] = i));
  return [starts, indices];
}
