import { listPassages, type Graph } from '../flow/graph';
import { listTargets } from '../flow/targets';
import { findCells } from '../space/cells';
import { shutSeams } from '../space/cracks';
import type { Margins } from '../space/connections';
import type { Face } from '../space/fragment';
import { connectSpace } from '../space/portals';
import { cutGrid, cutRegions, cutToBox } from '../space/regions';
import { createRoot, listTiles, refine, tileRefinement, type Block } from '../space/tiles';
import type { Plane, Winding } from '../space/winding';
import type { CellTables, ChunkTables } from '../tables';
import { tabulateCells } from './cell-tables';
import { groupChunks } from './chunks';
import { checkMemory, mostCells } from './memory';
import type { Plan, PlannedMesh } from './plan';
import { sampleSight } from './sample-sight';

/** All of a bake but what the cells see. */
export interface Prepared {
  tables: CellTables & ChunkTables;
  graph: Graph;
  /** The cell of each row. */
  eyeCells: number[];
}

/** The stages that come before the flow: regions, tiles, chunks, pockets and portals, cells. */
export function prepare(plan: Plan, onProgress: (share: number) => void): Prepared {
  const { tolerance } = plan;
  const margins = { epsilon: plan.epsilon, tolerance };
  const meshes = plan.meshes.map((mesh) => ({ faces: listFaces(mesh), split: mesh.split }));
  const faces = meshes.flatMap((mesh) => mesh.faces);
  faces.forEach((face, index) => (face.index = index));
  const root = createRoot(faces, plan.box, margins);
  const regionCount = divide(root, plan, margins);
  checkMemory(plan, regionCount);
  onProgress(0.1);

  const tileBudget = Math.max(2 * Math.max(regionCount, regionBudget(plan)), plan.occluderCount / 6);
  refine(root, tileRefinement(tileBudget, Math.min(plan.finest, plan.cellSize ?? Infinity) / 7), margins);
  onProgress(0.25);

  const space = connectSpace(root, margins, (share) => onProgress(0.25 + 0.5 * share));
  shutSeams(space, faces, tolerance);
  onProgress(0.9);

  const cells = findCells(space, plan.grid !== undefined, 2 * plan.epsilon);
  checkMemory(plan, cells.count);
  const cellTables = tabulateCells(space, cells, plan.eyeBox);
  const passages = listPassages(space, cells);

  const eyeCells = [...cellTables.cellRows.keys()].filter((cell) => cellTables.cellRows[cell] >= 0);
  const sampled = sampleSight(space, cells, eyeCells, passages, faces.length);
  const chunks = groupChunks(meshes, sampled, plan.chunkTriangles);
  const chunkOf = new Int32Array(faces.length);
  chunks.chunkMeshes.forEach((mesh, chunk) => {
    const triangles = chunks.chunkTriangles.subarray(chunks.chunkStarts[chunk], chunks.chunkStarts[chunk + 1]);
    for (const triangle of triangles) chunkOf[meshes[mesh].faces[triangle].index] = chunk;
  });
  const targets = listTargets(space.patches, chunks.chunkMeshes.length, (face) => chunkOf[face]);
  return { tables: { ...chunks, ...cellTables }, graph: { ...passages, ...targets }, eyeCells };
}

/** The flow takes time in proportion to cells times tiles, so their number has a ceiling. */
function regionBudget({ occluderCount }: Plan): number {
  const scale = occluderCount / 42;
  return Math.min(5000, Math.max(400, scale * Math.sqrt(scale)));
}

/** Cuts the level into regions, and gives their number. */
function divide(root: Block, plan: Plan, margins: Margins): number {
  const eyeBlock = cutToBox(root, plan.eyeBox, margins);
  if (plan.grid) cutGrid(eyeBlock, plan.grid, margins);
  if (plan.cellSize !== undefined) cutRegions(eyeBlock, mostCells(plan), plan.cellSize, margins);
  // What those leave is only ever seen, never seen from.
  const made = listTiles(root).filter((block) => block.isRegion).length;
  return cutRegions(root, made + regionBudget(plan) / (made > 0 ? 4 : 1), plan.finest, margins);
}

function listFaces({ positions, indices, occludes }: PlannedMesh): Face[] {
  const faces: Face[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const corners: Winding = [];
    for (let corner = i; corner < i + 3; corner++) {
      const at = 3 * indices[corner];
      corners.push(positions[at], positions[at + 1], positions[at + 2]);
    }
    const plane = planeOf(corners);
    faces.push({ corners, plane: plane ?? [0, 0, 0, 0], occludes: occludes && plane !== null, index: 0 });
  }
  return faces;
}

function planeOf([x, y, z, bx, by, bz, cx, cy, cz]: Winding): Plane | null {
  const nx = (by - y) * (cz - z) - (bz - z) * (cy - y);
  const ny = (bz - z) * (cx - x) - (bx - x) * (cz - z);
  const nz = (bx - x) * (cy - y) - (by - y) * (cx - x);
  const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
  return length < 1e-12 ? null : [nx / length, ny / length, nz / length, (nx * x + ny * y + nz * z) / length];
}
