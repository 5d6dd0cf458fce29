import type { Falling } from '../flow/falling';
import { STEP_X, STEP_Z } from '../grid/directions';
import { BLOCK_SKIPPED, BOTTOM, FALL_HEIGHT, FIRM, FLOOR, MAX_DROP, NEXT, SKY, TILE, TOP } from '../grid/layout';
import { breakWall, ceilingOf, pocketAt } from '../grid/pockets';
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

/** The floor of the pocket that `dropInto` measured. It names the pocket, whose address may yet change. */
function floorReached(words: Int32Array, ground: number, floor: number, top: number, drop: number): number {
  let pocket = ground;
  for (; words[pocket + NEXT]; pocket = words[pocket + NEXT]) {
    const ceiling = ceilingOf(words, pocket);
    if (ceiling > floor && Math.min(top, ceiling) - words[pocket + TOP] === drop) break;
  }
  return words[pocket + FLOOR];
}

/**
 * Erodes the columns that the kernel skips: those that have, or touch, several pockets. The rule is the same, on a
 * graph whose edges join pockets that are open to each other. Both kernels share this pass.
 */
export class GraphPass {
  private readonly tiles: number[] = [];
  private readonly blocks: number[] = [];
  private tileCount = 0;
  /** x, z, source pocket, direction, floor of the target and amount of each planned transfer. */
  private readonly transfers: number[] = [];
  private length = 0;
  private readonly drops = new Int32Array(4);
  private readonly shares = new Int32Array(4);

  constructor(
    private readonly grid: SpanGrid,
    private readonly falling: Falling,
  ) {}

  /** Adds a tile, in order: a pocket that fills up turns later sand away, and waking order must not decide whose. */
  enlist(tile: number, block: number): void {
    const { tiles, blocks } = this;
    let at = this.tileCount++;
    for (; at > 0 && tiles[at - 1] > tile; at--) {
      tiles[at] = tiles[at - 1];
      blocks[at] = blocks[at - 1];
    }
    tiles[at] = tile;
    blocks[at] = block;
  }

  plan(rule: Rule): void {
    for (let i = 0; i < this.tileCount; i++) this.planTile(this.tiles[i], this.blocks[i], rule);
    this.tileCount = 0;
  }

  commit(): void {
    const { grid, transfers } = this;
    for (let i = 0; i < this.length; i += 6) {
      const x = transfers[i];
      const z = transfers[i + 1];
      const source = transfers[i + 2];
      const direction = transfers[i + 3];
      const toX = x + STEP_X[direction];
      const toZ = z + STEP_Z[direction];
      const ground = grid.touch(toX, toZ);
      const { words } = grid.heap;
      const target = pocketAt(words, ground, transfers[i + 4]);
      const amount = Math.min(transfers[i + 5], ceilingOf(words, target) - words[target + TOP]);
      const ledge = words[source + FLOOR];
      words[source + TOP] -= amount;
      grid.touch(x, z);
      if (ledge - words[target + TOP] > FALL_HEIGHT && amount >= SMALLEST_PARTICLE) {
        this.falling.spill(toX, ledge, toZ, direction, amount);
      } else {
        words[target + TOP] += amount;
      }
    }
    this.length = 0;
  }

  private planTile(tile: number, block: number, rule: Rule): void {
    const { grid, drops } = this;
    const { words } = grid.heap;
    const { pages, stride } = grid;
    const { start, wall } = rule;
    const startSquared = start * start;
    for (let z = 0; z < TILE; z++) {
      for (let bits = words[block + BLOCK_SKIPPED + z]; bits; bits &= bits - 1) {
        const x = 31 - Math.clz32(bits & -bits);
        const cell = z * TILE + x;
        const ground = pages[tile] + cell;
        const east = x < 15 ? ground + 1 : pages[tile + 1] + cell - 15;
        const west = x > 0 ? ground - 1 : pages[tile - 1] + cell + 15;
        const south = z < 15 ? ground + TILE : pages[tile + stride] + x;
        const north = z > 0 ? ground - TILE : pages[tile - stride] + 15 * TILE + x;
        for (let pocket = ground; pocket; pocket = words[pocket + NEXT]) {
          const top = words[pocket + TOP];
          const floor = words[pocket + FLOOR];
          if (top === floor) continue;
          const dE = dropInto(words, east, floor, top);
          const dW = dropInto(words, west, floor, top);
          const dS = dropInto(words, south, floor, top);
          const dN = dropInto(words, north, floor, top);
          if (dE + dW + dS + dN <= start || dE * dE + dW * dW + dS * dS + dN * dN <= startSquared) continue;
          if (wall > 0 && breakWall(words, pocket, top - Math.max(dE, dW, dS, dN), wall)) grid.markChanged(tile);
          if (top === words[pocket + FIRM]) continue;
          drops[0] = dE;
          drops[1] = dW;
          drops[2] = dS;
          drops[3] = dN;
          this.planPocket(grid.tileX(tile) + x, grid.tileZ(tile) + z, pocket, rule.stop);
        }
      }
    }
  }

  private planPocket(x: number, z: number, pocket: number, stop: number): void {
    const { grid, drops, shares, transfers } = this;
    const { words } = grid.heap;
    const top = words[pocket + TOP];
    const loose = top - words[pocket + FIRM];
    let sum = 0;
    let squares = 0;
    let steepest = 0;
    for (let direction = 0; direction < 4; direction++) {
      const drop = Math.min(drops[direction], MAX_DROP);
      sum += drop;
      squares += drop * drop;
      if (drops[direction] > drops[steepest]) steepest = direction;
    }
    const wanted = 0.24 * (1 - stop / Math.sqrt(squares));
    const weight = Math.min(wanted, loose / sum);
    let left = loose;
    for (let direction = 0; direction < 4; direction++) {
      shares[direction] = weight * Math.min(drops[direction], MAX_DROP);
      left -= shares[direction];
    }
    // Where all of it goes, what rounding left goes too, so that an emptied bucket is empty.
    if (weight < wanted) shares[steepest] += left;

    for (let direction = 0; direction < 4; direction++) {
      if (shares[direction] === 0) continue;
      const ground = grid.groundAt(x + STEP_X[direction], z + STEP_Z[direction]);
      transfers[this.length++] = x;
      transfers[this.length++] = z;
      transfers[this.length++] = pocket;
      transfers[this.length++] = direction;
      transfers[this.length++] = floorReached(words, ground, words[pocket + FLOOR], top, drops[direction]);
      transfers[this.length++] = shares[direction];
    }
  }
}
