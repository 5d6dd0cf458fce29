import type { Heap } from './heap';
import { FIRM, FLOOR, GROUND_PAGE, JOB_WORDS, JOBS, NEXT, PACKED, PLANE, TILE, TOP, UPPER_PAGE, WALL } from './layout';
import { ceilingOf } from './pockets';
import { TileSet } from './tile-set';

/**
 * The columns of a field. Untouched tiles share a read-only page, and a ring of wall tiles surrounds the field, so
 * reading a column or its neighbour needs no test. Whoever writes to a column calls `touch` first.
 */
export class SpanGrid {
  readonly tilesX: number;
  readonly tilesZ: number;
  /** Tile numbers count the ring of walls too. */
  readonly stride: number;
  readonly pages: Int32Array;
  /** How many upper pockets each tile has. */
  readonly upperCounts: Int32Array;
  /** The tiles that the next erosion sweep looks at. */
  awake: TileSet;
  readonly wallPage: number;

  private readonly changed: TileSet;
  private readonly watchers = new Set<TileSet>();
  /** Tiles with a page of their own that may turn out not to need it. */
  private readonly provisional: TileSet;
  /** The shared pages: a whole tile, one cut by the east edge, by the south edge, and by both. */
  private readonly flatPages: number[];
  private readonly firstOwnPage: number;
  private readonly freePages: number[] = [];
  private freePocket = 0;

  constructor(
    readonly heap: Heap,
    readonly columns: number,
    readonly rows: number,
    /** The height of untouched sand. */
    readonly depth: number,
  ) {
    this.tilesX = Math.ceil(columns / TILE);
    this.tilesZ = Math.ceil(rows / TILE);
    this.stride = this.tilesX + 2;
    const tiles = this.stride * (this.tilesZ + 2);
    this.upperCounts = new Int32Array(tiles);
    this.awake = new TileSet(tiles);
    this.changed = new TileSet(tiles);
    this.provisional = new TileSet(tiles);

    heap.allocate(JOBS + this.tilesX * this.tilesZ * JOB_WORDS);
    const lastWidth = columns - (this.tilesX - 1) * TILE;
    const lastLength = rows - (this.tilesZ - 1) * TILE;
    this.wallPage = this.createFlatPage(0, 0);
    this.flatPages = [0, 1, 2, 3].map((cut) =>
      this.createFlatPage(cut & 1 ? lastWidth : TILE, cut & 2 ? lastLength : TILE),
    );
    this.firstOwnPage = heap.allocate(0);
    this.pages = new Int32Array(tiles).fill(this.wallPage);
    this.forEachTile((tile) => (this.pages[tile] = this.flatPageOf(tile)));
  }

  contains(x: number, z: number): boolean {
    return x >= 0 && z >= 0 && x < this.columns && z < this.rows;
  }

  tileAt(x: number, z: number): number {
    return ((z >> 4) + 1) * this.stride + (x >> 4) + 1;
  }

  /** The first column of a tile. */
  tileX(tile: number): number {
    return ((tile % this.stride) - 1) * TILE;
  }

  tileZ(tile: number): number {
    return (((tile / this.stride) | 0) - 1) * TILE;
  }

  forEachTile(visit: (tile: number) => unknown): void {
    for (let z = 1; z <= this.tilesZ; z++) for (let x = 1; x <= this.tilesX; x++) visit(z * this.stride + x);
  }

  /** A column's ground pocket, for reading. Up to a tile outside the field, it is a wall. */
  groundAt(x: number, z: number): number {
    return this.pages[this.tileAt(x, z)] + ((z & 15) << 4) + (x & 15);
  }

  /** A column's ground pocket, at an address that no other column shares. */
  ownGroundAt(x: number, z: number): number {
    return this.own(this.tileAt(x, z)) + ((z & 15) << 4) + (x & 15);
  }

  /** Notes that a column changes, wakes whatever can feel it, and gives its ground pocket for writing. */
  touch(x: number, z: number): number {
    const tile = this.tileAt(x, z);
    const cellX = x & 15;
    const cellZ = z & 15;
    this.changed.add(tile);
    this.awake.add(tile);
    if (cellX === 0) this.wake(tile - 1);
    else if (cellX === 15) this.wake(tile + 1);
    if (cellZ === 0) this.wake(tile - this.stride);
    else if (cellZ === 15) this.wake(tile + this.stride);
    return this.own(tile) + (cellZ << 4) + cellX;
  }

  /** Like `touch`, for a whole tile. */
  touchTile(tile: number): number {
    this.changed.add(tile);
    this.provisional.add(tile);
    for (const offset of [0, 1, -1, this.stride, -this.stride]) this.wake(tile + offset);
    return this.own(tile);
  }

  wake(tile: number): void {
    if (this.pages[tile] !== this.wallPage) this.awake.add(tile);
  }

  markChanged(tile: number): void {
    this.changed.add(tile);
  }

