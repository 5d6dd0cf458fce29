import { buildGraph, type Graph } from '../flow/graph';
import { findCells } from '../space/cells';
import type { Face } from '../space/fragment';
import { connectSpace } from '../space/portals';
import { cutGrid, cutRegions, cutToBox } from '../space/regions';
import { createRoot, refine, tileRefinement, type Block } from '../space/tiles';
import type { Plane, Winding } from '../space/winding';
import type { CellTables, ChunkTables } from '../tables';
import { tabulateCells } from './cell-tables';
import { groupChunks } from './chunks';
import { checkMemory } from './memory';
import type { Plan, PlannedMesh } from './plan';

/** All of a bake but what the cells see. */
export interface Prepared {
  tables: CellTables & ChunkTables;
  graph: Graph;
}
const G = globalThis as any;

/** The stages that come before the flow: regions, tiles, chunks, pockets and portals, cells. */
export function prepare(plan: Plan, onProgress: (share: number) => void): Prepared {
  const { tolerance } = plan;
  const snap = tolerance / 2;
  const meshes = plan.meshes.map((mesh) => ({ faces: listFaces(mesh), split: mesh.split }));
  const root = createRoot(
    meshes.flatMap(({ faces }) => faces),
    plan.box,
    snap,
  );
  const regionCount = divide(root, plan, snap);
  checkMemory(plan, regionCount);
  onProgress(0.1);

  const tileBudget = (G.TILES ?? 3) * Math.max(regionCount, regionBudget(plan));
  refine(root, tileRefinement(tileBudget, G.SMALLTILE ?? 0.4), snap);
  const chunks = groupChunks(meshes, root, plan.chunkTriangles, 4 * tolerance);
  onProgress(0.25);

  const space = connectSpace(root, tolerance, (share) => onProgress(0.25 + 0.5 * share));
  onProgress(0.9);
  G.SPACE = space;
  const cells = findCells(space, plan.grid !== undefined, 2 * tolerance);
  checkMemory(plan, cells.count);
  return {
    tables: { ...chunks, ...tabulateCells(space, cells, plan.eyeBox) },
    graph: buildGraph(space, cells, chunks.chunkMeshes.length),
  };
}

function regionBudget({ triangleCount }: Plan): number {
  return Math.min(6000, (G.REGIONS ?? 10) * Math.sqrt(triangleCount) + 64);
}

function divide(root: Block, plan: Plan, snap: number): number {
  const eyeBlock = cutToBox(root, plan.eyeBox, snap);
  if (plan.grid) cutGrid(eyeBlock, plan.grid, snap);
  if (plan.cellSize !== undefined) return cutRegions(root, 1e5, plan.cellSize, snap);
  return cutRegions(root, regionBudget(plan), G.SMALL ?? 2, snap);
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
    faces.push({ corners, plane: plane ?? [0, 0, 0, 0], occludes: occludes && plane !== null, chunk: 0 });
  }
  return faces;
}

function planeOf([x, y, z, bx, by, bz, cx, cy, cz]: Winding): Plane | null {
  const nx = (by - y) * (cz - z) - (bz - z) * (cy - y);
  const ny = (bz - z) * (cx - x) - (bx - x) * (cz - z);
  const nz = (bx - x) * (cy - y) - (by - y) * (cx - x);
  const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
  return length < 1e-12 ? null : [nx / length, ny / length, nz / length, -(nx * x + ny * y + nz * z) / length];
}
