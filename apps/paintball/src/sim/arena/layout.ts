import { randomOf } from '../stateless-random';

// Tiles alternate between thin (even) and wide (odd) along both axes: rooms are odd-odd, posts even-even, and the
// tiles between two rooms are walls or doorways. Every change is made twice, half a turn apart, so neither team is favoured.

/** Tiles along X. */
export const COLUMNS = 23;
/** Tiles along Z. */
export const ROWS = 27;
const THIN = 0.9;
const WIDE = 3.3;
/** The share of the walls left by the spanning tree that is opened to make loops. */
const EXTRA_DOORWAYS = 0.12;

/** What fills a tile. All but `hedge` are floors. */
export type Tile = 'hedge' | 'grass' | 'gravel' | 'paving' | 'sand' | 'team0' | 'team1';

/** A rectangle of tiles, both ends included. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The plan of a maze. */
export interface Layout {
  /** By `row * COLUMNS + column`. */
  tiles: Tile[];
  /** The open courts of one half. */
  courts: Area[];
  /** The doorways of one half that the main path passes, as tile indices. */
  gates: number[];
}

/** The middle of the maze. */
export const PLAZA: Area = { left: 7, top: 11, right: 15, bottom: 15 };
/** The sand pit, inside the plaza. */
export const PIT: Area = { left: 9, top: 12, right: 13, bottom: 14 };
/** Team 1's base. Team 0's lies opposite. */
export const BASE: Area = { left: 9, top: 1, right: 13, bottom: 3 };

/** The X of a column's low edge. Halves give a tile's middle. */
export function columnX(column: number): number {
  return offset(column) - offset(COLUMNS) / 2;
}

/** The Z of a row's low edge. Halves give a tile's middle. */
export function rowZ(row: number): number {
  return offset(row) - offset(ROWS) / 2;
}

function offset(line: number): number {
  const pairs = Math.floor(line / 2);
  const rest = line - pairs * 2;
  return pairs * (THIN + WIDE) + Math.min(rest, 1) * THIN + Math.max(rest - 1, 0) * WIDE;
}

const STEPS = [1, -1, COLUMNS, -COLUMNS];
const at = (column: number, row: number): number => row * COLUMNS + column;
const opposite = (tile: number): number => COLUMNS * ROWS - 1 - tile;

/** Plans a maze with no dead ends, two bases, a plaza and four courts. */
export function planMaze(seed: number, night: boolean): Layout {
  const tiles = new Array<Tile>(COLUMNS * ROWS).fill('hedge');
  const pick = (purpose: number, count: number): number => Math.floor(randomOf(seed, purpose, 0) * count);
  const court = (left: number, top: number): Area => ({ left, top, right: left + 2, bottom: top + 2 });
  const courts = [court(1 + 2 * pick(1, 2), 3 + 2 * pick(2, 3)), court(17 + 2 * pick(3, 2), 3 + 2 * pick(4, 3))];

  for (let row = 1; row < ROWS; row += 2)
    for (let column = 1; column < COLUMNS; column += 2) tiles[at(column, row)] = 'grass';
  for (const area of courts) fill(tiles, area, 'grass');
  fill(tiles, BASE, 'paving');
  fill(tiles, PLAZA, 'paving');
  if (!night) fill(tiles, PIT, 'sand');
  for (const doorway of [at(8, 3), at(14, 1), at(9 + 4 * pick(5, 2), 4), at(6, 11 + 4 * pick(6, 2)), at(11, 10)]) {
    open(tiles, doorway, 'grass');
  }
  carveDoorways(tiles, seed);
  removeLonePosts(tiles);
  const gates = layMainPath(tiles);
  tiles[at(11, 1)] = 'team1';
  tiles[opposite(at(11, 1))] = 'team0';
  return { tiles, courts, gates };
}

function open(tiles: Tile[], tile: number, floor: Tile): void {
  tiles[tile] = tiles[opposite(tile)] = floor;
}

function fill(tiles: Tile[], area: Area, floor: Tile): void {
  for (let row = area.top; row <= area.bottom; row++) {
    for (let column = area.left; column <= area.right; column++) open(tiles, at(column, row), floor);
  }
}

function carveDoorways(tiles: Tile[], seed: number): void {
  const walls: { tile: number; step: number }[] = [];
  for (let row = 1; row < ROWS - 1; row++) {
    for (let column = 1 + (row % 2); column < COLUMNS - 1; column += 2) {
      const wall = { tile: at(column, row), step: row % 2 ? 1 : COLUMNS };
      // Bases and the plaza keep the doorways that they were given.
      const bordersPaving = tiles[wall.tile - wall.step] === 'paving' || tiles[wall.tile + wall.step] === 'paving';
      if (tiles[wall.tile] === 'hedge' && wall.tile < opposite(wall.tile) && !bordersPaving) walls.push(wall);
    }
  }
  walls.sort((a, b) => randomOf(seed, 10, a.tile) - randomOf(seed, 10, b.tile));

  // A long way round counts as no way: that both connects every room and keeps detours short.
  for (const { tile, step } of walls) {
    const detour = walkingDistances(tiles, tile - step)[tile + step];
    if (detour > 22 || (detour > 6 && randomOf(seed, 11, tile) < EXTRA_DOORWAYS)) open(tiles, tile, 'grass');
  }
  const isDeadEnd = (room: number): boolean => STEPS.filter((step) => tiles[room + step] !== 'hedge').length < 2;
  for (const { tile, step } of walls) {
    if (isDeadEnd(tile - step) || isDeadEnd(tile + step)) open(tiles, tile, 'grass');
  }
}

function removeLonePosts(tiles: Tile[]): void {
  for (let row = 2; row < ROWS - 1; row += 2) {
    for (let column = 2; column < COLUMNS - 1; column += 2) {
      const post = at(column, row);
      if (tiles[post] === 'hedge' && STEPS.every((step) => tiles[post + step] !== 'hedge')) tiles[post] = 'grass';
    }
  }
}

/** Gravels the shortest way from each base to the plaza, so that a newcomer finds the fight. */
function layMainPath(tiles: Tile[]): number[] {
  const distances = walkingDistances(tiles, at(11, 13));
  const gates: number[] = [];
  for (let room = at(11, 3); distances[room] > 0;) {
    const step = STEPS.find(
      (step) => distances[room + step] < distances[room] && distances[room + 2 * step] < distances[room + step],
    );
    if (step === undefined) break;
    if ((tiles[room] === 'paving') !== (tiles[room + 2 * step] === 'paving') && tiles[room + step] === 'grass') {
      gates.push(room + step);
    }
    for (const tile of [room + step, room + 2 * step]) if (tiles[tile] === 'grass') open(tiles, tile, 'gravel');
    room += 2 * step;
  }
  return gates;
}

/** Tiles walked from `start` to each tile, or Infinity. */
function walkingDistances(tiles: Tile[], start: number): number[] {
  const distances = new Array<number>(tiles.length).fill(Infinity);
  distances[start] = 0;
  const queue = [start];
  for (const tile of queue) {
    for (const step of STEPS) {
      if (tiles[tile + step] === 'hedge' || distances[tile + step] < Infinity) continue;
      distances[tile + step] = distances[tile] + 1;
      queue.push(tile + step);
    }
  }
  return distances;
}
