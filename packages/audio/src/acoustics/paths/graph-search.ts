// Searches the graph from a source toward the listener, by Lazy Theta* (Nash, Koenig and Tovey, 2010). That is A* in
// which a node may take its neighbour's parent for its own if it sees it, so that lengths are true at any angle and not
// only along the graph's edges.
//
// The search goes no further than the nodes that the listener sees. Each of those that it reaches lies in an opening, so
// one search, run on a little past its first answer, finds every opening that is nearly as near.
import type { AirGraph } from '../bake/air-graph';
import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';
import { NO_NODE } from './node-finder';
import { NodeHeap } from './node-heap';
import type { Route } from './route';

const SOURCE = -1;
/** What is known of a node: its parent is only hoped to be in sight, or is known to be, or the node is finished. */
const GUESSED = 0;
const CHECKED = 1;
const CLOSED = 2;
const STATES = 3;
/** What taking a node from the heap costs beside its rays, in the units of `TreeRay.work`. */
const NODE_WORK = 14;

export class GraphSearch {
  readonly graph: AirGraph;
  /** The search ends at routes longer than this. It may be lowered between calls of `next`. */
  maxLength = 0.5;
  /** The length of the route that `next` last found. */
  length = 0.5;
  /** It gives up once `TreeRay.work` has passed this. */
  lastWork = 0.5;
  /** What the distance still to go is multiplied by. Above 1 the search is much quicker, and its routes may be longer. */
  haste = 0.5;
  #obstacles: Obstacles;
  #heap: NodeHeap;
  #costs: Float32Array;
  #parents: Int32Array;
  /** `#base` plus its state, for each node that this search has reached. Any less is left over from an earlier search. */
  #states: Float64Array;
  #base = 0;
  #source = new Point();
  #listener = new Point();
  #here = new Point();
  #there = new Point();
  #anchor = new Point();

  constructor(obstacles: Obstacles, graph: AirGraph) {
    const size = graph.components.length;
    this.#obstacles = obstacles;
    this.graph = graph;
    this.#heap = new NodeHeap(size);
    this.#costs = new Float32Array(size);
    this.#parents = new Int32Array(size);
    this.#states = new Float64Array(size);
  }

  /** `source` must see `node`. */
  start(source: Point, node: number, listener: Point): void {
    this.#source.copy(source);
    this.#listener.copy(listener);
    this.#base += STATES;
    this.#heap.count = 0;
    this.#costs[node] = this.#position(node, this.#there).distanceTo(source);
    this.#queue(node, SOURCE, CHECKED);
  }

  /** Gives the next node that the listener sees, in order of the length of the route through it, or `NO_NODE`. */
  next(): number {
    const heap = this.#heap;
    const obstacles = this.#obstacles;
    const states = this.#states;
    while (
      heap.count > 0 &&
      heap.keys[heap.first] <= this.haste * this.maxLength &&
      obstacles.ray.work < this.lastWork
    ) {
      const node = heap.pop();
      const here = this.#position(node, this.#here);
      obstacles.ray.work += NODE_WORK;
      const length = this.#costs[node] + here.distanceTo(this.#listener);
      if (length > this.maxLength) continue;
      if (
        states[node] === this.#base + GUESSED &&
        obstacles.isBlocked(here, this.#position(this.#parents[node], this.#anchor))
      ) {
        this.#takeNeighbourAsParent(node);
        continue;
      }
      states[node] = this.#base + CLOSED;
      if (!obstacles.isBlocked(here, this.#listener)) {
        this.length = length;
        return node;
      }
      this.#expand(node);
    }
    return NO_NODE;
  }

  /** Writes the point before a node on its route from the source. */
  parentOf(node: number, out: Point): Point {
    return this.#position(this.#parents[node], out);
  }

  /** Adds to `route` the nodes from this one back to the source. */
  trace(node: number, route: Route): void {
    for (; node !== SOURCE; node = this.#parents[node]) route.add(this.#position(node, this.#here));
  }

  #position(node: number, out: Point): Point {
    return node === SOURCE ? out.copy(this.#source) : out.read(this.graph.positions, 3 * node);
  }

  /** The node's cost must be set. */
  #queue(node: number, parent: number, state: number): void {
    this.#parents[node] = parent;
    this.#states[node] = this.#base + state;
    this.#heap.keys[node] =
      this.#costs[node] + this.haste * this.#position(node, this.#there).distanceTo(this.#listener);
    this.#heap.place(node);
  }

  #expand(node: number): void {
    const { edgeStarts, neighbours } = this.graph;
    const costs = this.#costs;
    const states = this.#states;
    const parent = this.#parents[node];
    const anchor = this.#position(parent, this.#anchor);
    const anchorCost = parent === SOURCE ? 0 : costs[parent];
    for (let edge = edgeStarts[node]; edge < edgeStarts[node + 1]; edge++) {
      const other = neighbours[edge];
      if (states[other] === this.#base + CLOSED) continue;
      const cost = anchorCost + this.#position(other, this.#there).distanceTo(anchor);
      if (states[other] >= this.#base && cost >= costs[other] - 1e-3) continue;
      costs[other] = cost;
      this.#queue(other, parent, GUESSED);
    }
  }

  #takeNeighbourAsParent(node: number): void {
    const { edgeStarts, neighbours } = this.graph;
    const obstacles = this.#obstacles;
    const here = this.#here;
    let best = NO_NODE;
    let least = Infinity;
    for (let edge = edgeStarts[node]; edge < edgeStarts[node + 1]; edge++) {
      const other = neighbours[edge];
      if (this.#states[other] !== this.#base + CLOSED) continue;
      const cost = this.#costs[other] + this.#position(other, this.#there).distanceTo(here);
      if (cost >= least || obstacles.hitsAnyOf(obstacles.solid, here, this.#there)) continue;
      best = other;
      least = cost;
    }
    this.#states[node] = 0;
    this.#costs[node] = least;
    if (best !== NO_NODE) this.#queue(node, best, CHECKED);
  }
}
