import { FLOOR, NEXT, PACKED, PLANE, TOP } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import type { TileSet } from '../grid/tile-set';

/** Counts the sand that lies in the columns. It keeps no ledger of what came and went: changed tiles are counted again. */
export class MassCounter {
  /** The room that the sand takes, in units. */
  bulk: number;
  /** What compaction has taken from that. */
  packed = 0;
  private stale?: TileSet;
  /** Each tile's bulk, less that of an untouched tile, and its packed sand. */
  private tallies = new Float64Array(0);

  constructor(private readonly grid: SpanGrid) {
    this.bulk = grid.columns * grid.rows * grid.depth;
  }

  update(): this {
    const { grid } = this;
    if (!this.stale) {
      this.stale = grid.watch();
      this.tallies = new Float64Array(2 * grid.pages.length);
    }
    grid.flush();
    for (let i = 0; i < this.stale.count; i++) this.count(this.stale.list[i]);
    this.stale.clear();
    return this;
  }

  private count(tile: number): void {
    const { grid, tallies } = this;
    const { words } = grid.heap;
    const flat = grid.flatPageOf(tile);
    let bulk = 0;
    let packed = 0;
    for (let cell = 0; cell < PLANE; cell++) {
      bulk -= words[flat + cell + TOP] - words[flat + cell + FLOOR];
      for (let pocket = grid.pages[tile] + cell; pocket; pocket = words[pocket + NEXT]) {
        bulk += words[pocket + TOP] - words[pocket + FLOOR];
        packed += words[pocket + PACKED];
      }
    }
    this.bulk += bulk - tallies[2 * tile];
    this.packed += packed - tallies[2 * tile + 1];
    tallies[2 * tile] = bulk;
    tallies[2 * tile + 1] = packed;
  }
}
