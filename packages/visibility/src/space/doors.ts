import type { Connection, Margins } from './connections';
import type { Face, Fragment } from './fragment';
import { connectTiles, type Space } from './portals';
import type { Block } from './tiles';
import { emptyExtent, growExtent } from './winding';

/** The door of a face that is part of none. */
export const NO_DOOR = -1;

const isDoor = ({ face }: Fragment): boolean => face.door !== NO_DOOR;

/**
 * The same pockets with every door open. The space was cut with the doors shut, so that the two sides of one are two
 * cells. Here they gain the portals that the doors had closed, and a crack wherever a door parts a tile.
 */
export function openDoors(shut: Space, faces: Face[], margins: Margins): Space {
  const doorTiles = new Set<Block>();
  const cracks: Connection[] = [];
  for (const [tile, { first, end }] of shut.tiles) {
    const box = emptyExtent();
    for (const { winding } of tile.fragments.filter(isDoor)) growExtent(box, winding);
    if (box[0] > box[3]) continue;
    doorTiles.add(tile);
    const touching = Array.from({ length: end - first }, (_, i) => first + i).filter((pocket) =>
      shut.patches[pocket].some(isDoor),
    );
    const grown = box.map((side, i) => side + (i < 3 ? -2 : 2) * margins.tolerance);
    touching
      .slice(1)
      .forEach((front, i) => cracks.push({ back: touching[i], front, box: grown, area: 0, slits: null }));
  }

  const open = { ...shut, portals: [...shut.portals], cracks: [...shut.cracks, ...cracks] };
  const doorFaces = faces.filter(({ door, occludes }) => door !== NO_DOOR && occludes);
  for (const face of doorFaces) face.occludes = false;
  connectTiles(open, margins, (tile) => doorTiles.has(tile));
  for (const face of doorFaces) face.occludes = true;
  return open;
}

/** For each door, the cells that touch it. */
export function findDoorCells({ patches }: Space, cellOf: Int32Array, doorCount: number): number[][] {
  const cells = Array.from({ length: doorCount }, () => new Set<number>());
  patches.forEach((list, pocket) => list.filter(isDoor).forEach(({ face }) => cells[face.door].add(cellOf[pocket])));
  return cells.map((each) => [...each]);
}
