import type { Vec3Like } from '@engine/math';
import type { Fragment } from './fragment';
import { collectConnections, type Margins, type Connection } from './connections';
import { findOpenings } from './openings';
import { findContacts, findPockets, findSurfaces, relabel, type PlaneTree } from './pockets';
import { listTiles, type Block } from './tiles';
import { axialPlane, crossSection, type Extent } from './winding';

/** The pocket number of all that lies beyond the baked box. */
export const OUTSIDE = -1;

/** Where two pockets of neighbouring tiles meet. `back` is the lower along the axis. */
export interface Portal extends Connection {
  axis: number;
}

/** A level as pockets of connected space, and how they meet. */
export interface Space {
  root: Block;
  /** The pockets of each tile are numbered in a row, from `first` up to but not including `end`. */
  tiles: Map<Block, { tree: PlaneTree; first: number; end: number }>;
  /** For each pocket, the fragments that touch it. */
  patches: Fragment[][];
  portals: Portal[];
  /** Between pockets of one tile. */
  cracks: Connection[];
}

/** Finds the pockets of every tile, the surfaces that touch them, and the portals between them. */
export function connectSpace(root: Block, margins: Margins, onProgress: (share: number) => void): Space {
  const space: Space = { root, tiles: new Map(), patches: [], portals: [], cracks: [] };
  const tiles = listTiles(root);
  tiles.forEach((tile, done) => {
    addTile(space, tile, margins);
    if (done % 1024 === 0) onProgress(done / tiles.length);
  });

  connectTiles(space, margins, () => true);
  return space;
}

/** Adds the portals of the chosen tiles. */
export function connectTiles(space: Space, margins: Margins, isChosen: (tile: Block) => boolean): void {
  const { root } = space;
  const join: Join = (back, front, axis, shared) => {
    if (isChosen(back) || isChosen(front)) joinTiles(space, back, front, axis, shared, margins);
  };
  const connect = ({ cut }: Block): void => {
    if (!cut) return;
    pairTiles(cut.back, cut.front, cut.axis, join);
    connect(cut.back);
    connect(cut.front);
  };
  connect(root);
  for (let axis = 0; axis < 3; axis++) {
    const beyond: Block = { box: root.box, fragments: [], cut: null, isRegion: false };
    pairTiles(beyond, root, axis, join, root.box[axis]);
    pairTiles(root, beyond, axis, join);
  }
}

function addTile(space: Space, tile: Block, margins: Margins): void {
  const { tree: local, count, cracks } = findPockets(tile, margins);
  const first = space.patches.length;
  const tree = relabel(local, (pocket) => first + pocket);
  space.tiles.set(tile, { tree, first, end: first + count });
  for (let i = 0; i < count; i++) space.patches.push([]);
  for (const crack of cracks) space.cracks.push({ ...crack, back: first + crack.back, front: first + crack.front });
  // A face stops lines from up to epsilon away, so it must touch all the pockets that are as near.
  findSurfaces(tree, tile.fragments, 2 * margins.epsilon, (pocket, fragments) => {
    for (const fragment of fragments) space.patches[pocket].push(fragment);
  });
}

type Join = (back: Block, front: Block, axis: number, shared: Extent) => void;

/** Walks down two blocks that meet across an axis, to each pair of tiles that share some of that face. */
function pairTiles(back: Block, front: Block, axis: number, join: Join, at?: number): void {
  const shared = back.box.map((side, i) => (i < 3 ? Math.max : Math.min)(side, front.box[i]));
  shared[axis] = shared[axis + 3] = at ?? back.box[axis + 3];
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  if (shared[u] >= shared[u + 3] || shared[v] >= shared[v + 3]) return;

  if (back.cut) {
    if (back.cut.axis !== axis) pairTiles(back.cut.back, front, axis, join, shared[axis]);
    pairTiles(back.cut.front, front, axis, join, shared[axis]);
  } else if (front.cut) {
    pairTiles(back, front.cut.back, axis, join, shared[axis]);
    if (front.cut.axis !== axis) pairTiles(back, front.cut.front, axis, join, shared[axis]);
  } else join(back, front, axis, shared);
}

function joinTiles(space: Space, back: Block, front: Block, axis: number, shared: Extent, margins: Margins): void {
  const plane = axialPlane(axis, shared[axis]);
  const nearby = back.fragments.concat(front.fragments);
  const found: Connection[] = [];
  const collect = collectConnections(found, plane, nearby, margins.tolerance);
  const backTree = space.tiles.get(back)?.tree ?? OUTSIDE;
  const frontTree = space.tiles.get(front)?.tree ?? OUTSIDE;
  for (const opening of findOpenings(crossSection(plane, shared), plane, nearby, margins.epsilon)) {
    findContacts(backTree, frontTree, opening, plane, margins.epsilon, collect);
  }
  for (const { back, front, box, area, slits } of found) space.portals.push({ back, front, box, area, slits, axis });
}

/** The pocket that holds a point, or the nearest to one that is outside. */
export function pocketAt({ root, tiles }: Space, { x, y, z }: Vec3Like): number {
  let block = root;
  while (block.cut) block = [x, y, z][block.cut.axis] < block.cut.at ? block.cut.back : block.cut.front;
  let tree = tiles.get(block)?.tree ?? OUTSIDE;
  while (typeof tree !== 'number') {
    const [nx, ny, nz, offset] = tree.plane;
    tree = nx * x + ny * y + nz * z < offset ? tree.back : tree.front;
  }
  return tree;
}
