import type { Falling } from '../flow/falling';
import {
  BLOCK_WORDS,
  JOB_BLOCK,
  JOB_EAST,
  JOB_LAYERED,
  JOB_MOVED,
  JOB_NORTH,
  JOB_PAGE,
  JOB_SOUTH,
  JOB_WEST,
  JOB_WORDS,
  JOBS,
} from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { TileSet } from '../grid/tile-set';
import { GraphPass } from './graph-pass';
import type { Kernel } from './kernel-exports';
import type { Rule } from './rule';

const FIRST = 1;
const LAST = 0x8000;
const FIRST_TWO = 3;
const LAST_TWO = 0xc000;

/**
 * Runs the erosion automaton over the awake tiles. Every change is worked out from the old heights before any is made,
 * and a tile sleeps only where that would give nothing, so the result is that of sweeping the whole field.
 */
export class Eroder {
  /** The tiles of the sweep in progress. It trades places with the grid's set of awake tiles. */
  private swept: TileSet;
  private readonly blocks: number[] = [];
  private readonly graph: GraphPass;

  constructor(
    private readonly grid: SpanGrid,
    private readonly kernel: Kernel,
    falling: Falling,
  ) {
    this.swept = new TileSet(grid.pages.length);
    this.graph = new GraphPass(grid, falling);
  }

  sweep(rule: Rule): void {
    const { grid, kernel, graph } = this;
    const tiles = grid.awake;
    grid.awake = this.swept;
    this.swept = tiles;

    this.writeJobs(tiles);
    kernel.flow(tiles.count, rule.start, rule.stop, rule.wall);
    graph.plan(rule);
    for (let i = 0; i < tiles.count; i++) this.followUp(tiles.list[i], JOBS + i * JOB_WORDS);
    kernel.apply(tiles.count);
    graph.commit();
    tiles.clear();
  }

  private writeJobs({ list, count }: TileSet): void {
    const { grid, blocks } = this;
    const { pages, stride, heap } = grid;
    while (blocks.length < count) blocks.push(heap.allocate(BLOCK_WORDS));
    for (let i = 0; i < count; i++) {
      const tile = list[i];
      grid.own(tile);
      if (!this.isLayered(tile)) continue;
      // The graph pass plans with addresses, so a neighbour must not be on a shared page.
      grid.own(tile + 1);
      grid.own(tile - 1);
      grid.own(tile + stride);
      grid.own(tile - stride);
    }
    const { words } = heap;
    for (let i = 0, job = JOBS; i < count; i++, job += JOB_WORDS) {
      const tile = list[i];
      const layered = this.isLayered(tile);
      words[job + JOB_PAGE] = pages[tile];
      words[job + JOB_EAST] = pages[tile + 1];
      words[job + JOB_WEST] = pages[tile - 1];
      words[job + JOB_SOUTH] = pages[tile + stride];
      words[job + JOB_NORTH] = pages[tile - stride];
      words[job + JOB_BLOCK] = blocks[i];
      words[job + JOB_LAYERED] = layered ? 1 : 0;
      if (layered) this.graph.register(tile, job);
    }
  }

  private isLayered(tile: number): boolean {
    const { upperCounts: counts, stride } = this.grid;
    return (counts[tile] | counts[tile + 1] | counts[tile - 1] | counts[tile + stride] | counts[tile - stride]) !== 0;
  }

  /** Sand that leaves a column changes its neighbours, and so what their neighbours do next: it is felt two cells off. */
  private followUp(tile: number, job: number): void {
    const { grid } = this;
    const { stride } = grid;
    const moved = grid.heap.words[job + JOB_MOVED] | grid.heap.words[job + JOB_LAYERED];
    const columns = moved & 0xffff;
    const rows = moved >>> 16;
    if (columns === 0) return;
    grid.markChanged(tile);
    grid.awake.add(tile);
    if (columns & LAST_TWO) this.reach(tile + 1, job + JOB_EAST, columns & LAST);
    if (columns & FIRST_TWO) this.reach(tile - 1, job + JOB_WEST, columns & FIRST);
    if (rows & LAST_TWO) this.reach(tile + stride, job + JOB_SOUTH, rows & LAST);
    if (rows & FIRST_TWO) this.reach(tile - stride, job + JOB_NORTH, rows & FIRST);
    if (columns & FIRST && rows & FIRST) grid.wake(tile - stride - 1);
    if (columns & LAST && rows & FIRST) grid.wake(tile - stride + 1);
    if (columns & FIRST && rows & LAST) grid.wake(tile + stride - 1);
    if (columns & LAST && rows & LAST) grid.wake(tile + stride + 1);
  }

  private reach(neighbour: number, field: number, mayReceive: number): void {
    const { grid } = this;
    if (grid.pages[neighbour] === grid.wallPage) return;
    grid.awake.add(neighbour);
    if (!mayReceive) return;
    const page = grid.own(neighbour);
    grid.heap.words[field] = page;
    grid.markChanged(neighbour);
  }
}
