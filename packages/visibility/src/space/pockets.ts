import { SHALLOW, splitFragments, type Fragment } from './fragment';
import { collectConnections, groupByConnections, isWide, type Margins, type Connection } from './connections';
import { findOpenings } from './openings';
import type { Block } from './tiles';
import {
  axialPlane,
  clip,
  cosine,
  crossSection,
  heights,
  measure,
  signedArea,
  type Plane,
  type Winding,
} from './winding';

/** A tree of planes that sorts points into numbered parts. */
export type PlaneTree = number | { plane: Plane; back: PlaneTree; front: PlaneTree };

/** In a tile with more occluders than this the smallest hide nothing, which bounds the work on any input. */
const MOST_SPLITTERS = 160;

/** The pockets of a tile, numbered from 0. */
export interface Pockets {
  tree: PlaneTree;
  count: number;
  /** The cracks between them. */
  cracks: Connection[];
}

/**
 * Finds the pockets of a tile: its connected parts, once the occluders are taken out. The tile is cut along the planes
 * of its occluders into convex leaves, and two leaves are joined where the plane between them is open. Nothing is
 * called solid, so the inside of a wall is just one more pocket.
 */
export function findPockets(tile: Block, margins: Margins): Pockets {
  const { epsilon, tolerance } = margins;
  const splitters = tile.fragments.filter(({ face, flush }) => face.occludes && !flush);
  if (splitters.length === 0) return { tree: 0, count: 1, cracks: [] };
  const connections: Connection[] = [];
  let leafCount = 0;
  const walls: Plane[] = [];
  const sides: number[] = [];

  const descend = (fragments: Fragment[], plane: Plane, side: number): PlaneTree => {
    walls.push(plane);
    sides.push(side);
    const tree = build(fragments.filter(({ flush }) => !flush));
    walls.pop();
    sides.pop();
    return tree;
  };
  const build = (fragments: Fragment[]): PlaneTree => {
    if (fragments.length === 0) return leafCount++;
    const { plane } = fragments[0].face;
    const halves = splitFragments(fragments.slice(1), plane, epsilon / 2);
    const back = descend(halves[0], plane, -1);
    const front = descend(halves[1], plane, 1);
    let section = crossSection(plane, tile.box);
    for (let i = walls.length - 1; i >= 0; i--) section = clip(section, walls[i], sides[i]);
    const collect = collectConnections(connections, plane, tile.fragments, tolerance);
    for (const opening of findOpenings(section, plane, tile.fragments, epsilon)) {
      findContacts(back, front, opening, plane, epsilon, collect);
    }
    return { plane, back, front };
  };

  const tree = build(largestFirst(splitters).slice(0, MOST_SPLITTERS));
  const { sets, cracks: narrow } = groupByConnections(leafCount, connections, () =>
    findBroadLeaves(tile, tree, margins),
  );
  const numbers: number[] = [];
  let count = 0;
  const pocketOf = (leaf: number): number => (numbers[sets.find(leaf)] ??= count++);
  const pockets = relabel(tree, pocketOf);
  const cracks = narrow.map((connection) => ({
    ...connection,
    back: pocketOf(connection.back),
    front: pocketOf(connection.front),
  }));
  return { tree: pockets, count, cracks };
}

/** The leaves that have a wide opening on the tile's surface. */
function findBroadLeaves({ box, fragments }: Block, tree: PlaneTree, { epsilon, tolerance }: Margins): number[] {
  const connections: Connection[] = [];
  box.forEach((at, side) => {
    const plane = axialPlane(side % 3, at);
    findContacts(
      tree,
      0,
      crossSection(plane, box),
      plane,
      epsilon,
      collectConnections(connections, plane, fragments, tolerance),
    );
  });
  return connections.filter(isWide).map(({ back }) => back);
}

function largestFirst(fragments: Fragment[]): Fragment[] {
  return fragments
    .map((fragment) => ({ fragment, area: signedArea(fragment.winding, fragment.face.plane) }))
    .sort((a, b) => b.area - a.area)
    .map(({ fragment }) => fragment);
}

/** Renumbers the parts of a tree, and drops the planes that no longer part anything. */
export function relabel(tree: PlaneTree, label: (part: number) => number): PlaneTree {
  if (typeof tree === 'number') return label(tree);
  const back = relabel(tree.back, label);
  const front = relabel(tree.front, label);
  return back === front ? back : { plane: tree.plane, back, front };
}

/** Reports the pairs of parts, one from each tree, that meet at an opening on a plane, and where they do. */
export function findContacts(
  back: PlaneTree,
  front: PlaneTree,
  opening: Winding,
  on: Plane,
  epsilon: number,
  report: (back: number, front: number, contact: Winding) => void,
): void {
  const tree = typeof back === 'number' ? front : back;
  if (typeof tree === 'number') return report(back as number, tree, opening);
  measure(opening, tree.plane);
  let isBehind = heights[0] < -epsilon;
  let isInFront = heights[1] > epsilon;
  if (!isBehind && !isInFront) {
    // A hairline along a wall: rounding would let it join the wall's two sides.
    if (Math.abs(cosine(on, tree.plane)) < SHALLOW) return;
    isBehind = heights[0] <= 0;
    isInFront = heights[1] >= 0;
  }
  for (let side = -1; side <= 1; side += 2) {
    if (!(side < 0 ? isBehind : isInFront)) continue;
    const part = isBehind && isInFront ? clip(opening, tree.plane, side) : opening;
    if (part.length === 0) continue;
    const child = side < 0 ? tree.back : tree.front;
    if (tree === back) findContacts(child, front, part, on, epsilon, report);
    else findContacts(back, child, part, on, epsilon, report);
  }
}

/** Reports each pocket of a tile with the fragments within `reach` of it. A pocket may come up more than once. */
export function findSurfaces(
  tree: PlaneTree,
  fragments: Fragment[],
  reach: number,
  report: (pocket: number, fragments: Fragment[]) => void,
): void {
  if (fragments.length === 0) return;
  if (typeof tree === 'number') return report(tree, fragments);
  const [back, front] = splitFragments(fragments, tree.plane, reach, reach);
  findSurfaces(tree.back, back, reach, report);
  findSurfaces(tree.front, front, reach, report);
}
