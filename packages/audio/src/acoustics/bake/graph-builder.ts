import { Point } from '../rays/point';
import { ANY, TreeRay } from '../rays/tree-ray';
import type { TriangleTree } from '../rays/triangle-tree';
import { blockAt, type AirGraph } from './air-graph';
import type { BlockGrid } from './block-grid';

/** Contacts nearer than this many metres to a known way between two regions are taken to be that way. */
const SAME_OPENING = 1;
/** Two regions that no straight lines join are still linked, unless this few edges already lead from one to the other. */
const SHORT_DETOUR = 3;
/** A tunnel has walls within this many metres on two sides, and air for as far along one of `AXES`. */
const TUNNEL = 1.1;
const AXES = /* @__PURE__ */ [0, 1, 2, 3]
  .map((turn) => new Point().set(Math.cos((turn * Math.PI) / 4), 0, Math.sin((turn * Math.PI) / 4)))
  .concat(new Point().set(0, 1, 0));
/** How many of the nearest nodes a tunnel's mouth tries to see. */
const MOST_LOOKED_AT = 6;

/** Gathers nodes, joins those whose regions touch, and packs the result. */
export class GraphBuilder {
  #tree: TriangleTree;
  #ray = new TreeRay();
  #points: Point[] = [];
  #neighbours: number[][] = [];
  /** Whether each node is worth keeping where it leads nowhere. */
  #isLarge: boolean[] = [];
  #unproven: { a: number; b: number; contact: Point }[] = [];
  #near = new Point();
  #far = new Point();

  constructor(tree: TriangleTree) {
    this.#tree = tree;
  }

  addNode(point: Point, isLarge: boolean): number {
    this.#points.push(new Point().copy(point));
    this.#isLarge.push(isLarge);
    return this.#neighbours.push([]) - 1;
  }

  addEdge(a: number, b: number): void {
    this.#neighbours[a].push(b);
    this.#neighbours[b].push(a);
  }

