import { STEP_X, STEP_Z } from '../grid/directions';
import { IndexMap } from '../grid/index-map';
import { FALL_HEIGHT, FLOOR, NEXT, NOBODY, OWNER, SKY, TOP, UNIT } from '../grid/layout';
import { ceilingOf, pocketAt } from '../grid/pockets';
import type { SpanGrid } from '../grid/span-grid';

/** How the body that displaced the sand was moving. */
export interface Push {
  owner: number;
  /** The level part of its unit direction. */
  x: number;
  z: number;
}

const UNSEEN = -2;
const QUEUED = -1;

/** Sand that needs a place. It lay in this column between `low` and `high`. */
export class Load {
  x = 0;
  z = 0;
  pocket = 0;
  amount = 0;
  low = 0;
  high = 0;
}

/** A pocket that the search has reached. */
class Node extends Load {
  /** Cells from the nearest load. */
  depth = 0;
  /** 0 in the full region, 1 on its contour, and counting up over the rim. */
  ring = 0;
  /** Cells to the contour. */
  distance = 0;
  /** Its place in the order of distance; UNSEEN or QUEUED until it has one. */
  rank = UNSEEN;
  /** The length of contour that it stands for: more on a diagonal, where sand reaches it from two sides. */
  frontage = 1;
  firstEdge = 0;
  endEdge = 0;
  firstIncoming = -1;
}

const STILL: Push = { owner: NOBODY, x: 0, z: 0 };
/** The first search goes no further than this from the loads, which spares it the whole underside of a buried slab. */
const NEAR = 6;
const WIDEST_RIM = 6;
const MOST_EVENING = 16;

/**
 * Finds a place for displaced sand. From the loads it searches through full pockets to the contour, where there is
 * room. Each pocket then hands its load to those nearer the contour, furthest first, and the contour spreads it into a
 * rim. What meets a ceiling goes round again, until all is laid or no room is left to reach.
 */
export class Router {
  /** The first `count` are waiting, or, after a failed `route`, stuck. */
  readonly loads: Load[] = [];
  count = 0;

  private readonly nodes: Node[] = [];
  private nodeCount = 0;
  private readonly nodeOfPocket = new IndexMap();
  private readonly edgeFrom: number[] = [];
  private readonly edgeTo: number[] = [];
  private readonly edgeDirection: number[] = [];
  private readonly nextIncoming: number[] = [];
  private readonly order: number[] = [];
  private readonly pairs: number[] = [];
  private readonly receivers: number[] = [];
  private readonly weights: number[] = [];

  constructor(private readonly grid: SpanGrid) {}

  /** Queues sand in a pocket of an owned column. */
  add(x: number, z: number, pocket: number, amount: number, low: number, high: number): void {
    const load = (this.loads[this.count++] ??= new Load());
    load.x = x | 0;
    load.z = z | 0;
    load.pocket = pocket | 0;
    load.amount = amount;
    load.low = low | 0;
    load.high = high | 0;
  }

  /** Lays sand in the pocket at height `y`, and queues what does not fit. */
  lay(x: number, z: number, y: number, amount: number): void {
    const ground = this.grid.ownGroundAt(x, z);
    const pocket = pocketAt(this.grid.heap.words, ground, y);
    const left = this.grid.deposit(x, z, pocket, amount);
    const floor = this.grid.heap.words[pocket + FLOOR];
    if (left > 0) this.add(x, z, pocket, left, floor, floor);
  }

  /** Says whether all the sand found room. */
  route(push: Push = STILL): boolean {
    for (let reach = NEAR; this.count > 0; reach = SKY) {
      this.seed();
      this.explore(push, reach);
      const ranked = this.rank();
      this.drain(ranked, push);
      if (ranked > 0) {
        const deepest = this.nodes[this.order[ranked - 1]].distance;
        this.evenOut(Math.min(MOST_EVENING, Math.floor(3 * (deepest - 1))));
        this.raiseRim(deepest, push.owner);
      }
      for (let i = 0; i < this.nodeCount; i++) {
        const { x, z, pocket, amount, low, high } = this.nodes[i];
        if (amount > 0) this.add(x, z, pocket, amount, low, high);
      }
      if (ranked === 0 && reach === SKY) break;
    }
    return this.count === 0;
  }

  /** For moves that cannot be refused: sand that is shut in comes up on top of its column. */
  routeOrSurface(push: Push = STILL): void {
    if (this.route(push)) return;
    for (const { x, z, amount } of this.takeStuck()) this.lay(x, z, SKY, amount);
    this.route();
  }

  takeStuck(): Load[] {
    const stuck = this.loads.splice(0, this.count);
    this.count = 0;
    return stuck;
  }

