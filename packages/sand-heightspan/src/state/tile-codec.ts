// A tile as one array, for saves, undo and workers: four planes of the ground pockets, then a record for each upper
// pocket, by cell and bottom up. Saved files hold these, so the order never changes.
import { BOTTOM, FIRM, FLOOR, LEVEL, NEXT, OWNER, PACKED, PLANE, SKY, TOP, WALL } from '../grid/layout';
import { coreOf } from '../grid/pockets';
import type { SpanGrid } from '../grid/span-grid';

const GROUND_FIELDS = [TOP, FIRM, FLOOR, PACKED];
const UPPER_FIELDS = [...GROUND_FIELDS, BOTTOM, OWNER, LEVEL];
const GROUND_WORDS = GROUND_FIELDS.length * PLANE;
/** The cell, then the fields. */
const RECORD = 1 + UPPER_FIELDS.length;

/** Gives nothing for a tile that is as it was made. */
export function encodeTile(grid: SpanGrid, tile: number): Int32Array | undefined {
  if (grid.isPristine(tile)) return undefined;
  const { words } = grid.heap;
  const page = grid.pages[tile];
  const code = new Int32Array(GROUND_WORDS + grid.upperCounts[tile] * RECORD);
  GROUND_FIELDS.forEach((field, i) => code.set(words.subarray(page + field, page + field + PLANE), i * PLANE));
  for (let cell = 0, at = GROUND_WORDS; at < code.length; cell++) {
    for (let pocket = words[page + cell + NEXT]; pocket; pocket = words[pocket + NEXT]) {
      code[at++] = cell;
      for (const field of UPPER_FIELDS) code[at++] = words[pocket + field];
    }
  }
  return code;
}

export function decodeTile(grid: SpanGrid, tile: number, code: Int32Array | undefined): void {
  const page = grid.touchTile(tile);
  for (let cell = 0; cell < PLANE && grid.upperCounts[tile] > 0; cell++) grid.removePocketsAbove(tile, page + cell);
  const flat = grid.flatPageOf(tile);
  GROUND_FIELDS.forEach((field, i) => {
    if (code) grid.heap.words.set(code.subarray(i * PLANE, (i + 1) * PLANE), page + field);
    else grid.heap.words.copyWithin(page + field, flat + field, flat + field + PLANE);
  });
  for (let at = GROUND_WORDS, pocket = 0; code && at < code.length; at += RECORD) {
    const isSameCell = at > GROUND_WORDS && code[at] === code[at - RECORD];
    pocket = grid.appendPocket(tile, isSameCell ? pocket : page + code[at]);
    for (let i = 0; i < UPPER_FIELDS.length; i++) grid.heap.words[pocket + UPPER_FIELDS[i]] = code[at + 1 + i];
  }
}

/** Whether `decodeTile` can read it without leaving the tile. */
export function isWellFormed(code: Int32Array): boolean {
  if (code.length < GROUND_WORDS || (code.length - GROUND_WORDS) % RECORD !== 0) return false;
  for (let at = GROUND_WORDS, last = 0; at < code.length; last = code[at], at += RECORD) {
    if (code[at] < last || code[at] >= PLANE) return false;
  }
  return true;
}

/** Whether every column of a tile keeps the order that the simulation relies on. */
export function isSound(
  grid: SpanGrid,
  tile: number,
  isOwnerAt: (owner: number, x: number, z: number) => boolean,
): boolean {
  const { words } = grid.heap;
  for (let cell = 0; cell < PLANE; cell++) {
    const x = grid.tileX(tile) + (cell & 15);
    const z = grid.tileZ(tile) + (cell >> 4);
    const ground = grid.pages[tile] + cell;
    if (!grid.contains(x, z)) {
      if (words[ground + NEXT] || words[ground + PACKED]) return false;
      if (words[ground + TOP] !== WALL || words[ground + FIRM] !== WALL || words[ground + FLOOR] !== WALL) return false;
      continue;
    }
    for (let pocket = ground, below = 0; pocket; below = words[pocket + TOP], pocket = words[pocket + NEXT]) {
      const floor = words[pocket + FLOOR];
      const firm = words[pocket + FIRM];
      if (floor < below || words[pocket + PACKED] < 0 || words[pocket + PACKED] > SKY) return false;
      if (firm < coreOf(words, pocket) || words[pocket + TOP] < firm || words[pocket + TOP] > SKY) return false;
      if (pocket === ground) continue;
      if (words[pocket + BOTTOM] < below || words[pocket + BOTTOM] >= floor) return false;
      if (!isOwnerAt(words[pocket + OWNER], x, z)) return false;
    }
  }
  return true;
}