  /** Lays up to `amount` in a pocket of an owned column, and gives back what does not fit. */
  deposit(x: number, z: number, pocket: number, amount: number): number {
    const { words } = this.heap;
    const laid = Math.min(amount, ceilingOf(words, pocket) - words[pocket + TOP]);
    if (laid <= 0) return amount;
    words[pocket + TOP] += laid;
    this.touch(x, z);
    return amount - laid;
  }

  isOwn(tile: number): boolean {
    return this.pages[tile] >= this.firstOwnPage;
  }

  /** Gives a tile a page of its own, if it has none yet. */
  own(tile: number): number {
    const shared = this.pages[tile];
    if (shared >= this.firstOwnPage || shared === this.wallPage) return shared;
    const page = this.freePages.pop() ?? this.heap.allocate(GROUND_PAGE);
    this.heap.words.copyWithin(page, shared, shared + GROUND_PAGE);
    this.provisional.add(tile);
    return (this.pages[tile] = page);
  }

  flatPageOf(tile: number): number {
    const east = tile % this.stride === this.tilesX ? 1 : 0;
    const south = tile >= this.tilesZ * this.stride ? 2 : 0;
    return this.flatPages[east | south];
  }

  /** Whether a tile is just as it was when the field was made. */
  isPristine(tile: number): boolean {
    if (!this.isOwn(tile)) return true;
    if (this.upperCounts[tile] > 0) return false;
    const { words } = this.heap;
    const page = this.pages[tile];
    const flat = this.flatPageOf(tile);

    for (let cell = 0; cell < PLANE; cell++) {
      const at = page + cell;
      const firm = words[at + FIRM] ^ words[flat + cell + FIRM];
      if (
        (words[at + TOP] ^ words[flat + cell + TOP]) |
        (words[at + FLOOR] ^ words[flat + cell + FLOOR]) |
        firm |
        words[at + PACKED]
      )
        return false;
    }
    return true;
  }

  /** Takes back the pages of sleeping tiles that were only looked at or flown over. */
  releasePristinePages(): void {
    const { provisional } = this;
    for (let i = provisional.count - 1; i >= 0; i--) {
      const tile = provisional.list[i];
      // A tile beside a body is needed again in the next sweep.
      if (this.awake.has(tile) || this.isBesideAwake(tile)) continue;
      provisional.removeAt(i);
      if (!this.isOwn(tile) || !this.isPristine(tile)) continue;
      this.freePages.push(this.pages[tile]);
      this.pages[tile] = this.flatPageOf(tile);
    }
  }

  /** Says whether untouched sand is bonded up to its top. */
  setFlatBonded(bonded: boolean): void {
    const { words } = this.heap;
    const level = bonded ? TOP : FLOOR;
    for (const page of this.flatPages) words.copyWithin(page + FIRM, page + level, page + level + PLANE);
  }

  /** Links a new pocket above `below`, which must be its column's highest. The caller fills in its fields. */
  appendPocket(tile: number, below: number): number {
    if (!this.freePocket) {
      this.freePocket = this.heap.allocate(UPPER_PAGE);
      for (let i = 0; i < PLANE - 1; i++) this.heap.words[this.freePocket + i + NEXT] = this.freePocket + i + 1;
    }
    const { words } = this.heap;
    const pocket = this.freePocket;
    this.freePocket = words[pocket + NEXT];
    words[pocket + NEXT] = 0;
    words[below + NEXT] = pocket;
    this.upperCounts[tile]++;
    return pocket;
  }

  removePocketsAbove(tile: number, below: number): void {
    const { words } = this.heap;
    for (let pocket = words[below + NEXT]; pocket;) {
      const next = words[pocket + NEXT];
      words[pocket + NEXT] = this.freePocket;
      this.freePocket = pocket;
      if (--this.upperCounts[tile] === 0) this.provisional.add(tile);
      pocket = next;
    }
    words[below + NEXT] = 0;
  }

  /** A set that gathers the tiles which change, starting with all that ever did. Call `flush` before reading it. */
  watch(): TileSet {
    this.flush();
    const watcher = new TileSet(this.pages.length);
    this.forEachTile((tile) => this.isOwn(tile) && watcher.add(tile));
    this.watchers.add(watcher);
    return watcher;
  }

  unwatch(watcher: TileSet): void {
    this.watchers.delete(watcher);
  }

  flush(): void {
    const { changed } = this;
    if (changed.count === 0) return;
    for (const watcher of this.watchers) for (let i = 0; i < changed.count; i++) watcher.add(changed.list[i]);
    changed.clear();
  }

  private isBesideAwake(tile: number): boolean {
    const { awake, stride } = this;
    return awake.has(tile + 1) || awake.has(tile - 1) || awake.has(tile + stride) || awake.has(tile - stride);
  }

  private createFlatPage(width: number, length: number): number {
    const page = this.heap.allocate(GROUND_PAGE);
    const { words } = this.heap;
    for (let cell = 0; cell < PLANE; cell++) {
      const inside = (cell & 15) < width && cell >> 4 < length;
      words[page + cell + TOP] = inside ? this.depth : WALL;
      words[page + cell + FIRM] = words[page + cell + FLOOR] = inside ? 0 : WALL;
    }
    return page;
  }
}
