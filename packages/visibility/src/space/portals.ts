import { pyramidsThatHit } from '../flow/pyramids';
import { findOpenings } from './openings';
import { findContacts, findPockets, findSurfaces, type PlaneTree } from './pockets';
import { listTiles, type Block } from './tiles';
import { axialPlane, crossSection, emptyExtent, growExtent, type Extent } from './winding';

/** The pocket number of all that lies beyond the baked box. */
export const OUTSIDE = -1;

/** Where two pockets of neighbouring tiles meet. `back` is the lower along the axis. */
export interface Portal {
  axis: number;
  back: number;
  front: number;
  box: Extent;
}

/** Where a chunk's triangles touch a pocket. */
export interface Patch {
  chunk: number;
  box: Extent;
  /** A bit for each pyramid of directions from which they can be hit. */
  pyramids: number;
}

/** A level as pockets of connected space, and how they meet. */
export interface Space {
  root: Block;
  /** The pockets of each tile are numbered in a row, from `first` up to but not including `end`. */
  tiles: Map<Block, { tree: PlaneTree; first: number; end: number }>;
  /** By pocket. */
  patches: Patch[][];
  portals: Portal[];
}

/** Finds the pockets of every tile, the surfaces that touch them, and the portals between them. */
export function connectSpace(root: Block, tolerance: number, onProgress: (share: number) => void): Space {
  const space: Space = { root, tiles: new Map(), patches: [], portals: [] };
  const tiles = listTiles(root);
  tiles.forEach((tile, done) => {
    addTile(space, tile, tolerance);
    if (done % 1024 === 0) onProgress(done / tiles.length);
  });

  const connect = ({ cut }: Block): void => {
    if (!cut) return;
    addPortals(space, cut.back, cut.front, cut.axis, tolerance);
    connect(cut.back);
    connect(cut.front);
  };
  connect(root);
  for (let axis = 0; axis < 3; axis++) {
    const beyond: Block = { box: root.box, fragments: [], cut: null, isRegion: false };
    addPortals(space, beyond, root, axis, tolerance, root.box[axis]);
    addPortals(space, root, beyond, axis, tolerance);
  }
  return space;
}

function addTile(space: Space, tile: Block, tolerance: number): void {
  const first = space.patches.length;
  const tree = findPockets(tile, tolerance, () => space.patches.push([]) - 1);
  space.tiles.set(tile, { tree, first, end: space.patches.length });
  findSurfaces(tree, tile.fragments, tolerance / 2, (pocket, fragments) => {
    const patches = space.patches[pocket];
    for (const { face, winding, flush } of fragments) {
      let patch = patches.findLast(({ chunk }) => chunk === face.chunk);
      if (!patch) patches.push((patch = { chunk: face.chunk, box: emptyExtent(), pyramids: 0 }));
      growExtent(patch.box, winding);
      patch.pyramids |= pyramidsThatHit(face.plane, face.occludes && Math.abs(flush) === 1 ? flush : 0);
    }
  });
}

/** Walks down two blocks that meet across an axis, to each pair of tiles that share some of that face. */
function addPortals(space: Space, back: Block, front: Block, axis: number, tolerance: number, at?: number): void {
  const shared = back.box.map((side, i) => (i < 3 ? Math.max : Math.min)(side, front.box[i]));
  shared[axis] = shared[axis + 3] = at ?? back.box[axis + 3];
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  if (shared[u] >= shared[u + 3] || shared[v] >= shared[v + 3]) return;

  if (back.cut) {
    if (back.cut.axis !== axis) addPortals(space, back.cut.back, front, axis, tolerance, shared[axis]);
    addPortals(space, back.cut.front, front, axis, tolerance, shared[axis]);
  } else if (front.cut) {
    addPortals(space, back, front.cut.back, axis, tolerance, shared[axis]);
    if (front.cut.axis !== axis) addPortals(space, back, front.cut.front, axis, tolerance, shared[axis]);
  } else joinTiles(space, back, front, axis, shared, tolerance);
}

function joinTiles(space: Space, back: Block, front: Block, axis: number, shared: Extent, tolerance: number): void {
  const plane = axialPlane(axis, shared[axis]);
  let openings = [crossSection(plane, shared)];
  for (const tile of [back, front]) openings = findOpenings(openings, plane, tile.fragments, tolerance);

  const found: Portal[] = [];
  const backTree = space.tiles.get(back)?.tree ?? OUTSIDE;
  const frontTree = space.tiles.get(front)?.tree ?? OUTSIDE;
  for (const opening of openings) {
    findContacts(backTree, frontTree, opening, plane, tolerance, (a, b, contact) => {
      let portal = found.find((known) => known.back === a && known.front === b);
      if (!portal) found.push((portal = { axis, back: a, front: b, box: emptyExtent() }));
      growExtent(portal.box, contact);
    });
  }
  for (const portal of found) space.portals.push(portal);
}