  /** Adds an edge if the two nodes see each other. */
  joinDirectly(a: number, b: number): boolean {
    if (!this.#sees(this.#points[a], this.#points[b])) return false;
    this.addEdge(a, b);
    return true;
  }

  /**
   * Joins two nodes through each group of contacts that is another opening, as a window beside a door is.
   * @param isJoined - Whether they have a direct edge.
   */
  joinThrough(a: number, b: number, groups: Point[][], isJoined: boolean): void {
    const from = this.#points[a];
    const to = this.#points[b];
    const ways = isJoined ? [new Point().lerp(from, to, 0.5)] : [];
    const detour = ([contact]: Point[]): number => from.distanceTo(contact) + contact.distanceTo(to);
    for (const group of groups.sort((p, q) => detour(p) - detour(q))) {
      if (ways.some((way) => this.#isSameOpening(from, to, way, group[0]))) continue;
      const contact = group.find((each) => this.#sees(each, from) && this.#sees(each, to));
      if (!contact) this.#unproven.push({ a, b, contact: group[0] });
      if (!contact) continue;
      ways.push(contact);
      this.#addBetween(a, b, contact);
    }
  }

  finish(grid: BlockGrid): AirGraph {
    const visited = new Int32Array(this.#points.length + 3 * this.#unproven.length).fill(-1);
    for (const { a, b, contact } of this.#unproven) this.#joinThroughTunnel(a, b, contact);
    this.#unproven.forEach(({ a, b, contact }, visit) => {
      if (!this.#isNear(a, b, visited, visit)) this.#addBetween(a, b, contact);
    });
    const kept = this.#withoutDeadEnds();
    const blocks = this.#points.map((point) => blockAt(grid, point));
    kept.sort((a, b) => blocks[a] - blocks[b]);
    const numbers = new Int32Array(blocks.length);
    kept.forEach((node, number) => (numbers[node] = number));

    const positions = new Float32Array(3 * kept.length);
    const edgeStarts = new Uint32Array(kept.length + 1);
    const neighbours = new Uint32Array(kept.reduce((sum, node) => sum + this.#neighbours[node].length, 0));
    const blockStarts = new Uint32Array(grid.reduce((count, edges) => count * (edges.length - 1), 1) + 1);
    let edge = 0;
    kept.forEach((node, number) => {
      const { x, y, z } = this.#points[node];
      positions.set([x, y, z], 3 * number);
      for (const other of this.#neighbours[node]) neighbours[edge++] = numbers[other];
      edgeStarts[number + 1] = edge;
      blockStarts[blocks[node] + 1]++;
    });
    for (let block = 1; block < blockStarts.length; block++) blockStarts[block] += blockStarts[block - 1];
    return { grid, positions, edgeStarts, neighbours, blockStarts, components: findComponents(edgeStarts, neighbours) };
  }

  #sees(from: Point, to: Point): boolean {
    return !this.#ray.cast(this.#tree, from, to, ANY);
  }

  #addBetween(a: number, b: number, contact: Point): void {
    const node = this.addNode(contact, false);
    this.addEdge(a, node);
    this.addEdge(node, b);
  }

  /** The rays run from before one way to after the other, so that they cross a wall that has both in its plane. */
  #isSameOpening(from: Point, to: Point, way: Point, contact: Point): boolean {
    if (way.distanceTo(contact) < SAME_OPENING) return true;
    return (
      this.#sees(this.#near.lerp(way, from, 0.5), this.#far.lerp(contact, to, 0.5)) &&
      this.#sees(this.#near.lerp(contact, from, 0.5), this.#far.lerp(way, to, 0.5)) &&
      this.#sees(way, contact)
    );
  }

  /** Where a contact lies in a short tunnel, as a doorway in a thick wall is, this puts a node before each mouth. */
  #joinThroughTunnel(a: number, b: number, contact: Point): void {
    const before = this.#near;
    const after = this.#far;
    const along = (direction: Point): void => {
      before.copy(contact).addScaled(direction, -TUNNEL);
      after.copy(contact).addScaled(direction, TUNNEL);
    };
    const isTunnel = (axis: Point, index: number): boolean => {
      along(axis.y === 0 ? AXES[(index + 2) % 4] : AXES[0]);
      if (this.#sees(contact, before) || this.#sees(contact, after)) return false;
      along(axis);
      return this.#sees(before, after);
    };
    if (!AXES.some(isTunnel)) return;
    const nodes = [...new Set([a, b, ...this.#neighbours[a], ...this.#neighbours[b]])];
    const [first, last] = [before, after].map((mouth) =>
      nodes
        .sort((p, q) => this.#points[p].distanceTo(mouth) - this.#points[q].distanceTo(mouth))
        .slice(0, MOST_LOOKED_AT)
        .find((node) => this.#sees(mouth, this.#points[node])),
    );
    if (first === undefined || last === undefined || first === last || this.#neighbours[first].includes(last)) return;
    if (this.joinDirectly(first, last)) return;
    const mouth = this.addNode(before, false);
    this.addEdge(first, mouth);
    this.#addBetween(mouth, last, after);
  }

  #isNear(a: number, b: number, visited: Int32Array, visit: number): boolean {
    let ring = [a];
    for (let edges = 0; edges < SHORT_DETOUR; edges++) {
      const next: number[] = [];
      for (const node of ring) {
        for (const other of this.#neighbours[node]) {
          if (other === b) return true;
          if (visited[other] !== visit) next.push(other);
          visited[other] = visit;
        }
      }
      ring = next;
    }
    return false;
  }

  #withoutDeadEnds(): number[] {
    const neighbours = this.#neighbours;
    const isDropped = new Uint8Array(neighbours.length);
    for (let first = 0; first < neighbours.length; first++) {
      for (let node = first; !isDropped[node] && !this.#isLarge[node] && neighbours[node].length < 2;) {
        isDropped[node] = 1;
        const [other] = neighbours[node];
        if (other === undefined) break;
        neighbours[other].splice(neighbours[other].indexOf(node), 1);
        node = other;
      }
    }
    return [...neighbours.keys()].filter((node) => !isDropped[node]);
  }
}

function findComponents(edgeStarts: Uint32Array, neighbours: Uint32Array): Uint32Array {
  const components = new Uint32Array(edgeStarts.length - 1);
  for (let first = 0; first < components.length; first++) {
    if (components[first]) continue;
    components[first] = first + 1;
    for (const stack = [first]; stack.length > 0;) {
      const node = stack.pop() as number;
      for (let edge = edgeStarts[node]; edge < edgeStarts[node + 1]; edge++) {
        if (!components[neighbours[edge]]) stack.push(neighbours[edge]);
        components[neighbours[edge]] = first + 1;
      }
    }
  }
  return components;
}
