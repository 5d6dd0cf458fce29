/** A set of tile numbers that adds, tests and lists without allocating. */
export class TileSet {
  readonly list: Int32Array;
  count = 0;
  private readonly held: Uint8Array;

  constructor(capacity: number) {
    this.list = new Int32Array(capacity);
    this.held = new Uint8Array(capacity);
  }

  add(tile: number): void {
    if (this.held[tile]) return;
    this.held[tile] = 1;
    this.list[this.count++] = tile;
  }

  has(tile: number): boolean {
    return this.held[tile] === 1;
  }

  /** Removes the tile at this place in the list, and puts the last one there. */
  removeAt(index: number): void {
    this.held[this.list[index]] = 0;
    this.list[index] = this.list[--this.count];
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.held[this.list[i]] = 0;
    this.count = 0;
  }

  /** A copy of the tiles, in order. */
  sorted(): Int32Array {
    return this.list.slice(0, this.count).sort();
  }
}
