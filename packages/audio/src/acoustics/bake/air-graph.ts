import type { Point } from '../rays/point';
import { countUpTo, type BlockGrid } from './block-grid';

/** Points in the air of a level, a few metres apart, with an edge wherever sound passes from one to the next. */
export interface AirGraph {
  grid: BlockGrid;
  /** x, y and z of each node. */
  positions: Float32Array;
  /** The neighbours of node n are `neighbours[edgeStarts[n]]` up to `neighbours[edgeStarts[n + 1]]`. */
  edgeStarts: Uint32Array;
  neighbours: Uint32Array;
  /** The nodes of block b are those from `blockStarts[b]` up to `blockStarts[b + 1]`. */
  blockStarts: Uint32Array;
  /** Two nodes have the same number here if any path joins them. */
  components: Uint32Array;
}

/** Which block along one axis holds a coordinate, or is nearest to it. */
export function blockAlong(edges: Float64Array, coordinate: number): number {
  return countUpTo(edges, coordinate, 1, edges.length - 1) - 1;
}

export function blockAt(grid: BlockGrid, point: Point): number {
  const row = blockAlong(grid[1], point.y) + (grid[1].length - 1) * blockAlong(grid[2], point.z);
  return blockAlong(grid[0], point.x) + (grid[0].length - 1) * row;
}
