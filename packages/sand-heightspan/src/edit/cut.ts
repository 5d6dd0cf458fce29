import { clamp } from '@engine/math';
import { THINNEST_ROOF } from '../erosion/roofs';
import { BOTTOM, FIRM, FLOOR, LEVEL, OWNER, PACKED, ROOF, TOP, TRODDEN } from '../grid/layout';
import { coreOf, MAX_PACKING } from '../grid/pockets';
import type { SpanGrid } from '../grid/span-grid';
import { Runs, type Strata } from '../grid/strata';

const whole = new Runs();
const kept = new Runs();
const removed = new Runs();

/** Removes all the sand of a pocket above a height, and gives what it was made of. The result is reused. */
export function cutOff(strata: Strata, words: Int32Array, pocket: number, height: number): Runs {
  const thickness = height - words[pocket + FLOOR];
  const packed = strata.packedBelow(strata.read(words, pocket, whole), words[pocket + PACKED], thickness);
  strata.write(words, pocket, whole.slice(0, thickness + packed, kept));
  words[pocket + TOP] = height;
  words[pocket + PACKED] = packed;
  words[pocket + TRODDEN] = 0;
  words[pocket + FIRM] = clamp(words[pocket + FIRM], coreOf(words, pocket), height);
  return whole.slice(thickness + packed, Infinity, removed);
}

/**
 * Removes the sand of a pocket between two heights, and gives its mass. What lay above comes down, or stays as a roof
 * if it is firm and `mayRoof`.
 */
export function cutOut(
  grid: SpanGrid,
  tile: number,
  pocket: number,
  low: number,
  high: number,
  mayRoof: boolean,
): number {
  const { strata } = grid;
  let { words } = grid.heap;
  const floor = words[pocket + FLOOR];
  const firm = words[pocket + FIRM];
  const top = words[pocket + TOP];
  const packed = words[pocket + PACKED];
  strata.read(words, pocket, whole);
  const packedUnder = strata.packedBelow(whole, packed, low - floor);
  const packedOver = clamp(
    packed - strata.packedBelow(whole, packed, high - floor),
    0,
    Math.min(packed - packedUnder, (top - high) * MAX_PACKING),
  );
  const start = low - floor + packedUnder;
  const end = high - floor + packed - packedOver;
  const over = whole.slice(end, Infinity, removed);
  const isRoof = mayRoof && firm - high >= THINNEST_ROOF && strata.rules[over.layers[0]].overhang > 0;

  whole.slice(0, start, kept);
  strata.write(words, pocket, isRoof ? kept : whole.addSlice(end, Infinity, kept));
  words[pocket + TOP] = isRoof ? low : low + top - high;
  words[pocket + PACKED] = packedUnder + (isRoof ? 0 : packedOver);
  words[pocket + TRODDEN] = 0;
  words[pocket + FIRM] = clamp(firm, coreOf(words, pocket), words[pocket + TOP]);
  if (isRoof) {
    const roof = grid.insertPocket(tile, pocket);
    grid.mayHaveRoofs = true;
    words = grid.heap.words;
    words[roof + OWNER] = ROOF;
    words[roof + BOTTOM] = words[roof + FLOOR] = high;
    words[roof + TOP] = top;
    words[roof + PACKED] = packedOver;
    words[roof + TRODDEN] = words[roof + LEVEL] = 0;
    words[roof + FIRM] = Math.max(firm, coreOf(words, roof));
    strata.write(words, roof, over);
  }
  return end - start;
}