  private seed(): void {
    this.nodeOfPocket.clear();
    this.nodeCount = 0;
    for (let i = 0; i < this.count; i++) {
      const { x, z, pocket, amount, low, high } = this.loads[i];
      const left = this.grid.deposit(x, z, pocket, amount);
      if (left === 0) continue;
      const known = this.nodeOfPocket.get(pocket);
      const node = this.nodes[known >= 0 ? known : this.addNode(x, z, pocket, 0, 0)];
      node.amount += left;
      node.low = Math.min(node.low, low);
      node.high = Math.max(node.high, high);
    }
    this.count = 0;
  }

  private addNode(x: number, z: number, pocket: number, depth: number, ring: number): number {
    const { words } = this.grid.heap;
    const node = (this.nodes[this.nodeCount] ??= new Node());
    node.x = x;
    node.z = z;
    node.pocket = pocket;
    node.amount = node.distance = 0;
    node.low = words[pocket + FLOOR];
    node.high = ceilingOf(words, pocket);
    node.depth = depth;
    node.ring = ring;
    node.rank = UNSEEN;
    node.firstEdge = node.endEdge = 0;
    node.firstIncoming = -1;
    this.nodeOfPocket.set(pocket, this.nodeCount);
    return this.nodeCount++;
  }

  private explore(push: Push, reach: number): void {
    const { grid, nodes } = this;
    let edges = 0;
    for (let from = 0; from < this.nodeCount; from++) {
      const node = nodes[from];
      if (node.ring > 0 || node.depth >= reach) continue;
      const floor = grid.heap.words[node.pocket + FLOOR];
      const ceiling = ceilingOf(grid.heap.words, node.pocket);
      const isUpper = node.pocket !== grid.groundAt(node.x, node.z);
      const startsOnPusher = isUpper && grid.heap.words[node.pocket + OWNER] === push.owner;
      node.firstEdge = edges;
      for (let direction = 0; direction < 4; direction++) {
        const x = node.x + STEP_X[direction];
        const z = node.z + STEP_Z[direction];
        const ground = grid.ownGroundAt(x, z);
        const { words } = grid.heap;
        const behind = STEP_X[direction] * push.x + STEP_Z[direction] * push.z < -0.5;
        for (let pocket = ground; pocket && words[pocket + FLOOR] < node.high; pocket = words[pocket + NEXT]) {
          let to = this.nodeOfPocket.get(pocket);
          const toFloor = words[pocket + FLOOR];
          const toCeiling = ceilingOf(words, pocket);
          const isOnPusher = pocket !== ground && words[pocket + OWNER] === push.owner;
          // Up onto the body is the last way out for sand that was not on it.
          if (isOnPusher && !startsOnPusher && reach === NEAR) continue;
          if (Math.max(floor, toFloor) >= Math.min(ceiling, toCeiling)) {
            // Sand may also leave at the height where it lay, though never through the body that pushes it.
            if (behind || isOnPusher) continue;
            if (Math.max(node.low, toFloor) >= Math.min(node.high, to < 0 ? toCeiling : nodes[to].high)) continue;
          }
          if (to < 0) to = this.addNode(x, z, pocket, node.depth + 1, words[pocket + TOP] < toCeiling ? 1 : 0);
          this.edgeFrom[edges] = from;
          this.edgeTo[edges] = to;
          this.edgeDirection[edges] = direction;
          this.nextIncoming[edges] = nodes[to].firstIncoming;
          nodes[to].firstIncoming = edges++;
        }
      }
      node.endEdge = edges;
    }
  }

  /** Orders the nodes that can reach the contour by their distance to it, and gives their number. */
  private rank(): number {
    const { nodes, order } = this;
    let length = 0;
    for (let i = 0; i < this.nodeCount; i++) if (nodes[i].ring > 0) order[length++] = i;
    for (let rank = 0; rank < length; rank++) {
      const node = nodes[order[rank]];
      if (node.ring === 0) this.measure(node);
      node.rank = rank;
      for (let edge = node.firstIncoming; edge >= 0; edge = this.nextIncoming[edge]) {
        const from = this.edgeFrom[edge];
        if (nodes[from].rank !== UNSEEN) continue;
        nodes[from].rank = QUEUED;
        order[length++] = from;
      }
    }
    return length;
  }

  /** The eikonal update. Counting steps instead would give a round foot a square rim. */
  private measure(node: Node): void {
    let alongX = SKY;
    let alongZ = SKY;
    for (let edge = node.firstEdge; edge < node.endEdge; edge++) {
      const { rank, distance } = this.nodes[this.edgeTo[edge]];
      if (rank < 0) continue;
      if (this.edgeDirection[edge] < 2) alongX = Math.min(alongX, distance);
      else alongZ = Math.min(alongZ, distance);
    }
    const gap = Math.abs(alongX - alongZ);
    node.distance = gap >= 1 ? Math.min(alongX, alongZ) + 1 : (alongX + alongZ + Math.sqrt(2 - gap * gap)) / 2;
  }

