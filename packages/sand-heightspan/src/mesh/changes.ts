import { FLOOR, NEXT, PLANE, TILE, TOP } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { TileSet } from '../grid/tile-set';
import { HALO, type Patch } from './ground';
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
  /** For each tile in `ground`, its first and last vertex along x and then z that look different. */
  private readonly patches: Uint8Array;
  /** For each tile, a bit for each column (low half) and row (high half) that has sand in an upper pocket. */
  private readonly covered: Int32Array;
  /** For each tile, the number of its copy, counting from 1. */
  private readonly copyOf: Int32Array;
  private readonly blocks: Int32Array[] = [];
  private copies = 0;

  constructor(private readonly grid: SpanGrid) {
    const tiles = grid.pages.length;
    this.changed = grid.watch();
    this.ground = new TileSet(tiles);
    this.nearby = new TileSet(tiles);
    this.patches = new Uint8Array(4 * tiles);
    this.covered = new Int32Array(tiles);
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
      this.covered[tile] = this.findCover(tile);
      for (let z = -1; z <= 1; z++) {
        for (let x = -1; x <= 1; x++) {
          const other = tile + z * grid.stride + x;
          if (grid.pages[other] === grid.wallPage) continue;
          nearby.add(other);
          if (cells) this.growPatch(other, cells, x, z);
        }
      }
    }
    changed.clear();
  }

  /** Whether the squares of a tile, which reach into the next tiles east and south, may have sand on a solid. */
  hasSheets(tile: number): boolean {
    const { covered } = this;
    const south = tile + this.grid.stride;
    return (covered[tile] | (covered[tile + 1] & 1) | (covered[south] & 0x10000) | (covered[south + 1] & 1)) !== 0;
  }

  /** The part of a tile in `ground` that has to be meshed again. */
  patchOf(tile: number, out: Patch): Patch {
    out.firstX = this.patches[4 * tile];
    out.lastX = this.patches[4 * tile + 1];
    out.firstZ = this.patches[4 * tile + 2];
    out.lastZ = this.patches[4 * tile + 3];
    return out;
  }

  dispose(): void {
    this.grid.unwatch(this.changed);
  }

  /** Adds what a change to `cells` shades in a tile that lies (x, z) tiles from it. */
  private growPatch(tile: number, cells: number, x: number, z: number): void {
    const { grid, patches, ground } = this;
    const firstX = Math.max(0, lowestBit(cells) - x * TILE - HALO);
    const firstZ = Math.max(0, lowestBit(cells >>> 16) - z * TILE - HALO);
    let lastX = Math.min(TILE, 31 - Math.clz32(cells & 0xffff) - x * TILE + HALO);
    let lastZ = Math.min(TILE, 15 - Math.clz32(cells) - z * TILE + HALO);
    if (firstX > lastX || firstZ > lastZ) return;
    // The vertices beyond the edge of the field all follow its last column.
    if (grid.pages[tile + 1] === grid.wallPage) lastX = TILE;
    if (grid.pages[tile + grid.stride] === grid.wallPage) lastZ = TILE;
    const at = 4 * tile;
    const isFirst = !ground.has(tile);
    ground.add(tile);
    if (isFirst || firstX < patches[at]) patches[at] = firstX;
    if (isFirst || lastX > patches[at + 1]) patches[at + 1] = lastX;
    if (isFirst || firstZ < patches[at + 2]) patches[at + 2] = firstZ;
    if (isFirst || lastZ > patches[at + 3]) patches[at + 3] = lastZ;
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

  private findCover(tile: number): number {
    const { pages, upperCounts, heap } = this.grid;
    const { words } = heap;
    let cells = 0;
    for (let cell = 0, page = pages[tile], left = upperCounts[tile]; left > 0; cell++) {
      for (let pocket = words[page + cell + NEXT]; pocket; pocket = words[pocket + NEXT], left--) {
        if (isCovered(words, pocket)) cells |= (1 << (cell & 15)) | (0x10000 << (cell >> 4));
      }
    }
    return cells;
  }
}

/** The top and the floor in one word. */
function summarise(words: Int32Array, ground: number): number {
  return words[ground + TOP] ^ Math.imul(words[ground + FLOOR], 0x9e3779b1);
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
