import type { Cells } from '../space/cells';
import { DisjointSets } from '../space/disjoint-sets';
import { OUTSIDE, type Space } from '../space/portals';
import { listTiles } from '../space/tiles';
import { emptyExtent, growExtent, type Extent } from '../space/winding';
import { CRACKS, WAYS } from './layout';

interface Exit {
  way: number;
  target: number;
  box: Extent;
}

/** Pockets and the ways between them, as flat arrays. */
export interface Passages {
  cellCount: number;
  /** By pocket. */
  cellOf: Int32Array;
  /** The pockets of cell c are `members` from `memberStarts[c]` up to the next start. */
  memberStarts: Int32Array;
  members: Int32Array;
  /** For each of the 8 octants in turn, the pockets in an order that no line of that octant goes against. */
  orders: Int32Array;
  /** The inverse of each order. */
  ranks: Int32Array;
  /** Those of pocket p start at index `WAYS * p`, one start for each way. */
  exitStarts: Int32Array;
  exitTargets: Int32Array;
  exitBoxes: Float32Array;
}

/** What lines can hit: faces or chunks. A patch is where one of them touches a pocket. */
export interface Targets {
  targetCount: number;
  /** By pocket. */
  patchStarts: Int32Array;
  patchTargets: Int32Array;
  /** A bit for each pyramid of directions from which the patch can be hit. */
  patchPyramids: Int32Array;
  patchBoxes: Float32Array;
}

/** All that a worker needs to follow sight lines. */
export type Graph = Passages & Targets;

/** Flattens a space. */
export function listPassages(space: Space, { cellOf, count: cellCount }: Cells): Passages {
  const [memberStarts, members] = groupBy(cellOf, cellCount);
  const exits = listCrackExits(space);
  for (const { axis, back, front, box } of space.portals) {
    if (back !== OUTSIDE) exits.push({ way: WAYS * back + 2 * axis, target: front, box });
    if (front !== OUTSIDE) exits.push({ way: WAYS * front + 2 * axis + 1, target: back, box });
  }
  const [exitStarts, order] = groupBy(
    Int32Array.from(exits, ({ way }) => way),
    WAYS * cellOf.length,
  );
  const exitTargets = order.map((exit) => exits[exit].target);
  const exitBoxes = packBoxes(Array.from(order, (exit) => exits[exit].box));
  return {
    cellCount,
    cellOf,
    memberStarts,
    members,
    ...orderPockets(space),
    exitStarts,
    exitTargets,
    exitBoxes,
  };
}

/** Lays boxes out for the kernel, as two vectors of four each. The rounding to 32 bits is within the bake's epsilon. */
export function packBoxes(boxes: Extent[]): Float32Array {
  const packed = new Float32Array(8 * boxes.length);
  boxes.forEach((box, i) => box.forEach((at, side) => (packed[8 * i + (side < 3 ? side : side + 1)] = at)));
  return packed;
}

/**
 * Cracks have no order, and a line may pass through several in one tile. So each is taken to lead to every pocket that
 * cracks connect, and the flow never takes two in a row.
 */
function listCrackExits({ cracks, patches }: Space): Exit[] {
  const groups = new DisjointSets(patches.length);
  const boxes = new Map<number, Map<number, Extent>>();
  for (const { back, front, box } of cracks) {
    groups.join(back, front);
    for (const [from, to] of [
      [back, front],
      [front, back],
    ]) {
      const ways = boxes.get(from) ?? new Map<number, Extent>();
      const known = ways.get(to) ?? emptyExtent();
      growExtent(known, box);
      boxes.set(from, ways.set(to, known));
    }
  }
  const members: number[][] = [];
  for (const pocket of boxes.keys()) (members[groups.find(pocket)] ??= []).push(pocket);
  return [...boxes].flatMap(([from, ways]) => {
    const targets = members[groups.find(from)].filter((target) => target !== from);
    return [...ways.values()].flatMap((box) => targets.map((target) => ({ way: WAYS * from + CRACKS, target, box })));
  });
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
