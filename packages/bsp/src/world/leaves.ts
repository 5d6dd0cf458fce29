// Bodies are linked into leaves of the level's tree, taken only as deep as their crowding needs. Linking into its true
// leaves would put a crate beside a carved wall in hundreds, and every body of an open field in one. So a leaf is split
// when it fills: by the level's own plane while that parts its bodies, and after that by a plane through their middle.
import { MAX_COORDINATE } from '../arguments';
import { LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { LeafWalk, type Reach } from '../query/leaf-walk';
import type { Vector } from '../vector';
import type { LinkedBody } from './body';
import { findLevelCut, findMiddleCut } from './cuts';

const CROWDED = 12;
/** The spare room on each side of a body, as a share of its size. */
const SPARE = 0.5;
const EVERYWHERE = Float32Array.from([-1, -1, -1, 1, 1, 1], (side) => side * 4 * MAX_COORDINATE);

class Leaf {
  /** The first `count` are linked. The array never shrinks, so that linking allocates nothing. */
  readonly bodies: (LinkedBody | undefined)[] = [];
  /** A copy of each one's room, so that a search need not visit a body to pass it by. */
  rooms = new Float64Array(6 * CROWDED);
  count = 0;
  splitAt = CROWDED;

  /** `levelNode` is the node of the level's tree at which to go on looking for planes, or -1. */
  constructor(
    readonly depth: number,
    readonly levelNode: number,
  ) {}

  add(body: LinkedBody): void {
    if (this.rooms.length === this.count * 6) {
      const rooms = new Float64Array(this.count * 12);
      rooms.set(this.rooms);
      this.rooms = rooms;
    }
    for (let i = 0; i < 6; i++) this.rooms[this.count * 6 + i] = body.room[i];
    this.bodies[this.count++] = body;
  }

  remove(body: LinkedBody): void {
    const { bodies, rooms } = this;
    const index = bodies.indexOf(body);
    const last = --this.count;
    for (let i = 0; i < 6; i++) rooms[index * 6 + i] = rooms[last * 6 + i];
    bodies[index] = bodies[last];
    bodies[last] = undefined;
  }
}

export class Leaves {
  /** In the layout of the level's tree, so that the same walk serves both. */
  nodes = new Int32Array(64);
  planes = new Float32Array(this.nodes.buffer);
  readonly box = EVERYWHERE;
  /** By node, halved. */
  private leaves: (Leaf | undefined)[] = [];
  private readonly walk = new LeafWalk();
  private search = 0;
  private leaf: Leaf | undefined = undefined;
  private next = 0;

  constructor(private readonly level: Tree) {
    this.reset([]);
  }

  get nodeCount(): number {
    return this.leaves.length;
  }

  /** Starts again from one leaf, to be rid of the splits that crowds have left behind. */
  reset(bodies: readonly LinkedBody[]): void {
    this.nodes[0] = LEAF;
    this.leaves = [new Leaf(0, 0)];
    for (const body of bodies) this.insert(0, body);
  }

  link(body: LinkedBody): void {
    const { centre, extent, room } = body;
    const spare = (SPARE * (extent.x + extent.y + extent.z)) / 3 + 1e-3;
    room[0] = centre.x - extent.x - spare;
    room[1] = centre.y - extent.y - spare;
    room[2] = centre.z - extent.z - spare;
    room[3] = centre.x + extent.x + spare;
    room[4] = centre.y + extent.y + spare;
    room[5] = centre.z + extent.z + spare;
    this.insert(0, body);
  }

  unlink(body: LinkedBody, node = 0): void {
    const axis = this.nodes[node] & 3;
    if (axis !== LEAF) {
      if (body.room[axis] < this.planes[node + 1]) this.unlink(body, this.nodes[node] >> 2);
      if (body.room[axis + 3] >= this.planes[node + 1]) this.unlink(body, (this.nodes[node] >> 2) + 2);
      return;
    }
    (this.leaves[node >> 1] as Leaf).remove(body);
  }

  /** Follows a body that has moved. */
  update(body: LinkedBody): void {
    body.updateBox();
    const { centre, extent, room } = body;
    const fitsLow = centre.x - extent.x >= room[0] && centre.y - extent.y >= room[1] && centre.z - extent.z >= room[2];
    if (fitsLow && centre.x + extent.x <= room[3] && centre.y + extent.y <= room[4] && centre.z + extent.z <= room[5])
      return;
    this.unlink(body);
    this.link(body);
  }

  /** Starts a search along the path of a box. Nothing may be linked or unlinked until it ends. */
  begin(centre: Vector, halfSize: Vector, direction: Vector, reach: Reach): void {
    this.walk.begin(this, centre, halfSize, direction, reach);
    this.search++;
    this.leaf = undefined;
  }

  /** The next body whose box the search meets. */
  nextBody(): LinkedBody | undefined {
    for (;;) {
      while (this.leaf && this.next < this.leaf.count) {
        const index = this.next++;
        if (!this.walk.mayMeetBox(this.leaf.rooms, index * 6)) continue;
        const body = this.leaf.bodies[index] as LinkedBody;
        if (body.search === this.search) continue;
        body.search = this.search;
        return body;
      }
      const node = this.walk.nextLeaf(this);
      if (node < 0) return undefined;
      this.leaf = this.leaves[node >> 1];
      this.next = 0;
    }
  }

  private insert(node: number, body: LinkedBody): void {
    const axis = this.nodes[node] & 3;
    if (axis !== LEAF) {
      if (body.room[axis] < this.planes[node + 1]) this.insert(this.nodes[node] >> 2, body);
      if (body.room[axis + 3] >= this.planes[node + 1]) this.insert((this.nodes[node] >> 2) + 2, body);
      return;
    }
    const leaf = this.leaves[node >> 1] as Leaf;
    leaf.add(body);
    if (leaf.count >= leaf.splitAt && leaf.depth < MAX_DEPTH) this.split(node, leaf);
  }

  private split(node: number, leaf: Leaf): void {
    const bodies = leaf.bodies.slice(0, leaf.count) as LinkedBody[];
    const cut = findLevelCut(this.level, leaf.levelNode, bodies) ?? findMiddleCut(bodies);
    if (!cut) {
      leaf.splitAt *= 2;
      return;
    }
    const child = this.leaves.length * 2;
    if (child + 4 > this.nodes.length) {
      const nodes = new Int32Array(child * 2 + 4);
      nodes.set(this.nodes);
      this.nodes = nodes;
      this.planes = new Float32Array(nodes.buffer);
    }
    this.leaves[node >> 1] = undefined;
    for (const side of [0, 2]) this.leaves.push(new Leaf(leaf.depth + 1, cut.lowChild < 0 ? -1 : cut.lowChild + side));
    this.nodes[child] = this.nodes[child + 2] = LEAF;
    this.nodes[node] = (child << 2) | cut.axis;
    this.planes[node + 1] = cut.plane;
    for (const body of bodies) this.insert(node, body);
  }
}
