import { buildTriangleTree, type TriangleTree } from '../rays/triangle-tree';
import type { AirGraph } from './air-graph';
import { planGrid } from './block-grid';
import { buildGraph } from './build-graph';
import { buildLattice } from './lattice';

export interface BakeInput {
  /** Nine numbers for each triangle, in metres. */
  corners: Float32Array;
  /** The number of each triangle's material. */
  materials: Uint16Array;
  resolution: number;
}

/** All that is worked out ahead of play. It is plain data, and crosses from the worker as it is. */
export interface BakedLevel {
  tree: TriangleTree;
  graph: AirGraph;
  /** The spacing that the lattice had near walls. */
  resolution: number;
}

export function bakeLevel(input: BakeInput, onProgress: (share: number) => void): BakedLevel {
  const tree = buildTriangleTree(input.corners, input.materials);
  onProgress(0.2);
  const { grid, resolution } = planGrid(input.corners, tree.bounds, input.resolution);
  const lattice = buildLattice(input.corners, grid);
  const graph = buildGraph(tree, grid, lattice, (share) => onProgress(0.35 + 0.6 * share));
  onProgress(1);
  return { tree, graph, resolution };
}
