import { listPassages, type Graph } from '../flow/graph';
import { listTargets } from '../flow/targets';
import { findCells } from '../space/cells';
import { shutSeams } from '../space/cracks';
import type { Margins } from '../space/connections';
import { findDoorCells, openDoors } from '../space/doors';
import { connectSpace, type Space } from '../space/portals';
import { cutGrid, cutRegions, cutToBox } from '../space/regions';
import { createRoot, listTiles, refine, tileRefinement, type Block } from '../space/tiles';
import type { CellTables, ChunkTables, DoorTables } from '../tables';
import { tabulateCells } from './cell-tables';
import { groupChunks } from './chunks';
import { listFaces, type Group, type MeshFaces } from './faces';
import { checkMemory, mostCells } from './memory';
import type { Plan } from './plan';
import { sampleSight } from './sample-sight';

/** All of a bake but what the cells see. */
export interface Prepared {
  tables: CellTables & ChunkTables & DoorTables;
  /** With every door open; and then, if there are any, with every door shut. */
  graphs: Graph[];
  /** By cell, chunks that it sees whatever the flow finds. */
  chunksAround: Map<number, Set<number>>;
  /** The cell of each row. */
  eyeCells: number[];
}

/** The stages that come before the flow: regions, tiles, chunks, pockets and portals, cells. */
export function prepare(plan: Plan, onProgress: (share: number) => void): Prepared {
  const { tolerance } = plan;
  const margins = { epsilon: plan.epsilon, tolerance };
  const meshes = listFaces(plan);
  const faces = meshes.flatMap((mesh) => mesh.faces.concat(mesh.groups.flatMap(({ sides }) => sides)));
  const occluderCount = faces.filter(({ occludes }) => occludes).length;
  faces.forEach((face, index) => (face.index = index));
  const root = createRoot(faces, plan.box, margins);
  const regionCount = divide(root, plan, regionBudget(occluderCount), margins);
  checkMemory(plan, regionCount);
  onProgress(0.1);

  const tileBudget = Math.max(2 * Math.max(regionCount, regionBudget(occluderCount)), occluderCount / 6);
  refine(root, tileRefinement(tileBudget, Math.min(plan.finest, plan.cellSize ?? Infinity) / 7), margins);
  onProgress(0.25);

  const space = connectSpace(root, margins, (share) => onProgress(0.25 + 0.5 * share));
  shutSeams(space, faces, tolerance);
  onProgress(0.9);

  const cells = findCells(space, plan.grid !== undefined, 2 * plan.epsilon);
  checkMemory(plan, cells.count);
  const cellTables = tabulateCells(space, cells, plan.eyeBox);
  const hasDoors = plan.doors.length > 0;
  const passages = listPassages(hasDoors ? openDoors(space, faces, margins) : space, cells);

  const eyeCells = [...cellTables.cellRows.keys()].filter((cell) => cellTables.cellRows[cell] >= 0);
  const sampled = sampleSight(space, cells, eyeCells, passages, faces.length);
  const chunkOf = new Int32Array(faces.length);
  const chunks = groupChunks(meshes, sampled, plan.chunkTriangles, chunkOf);
  const targets = listTargets(space.patches, chunks.chunkMeshes.length, (face) => chunkOf[face]);
  return {
    tables: { ...chunks, ...cellTables, ...(hasDoors && tabulateDoors(plan, space, cells.cellOf)) },
    graphs: [passages, ...(hasDoors ? [listPassages(space, cells)] : [])].map((each) => ({ ...each, ...targets })),
    eyeCells,
    chunksAround: listGroupsAround(space, meshes, cells.cellOf, chunkOf),
  };
}

/** The flow takes time in proportion to cells times tiles, so their number has a ceiling. */
function regionBudget(occluderCount: number): number {
  const scale = occluderCount / 42;
  return Math.min(5000, Math.max(400, scale * Math.sqrt(scale)));
}

/** Cuts the level into regions, and gives their number. */
function divide(root: Block, plan: Plan, budget: number, margins: Margins): number {
  const eyeBlock = cutToBox(root, plan.eyeBox, margins);
  if (plan.grid) cutGrid(eyeBlock, plan.grid, margins);
  if (plan.cellSize !== undefined) cutRegions(eyeBlock, mostCells(plan), plan.cellSize, margins);
  // What those leave is only ever seen, never seen from.
  const made = listTiles(root).filter((block) => block.isRegion).length;
  return cutRegions(root, made + budget / (made > 0 ? 4 : 1), plan.finest, margins);
}

/**
 * A line that starts inside a group's box may hit its triangles before its sides. So each cell that reaches into the
 * box is taken to see the group's chunk.
 */
function listGroupsAround(
  space: Space,
  meshes: MeshFaces[],
  cellOf: Int32Array,
  chunkOf: Int32Array,
): Map<number, Set<number>> {
  const chunksByCell = new Map<number, Set<number>>();
  const add = (block: Block, group: Group): void => {
    const { cut } = block;
    if (cut && group.box[cut.axis] <= cut.at) add(cut.back, group);
    if (cut && group.box[cut.axis + 3] >= cut.at) add(cut.front, group);
    const { first = 0, end = 0 } = space.tiles.get(block) ?? {};
    for (const cell of cellOf.subarray(first, end)) {
      chunksByCell.set(cell, (chunksByCell.get(cell) ?? new Set()).add(chunkOf[group.sides[0].index]));
    }
  };
  for (const { groups } of meshes) for (const group of groups) add(space.root, group);
  return chunksByCell;
}

function tabulateDoors({ doors, meshes }: Plan, space: Space, cellOf: Int32Array): DoorTables {
  const cells = findDoorCells(space, cellOf, doors.length);
  let total = 0;
  return {
    doorStarts: Uint32Array.from([0, ...cells.map(({ length }) => (total += length))]),
    doorCells: Uint32Array.from(cells.flat()),
    meshDoors: Int32Array.from(meshes, ({ door }) => doors.indexOf(door as string)),
  };
}