  private drain(ranked: number, push: Push): void {
    const { nodes, receivers, weights } = this;
    for (let rank = ranked - 1; rank >= 0; rank--) {
      const node = nodes[this.order[rank]];
      if (node.ring > 0 || node.amount === 0) continue;
      let count = 0;
      for (let edge = node.firstEdge; edge < node.endEdge; edge++) {
        const to = nodes[this.edgeTo[edge]];
        if (to.rank < 0 || to.rank > rank) continue;
        const direction = this.edgeDirection[edge];
        const ahead = STEP_X[direction] * push.x + STEP_Z[direction] * push.z;
        receivers[count] = this.edgeTo[edge];
        weights[count++] = Math.max(0.01, node.distance - to.distance) * Math.max(0.02, 1 + 2 * ahead);
      }
      this.share(node, count);
    }
  }

  /** The middle of a round contact all goes to whichever bit of contour is nearest by a hair, so neighbours share. */
  private evenOut(passes: number): void {
    const { grid, nodes, pairs } = this;
    const { words } = grid.heap;
    let length = 0;
    for (let i = 0; i < this.nodeCount && passes > 0; i++) {
      const { x, z, pocket, ring, firstIncoming } = nodes[i];
      if (ring === 0) continue;
      nodes[i].frontage = this.nextIncoming[firstIncoming] >= 0 ? Math.SQRT2 : 1;
      // East, and the three to the south.
      for (let side = 5; side < 9; side++) {
        const ground = grid.groundAt(x + (side % 3) - 1, z + ((side / 3) | 0) - 1);
        const other = this.nodeOfPocket.get(pocketAt(words, ground, words[pocket + TOP]));
        if (other < 0 || nodes[other].ring === 0 || nodes[other].low > words[pocket + TOP]) continue;
        pairs[length++] = i;
        pairs[length++] = other;
      }
    }
    for (let pass = 0; pass < passes; pass++) {
      for (let i = 0; i < length; i += 2) {
        const at = pass & 1 ? length - 2 - i : i;
        const from = nodes[pairs[at]];
        const to = nodes[pairs[at + 1]];
        const moved = Math.trunc(
          (from.amount * to.frontage - to.amount * from.frontage) / (1.5 * (from.frontage + to.frontage)),
        );
        from.amount -= moved;
        to.amount += moved;
      }
    }
  }

  /** Lays the contour's sand over a few rings, thickest next to the body. A wider contact raises a wider rim. */
  private raiseRim(deepest: number, pusher: number): void {
    const { grid, nodes } = this;
    const rings = Math.min(WIDEST_RIM, 2 + Math.floor(deepest / 2));
    for (let i = 0; i < this.nodeCount; i++) {
      const node = nodes[i];
      if (node.ring === 0 || node.amount === 0) continue;
      const count = node.ring < rings ? this.findOuterRing(node, pusher) : 0;
      const kept = count > 0 ? Math.ceil((node.amount * 2) / (rings - node.ring + 2)) : node.amount;
      node.amount += grid.deposit(node.x, node.z, node.pocket, kept) - kept;
      if (count > 0) this.share(node, count);
    }
  }

  private findOuterRing(node: Node, pusher: number): number {
    const { grid } = this;
    const top = grid.heap.words[node.pocket + TOP];
    const floor = grid.heap.words[node.pocket + FLOOR];
    let count = 0;
    for (let direction = 0; direction < 4; direction++) {
      const x = node.x + STEP_X[direction];
      const z = node.z + STEP_Z[direction];
      const ground = grid.ownGroundAt(x, z);
      const { words } = grid.heap;
      const pocket = pocketAt(words, ground, top);
      const level = words[pocket + TOP];
      if (words[pocket + FLOOR] > top || level === ceilingOf(words, pocket)) continue;
      if (level > top + 2 * UNIT || level < floor - FALL_HEIGHT) continue;
      if (pocket !== ground && words[pocket + OWNER] === pusher) continue;
      let to = this.nodeOfPocket.get(pocket);
      if (to < 0) to = this.addNode(x, z, pocket, 0, node.ring + 1);
      if (this.nodes[to].ring <= node.ring) continue;
      this.receivers[count] = to;
      this.weights[count++] = 1;
    }
    return count;
  }

  /** Splits a node's load among the first `count` receivers by weight, in whole units. */
  private share(node: Node, count: number): void {
    const { nodes, receivers, weights } = this;
    let total = 0;
    for (let i = 0; i < count; i++) total += weights[i];
    const perWeight = node.amount / total;
    for (let i = 0; i < count; i++) {
      const part = i === count - 1 ? node.amount : Math.min(node.amount, Math.floor(perWeight * weights[i]));
      nodes[receivers[i]].amount += part;
      node.amount -= part;
    }
  }
}
