import { blockAlong, type AirGraph } from '../bake/air-graph';
import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';
import { NEAREST } from '../rays/tree-ray';

export const NO_NODE = -1;
/** How many of the nearest nodes are tried from a point, and then from each place that a nook opens on. */
const TRIES = 16;
const TRIES_FROM_PROBE = 5;
const PROBE_METRES = 3;
const PROBES = 14;

/** Finds the node by which a point joins the graph: the nearest that it sees. */
export class NodeFinder {
  #obstacles: Obstacles;
  #nodes = new Int32Array(TRIES);
  #distances = new Float64Array(TRIES);
  #node = new Point();
  #end = new Point();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Writes to `entry` the place that sees the node. That is `point` itself, unless it is in a nook that sees none. */
  find(graph: AirGraph, point: Point, entry: Point): number {
    let node = this.#nearestSeen(graph, entry.copy(point), 0, 3);
    if (node === NO_NODE) node = this.#nearestSeen(graph, point, 1, TRIES);
    for (let probe = 0; node === NO_NODE && probe < PROBES; probe++) {
      const y = 1 - (2 * probe + 1) / PROBES;
      const radius = Math.sqrt(1 - y * y);
      const end = this.#end.set(radius * Math.cos(2.4 * probe), y, radius * Math.sin(2.4 * probe));
      end.scale(PROBE_METRES).addScaled(point, 1);
      const isHit = this.#obstacles.castAtLevel(point, end, NEAREST);
      entry.lerp(point, end, isHit ? 0.8 * this.#obstacles.ray.fraction : 1);
      if (this.#obstacles.isBlocked(point, entry)) continue;
      node = this.#nearestSeen(graph, entry, 1, TRIES_FROM_PROBE);
    }
    return node;
  }

  /** Looks in the point's block, and in those up to `reach` blocks from it. */
  #nearestSeen(graph: AirGraph, point: Point, reach: number, tries: number): number {
    const { grid, blockStarts, positions } = graph;
    const nodes = this.#nodes;
    const distances = this.#distances;
    const columns = grid[0].length - 1;
    const rows = grid[1].length - 1;
    const x = blockAlong(grid[0], point.x);
    const y = blockAlong(grid[1], point.y);
    const z = blockAlong(grid[2], point.z);
    let count = 0;
    for (let k = Math.max(0, z - reach); k <= Math.min(grid[2].length - 2, z + reach); k++) {
      for (let j = Math.max(0, y - reach); j <= Math.min(rows - 1, y + reach); j++) {
        const row = columns * (j + rows * k);
        const first = blockStarts[row + Math.max(0, x - reach)];
        const end = blockStarts[row + Math.min(columns, x + reach + 1)];
        this.#obstacles.ray.work += (end - first) / 2;
        for (let node = first; node < end; node++) {
          const distance = this.#node.read(positions, 3 * node).distanceTo(point);
          if (count === tries && distance >= distances[count - 1]) continue;
          let place = count < tries ? count++ : count - 1;
          for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            nodes[place] = nodes[place - 1];
          }
          distances[place] = distance;
          nodes[place] = node;
        }
      }
    }
    for (let i = 0; i < count; i++) {
      if (!this.#obstacles.isBlocked(point, this.#node.read(positions, 3 * nodes[i]))) return nodes[i];
    }
    return NO_NODE;
  }
}
