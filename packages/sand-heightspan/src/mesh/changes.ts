import { FLOOR, NEXT, PLANE, TILE, TOP } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { TileSet } from '../grid/tile-set';
import { HALO } from './ground';
import { isCovered } from './sheets';

const BLOCK_TILES = 256;

/**
 * Works out which meshes a change affects. A body in the air changes tiles without changing the ground, and most real
 * changes are too far from an edge to shade the next tile, so each changed tile is compared with a copy of itself.
 */
export class MeshChanges {
  /** Tiles whose ground looks different. */
  readonly ground: TileSet;
  /** Tiles at or beside any change. */
  readonly nearby: TileSet;
  private readonly changed: TileSet;
  /** Marks the tiles that have sand in upper pockets. */
  private readonly covered: Uint8Array;
  /** For each tile, the number of its copy, counting from 1. */
  private readonly copyOf: Int32Array;
  private readonly blocks: Int32Array[] = [];
  private copies = 0;

  constructor(private readonly grid: SpanGrid) {
    const tiles = grid.pages.length;
    this.changed = grid.watch();
    this.ground = new TileSet(tiles);
    this.nearby = new TileSet(tiles);
    this.covered = new Uint8Array(tiles);
    this.copyOf = new Int32Array(tiles);
  }

  /** Fills `ground` and `nearby` from what changed since the last call. */
  collect(): void {
    const { grid, changed, ground, nearby } = this;
    grid.flush();
    ground.clear();
    nearby.clear();
    for (let i = 0; i < changed.count; i++) {
      const tile = changed.list[i];
      const cells = this.compare(tile);
      this.covered[tile] = this.findCover(tile) ? 1 : 0;
      for (let z = -1; z <= 1; z++) {
        for (let x = -1; x <= 1; x++) {
          const other = tile + z * grid.stride + x;
          if (grid.pages[other] === grid.wallPage) continue;
          nearby.add(other);
          if (cells & seenFrom(x) && (cells >>> 16) & seenFrom(z)) ground.add(other);
        }
      }
    }
    changed.clear();
  }

  /** Whether the squares of a tile, which reach into the next tiles east and south, may have sand on a solid. */
  hasSheets(tile: number): boolean {
    const { covered } = this;
    const south = tile + this.grid.stride;
    return (covered[tile] | covered[tile + 1] | covered[south] | covered[south + 1]) !== 0;
  }

  dispose(): void {
    this.grid.unwatch(this.changed);
  }

  /** Gives a bit for each column (low half) and row (high half) where the ground differs from the copy, and renews it. */
  private compare(tile: number): number {
    const { grid, blocks } = this;
    const { words } = grid.heap;
    const isNew = this.copyOf[tile] === 0;
    if (isNew && this.copies % BLOCK_TILES === 0) blocks.push(new Int32Array(BLOCK_TILES * PLANE));
    const number = (this.copyOf[tile] ||= ++this.copies) - 1;
    const block = blocks[(number / BLOCK_TILES) | 0];
    const copy = (number % BLOCK_TILES) * PLANE;
    const page = grid.pages[tile];
    const flat = grid.flatPageOf(tile);
    if (isNew) for (let cell = 0; cell < PLANE; cell++) block[copy + cell] = summarise(words, flat + cell);
    let cells = 0;
    for (let cell = 0; cell < PLANE; cell++) {
      const summary = summarise(words, page + cell);
      if (summary === block[copy + cell]) continue;
      block[copy + cell] = summary;
      cells |= (1 << (cell & 15)) | (0x10000 << (cell >> 4));
    }
    return cells;
  }

  private findCover(tile: number): boolean {
    const { pages, upperCounts, heap } = this.grid;
    const { words } = heap;
    if (upperCounts[tile] === 0) return false;
    for (let ground = pages[tile], end = ground + PLANE; ground < end; ground++) {
      for (let pocket = words[ground + NEXT]; pocket; pocket = words[pocket + NEXT])
        if (isCovered(words, pocket)) return true;
    }
    return false;
  }
}

/** The top and the floor in one word. */
function summarise(words: Int32Array, ground: number): number {
  return words[ground + TOP] ^ Math.imul(words[ground + FLOOR], 0x9e3779b1);
}

/** The columns or rows of a tile that the mesh of the tile before it (-1), its own (0) or the next (1) reads. */
function seenFrom(side: number): number {
  return side === 0 ? 0xffff : side < 0 ? (2 << HALO) - 1 : (0xffff << (TILE - HALO)) & 0xffff;
}
