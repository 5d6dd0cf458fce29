import type { Falling } from '../flow/falling';
import { STEP_X, STEP_Z } from '../grid/directions';
import { BLOCK_SKIPPED, BOTTOM, FALL_HEIGHT, FIRM, FLOOR, NEXT, SKY, TILE, TOP } from '../grid/layout';
import { JOB_BLOCK, JOB_EAST, JOB_LAYERED, JOB_NORTH, JOB_PAGE, JOB_SOUTH, JOB_WEST } from '../grid/layout';
import { breakWall, ceilingOf } from '../grid/pockets';
import type { SpanGrid } from '../grid/span-grid';
import type { Rule } from './rule';

/** Less than this is too little to see, and is not worth a particle. */
const SMALLEST_PARTICLE = 256;

/** The most that sand between `floor` and `top` can drop into a column, whose ground pocket is given. */
function dropInto(words: Int32Array, ground: number, floor: number, top: number): number {
  let drop = 0;
  for (let pocket = ground; pocket && words[pocket + FLOOR] < top;) {
    const next = words[pocket + NEXT];
    const ceiling = next ? words[next + BOTTOM] : SKY;
    if (ceiling > floor) drop = Math.max(drop, Math.min(top, ceiling) - words[pocket + TOP]);
    pocket = next;
  }
  return drop;
}

/** The pocket that `dropInto` measured. */
function pocketReached(words: Int32Array, ground: number, floor: number, top: number, drop: number): number {
  let pocket = ground;
  for (let next = words[pocket + NEXT]; next; pocket = next, next = words[pocket + NEXT]) {
    if (words[next + BOTTOM] > floor && Math.min(top, words[next + BOTTOM]) - words[pocket + TOP] === drop) break;
  }
  return pocket;
}

/**
 * Erodes the sand that the kernel skips: in upper pockets, or up against a solid. The rule is the same, on a
 * graph whose edges join pockets that are open to each other. Both kernels share this pass.
 */
export class GraphPass {
  private readonly tiles: number[] = [];
  private readonly jobs: number[] = [];
  private tileCount = 0;
  /** Source pocket, target pocket, amount, and the tile, cell and direction packed into one word. */
  private transfers = new Int32Array(4096);
  private length = 0;
  /** For the pocket in hand, by direction. */
  private readonly grounds = new Int32Array(4);
  private readonly drops = new Int32Array(4);

  constructor(
    private readonly grid: SpanGrid,
    private readonly falling: Falling,
  ) {}

  /** Adds a tile, in order: a pocket that fills up turns later sand away, and waking order must not decide whose. */
  register(tile: number, job: number): void {
    const { tiles, jobs } = this;
    let at = this.tileCount++;
    for (; at > 0 && tiles[at - 1] > tile; at--) {
      tiles[at] = tiles[at - 1];
      jobs[at] = jobs[at - 1];
    }
    tiles[at] = tile;
    jobs[at] = job;
  }

  /** Plans the transfers, and notes in each job the columns and rows that they leave. */
  plan(rule: Rule): void {
    for (let i = 0; i < this.tileCount; i++) this.planTile(this.tiles[i], this.jobs[i], rule);
    this.tileCount = 0;
  }

  commit(): void {
    const { grid, transfers, length } = this;
    const { words } = grid.heap;
    for (let i = 0; i < length; i += 4) {
      const source = transfers[i];
      const target = transfers[i + 1];
      const level = words[target + TOP];
      const amount = Math.min(transfers[i + 2], ceilingOf(words, target) - level);
      words[source + TOP] -= amount;
      if (words[source + FLOOR] - level <= FALL_HEIGHT || amount < SMALLEST_PARTICLE) {
        words[target + TOP] = level + amount;
        continue;
      }
      const edge = transfers[i + 3];
      const x = grid.tileX(edge >> 10) + ((edge >> 2) & 15) + STEP_X[edge & 3];
      const z = grid.tileZ(edge >> 10) + ((edge >> 6) & 15) + STEP_Z[edge & 3];
      this.falling.spill(x, words[source + FLOOR], z, edge & 3, amount);
    }
    this.length = 0;
  }

  private planTile(tile: number, job: number, { start, stop, wall }: Rule): void {
    const { grid, drops, grounds } = this;
    const { words } = grid.heap;
    const page = words[job + JOB_PAGE];
    const skipped = words[job + JOB_BLOCK] + BLOCK_SKIPPED;
    const startSquared = start * start;
    let moved = 0;
    for (let z = 0; z < TILE; z++) {
      const row = words[skipped + z];
      for (let bits = (row & 0xffff) | (row >>> 16); bits; bits &= bits - 1) {
        const x = 31 - Math.clz32(bits & -bits);
        const cell = z * TILE + x;
        const ground = page + cell;
        const east = x < 15 ? ground + 1 : words[job + JOB_EAST] + cell - 15;
        const west = x > 0 ? ground - 1 : words[job + JOB_WEST] + cell + 15;
        const south = z < 15 ? ground + TILE : words[job + JOB_SOUTH] + x;
        const north = z > 0 ? ground - TILE : words[job + JOB_NORTH] + 15 * TILE + x;
        for (let pocket = row & (1 << x) ? ground : words[ground + NEXT]; pocket; pocket = words[pocket + NEXT]) {
          const top = words[pocket + TOP];
          const floor = words[pocket + FLOOR];
          if (top === floor) continue;
          const dE = dropInto(words, east, floor, top);
          const dW = dropInto(words, west, floor, top);
          const dS = dropInto(words, south, floor, top);
          const dN = dropInto(words, north, floor, top);
          if (dE * dE + dW * dW + dS * dS + dN * dN <= startSquared) continue;
          const broke = wall > 0 && breakWall(words, pocket, top - Math.max(dE, dW, dS, dN), wall);
          const before = this.length;
          if (top > words[pocket + FIRM]) {
            drops[0] = dE;
            drops[1] = dW;
            drops[2] = dS;
            drops[3] = dN;
            grounds[0] = east;
            grounds[1] = west;
            grounds[2] = south;
            grounds[3] = north;
            this.planPocket(words, pocket, (tile << 10) | (cell << 2), stop);
          }
          if (broke || this.length > before) moved |= (1 << x) | (0x10000 << z);
        }
      }
    }
    words[job + JOB_LAYERED] = moved;
  }

  private planPocket(words: Int32Array, pocket: number, place: number, stop: number): void {
    if (this.length + 16 > this.transfers.length) {
      const longer = new Int32Array(2 * this.transfers.length);
      longer.set(this.transfers);
      this.transfers = longer;
    }
    const { drops, grounds, transfers } = this;
    const top = words[pocket + TOP];
    const loose = top - words[pocket + FIRM];
    let sum = 0;
    let squares = 0;
    let steepest = 0;
    for (let direction = 0; direction < 4; direction++) {
      if (drops[direction] > drops[steepest]) steepest = direction;
      sum += drops[direction];
      squares += drops[direction] * drops[direction];
    }
    const wanted = 0.24 * (1 - stop / Math.sqrt(squares));
    const isAll = wanted * sum >= loose;
    const weight = isAll ? loose / sum : wanted;
    let left = loose;
    let at = this.length;
    for (let turn = 1; turn <= 4; turn++) {
      const direction = (steepest + turn) & 3;
      const drop = drops[direction];
      if (drop === 0) continue;
      // Where all of it goes, the steepest way takes what rounding left, so that an emptied bucket is empty.
      const share = isAll && turn === 4 ? left : (weight * drop) | 0;
      if (share === 0) continue;
      left -= share;
      transfers[at++] = pocket;
      transfers[at++] = pocketReached(words, grounds[direction], words[pocket + FLOOR], top, drops[direction]);
      transfers[at++] = share;
      transfers[at++] = place | direction;
    }
    this.length = at;
  }
}
