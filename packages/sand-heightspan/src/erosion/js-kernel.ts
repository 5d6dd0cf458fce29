// The twin of assembly/erosion.ts, rounding to float32 wherever that does. Two copies are worth keeping here: the SIMD
// kernel is about ten times as fast, and this one runs where a browser or a page's security policy refuses WebAssembly.
// The tests hold both to the same bits.
//
// A column whose downhill gradient is steeper than `start` sends each lower neighbour a share of the drop to it, scaled
// by how far the gradient exceeds `stop`. Comparing neighbours pair by pair piles an octagon; the gradient piles a cone.
// Shares are whole numbers, taken here and added there, so no sand is lost to rounding.
import type { Heap } from '../grid/heap';
import {
  BLOCK_EAST,
  BLOCK_SKIPPED,
  BLOCK_WEST,
  BLOCK_WORDS,
  FIRM,
  FLOOR,
  JOB_BLOCK,
  JOB_EAST,
  JOB_MOVED,
  JOB_NORTH,
  JOB_PAGE,
  JOB_SOUTH,
  JOB_STACKED,
  JOB_WEST,
  JOB_WORDS,
  LEAST_LOOSE,
  MOST_LOOSE,
  NEXT,
  PLANE,
  ROUNDING,
  TILE,
} from '../grid/layout';
import { breakWall, ceilingOf } from '../grid/pockets';
import type { Kernel } from './kernel-exports';

const { fround, max, min, sqrt } = Math;
const RATE = fround(0.24);
const NEARLY_ALL = fround(0.99999);
const LAST = TILE - 1;
const MAGIC = 1.5 * 2 ** 23;

/** Rounds to the nearest whole number, and ties to even, as the float32 sum does. */
function share(weight: number, drop: number): number {
  return (fround(fround(weight * drop) + MAGIC) - MAGIC) | 0;
}

function hasUpperSand(words: Int32Array, ground: number): boolean {
  for (let pocket = words[ground + NEXT]; pocket; pocket = words[pocket + NEXT]) {
    if (words[pocket] > words[pocket + FLOOR]) return true;
  }
  return false;
}

function flowTile(words: Int32Array, job: number, start: number, stop: number, wall: number): number {
  const page = words[job + JOB_PAGE];
  const block = words[job + JOB_BLOCK];
  const startSquared = fround(start * start);
  const stacked = words[job + JOB_STACKED] !== 0;
  let moved = 0;
  words.fill(0, block, block + BLOCK_WORDS);
  for (let cell = 0; cell < PLANE; cell++) {
    const x = cell & LAST;
    const z = cell >> 4;
    const at = page + cell;
    const east = x < LAST ? at + 1 : words[job + JOB_EAST] + cell - LAST;
    const west = x > 0 ? at - 1 : words[job + JOB_WEST] + cell + LAST;
    const south = z < LAST ? at + TILE : words[job + JOB_SOUTH] + x;
    const north = z > 0 ? at - TILE : words[job + JOB_NORTH] + LAST * TILE + x;
    const top = words[at];
    if (stacked && hasUpperSand(words, at)) words[block + BLOCK_SKIPPED + z] |= 0x10000 << x;
    // Sand that reaches a ceiling beside it may be stopped by it, or spill onto the solid: that is the graph pass's job.
    const meetsCeiling =
      stacked &&
      top + ROUNDING >
        min(ceilingOf(words, east), ceilingOf(words, west), ceilingOf(words, south), ceilingOf(words, north));
    const bits = (1 << x) | (0x10000 << z);
    if (
      wall > 0 &&
      !meetsCeiling &&
      breakWall(words, at, min(words[east], words[west], words[south], words[north]), wall)
    )
      moved |= bits;

    const dE = fround(max(top - words[east], 0));
    const dW = fround(max(top - words[west], 0));
    const dS = fround(max(top - words[south], 0));
    const dN = fround(max(top - words[north], 0));
    const slopeSquared = fround(fround(fround(dE * dE) + fround(dW * dW)) + fround(fround(dS * dS) + fround(dN * dN)));
    if (slopeSquared <= startSquared) continue;
    if (meetsCeiling) words[block + BLOCK_SKIPPED + z] |= 1 << x;
    const loose = top - words[at + FIRM];
    if (meetsCeiling || loose < LEAST_LOOSE) continue;

    const excess = fround(1 - fround(stop / fround(sqrt(slopeSquared))));
    const drops = fround(fround(dE + dW) + fround(dS + dN));
    const most = fround(fround(NEARLY_ALL * (min(loose, MOST_LOOSE) - ROUNDING)) / drops);
    const weight = min(fround(RATE * excess), most);
    const qE = share(weight, dE);
    const qW = share(weight, dW);
    const qS = share(weight, dS);
    const qN = share(weight, dN);
    const out = qE + qW + qS + qN;
    const change = block + TILE + cell;
    words[change] -= out;
    words[x < LAST ? change + 1 : block + BLOCK_EAST + z] += qE;
    words[x > 0 ? change - 1 : block + BLOCK_WEST + z] += qW;
    words[change + TILE] += qS;
    words[change - TILE] += qN;
    moved |= bits;
  }
  return moved;
}

function applyTile(words: Int32Array, job: number): void {
  const page = words[job + JOB_PAGE];
  const block = words[job + JOB_BLOCK];
  for (let cell = 0; cell < PLANE; cell++) words[page + cell] += words[block + TILE + cell];
  for (let i = 0; i < TILE; i++) {
    words[words[job + JOB_NORTH] + LAST * TILE + i] += words[block + i];
    words[words[job + JOB_SOUTH] + i] += words[block + TILE + PLANE + i];
    words[words[job + JOB_WEST] + i * TILE + LAST] += words[block + BLOCK_WEST + i];
    words[words[job + JOB_EAST] + i * TILE] += words[block + BLOCK_EAST + i];
  }
}

/** It may mark more columns than its twin does, since the graph pass decides which of them move. */
function markSteep(words: Int32Array, job: number, start: number): void {
  const page = words[job + JOB_PAGE];
  const skipped = words[job + JOB_BLOCK] + BLOCK_SKIPPED;
  words.fill(0, skipped, skipped + TILE);
  for (let cell = 0; cell < PLANE; cell++) {
    const x = cell & LAST;
    const at = page + cell;
    const isInner = x > 0 && x < LAST && cell >= TILE && cell < PLANE - TILE;
    const drop = isInner ? words[at] - min(words[at + 1], words[at - 1], words[at + TILE], words[at - TILE]) : start;
    if (2 * drop >= start) words[skipped + (cell >> 4)] |= 1 << x;
    if (hasUpperSand(words, at)) words[skipped + (cell >> 4)] |= 0x10000 << x;
  }
}

export function createJsKernel(heap: Heap): Kernel {
  return {
    flow(jobs, count, start, stop, wall) {
      const { words } = heap;
      for (let job = jobs; job < jobs + count * JOB_WORDS; job += JOB_WORDS) {
        words[job + JOB_MOVED] = flowTile(words, job, start, stop, wall);
      }
    },
    apply(jobs, count) {
      const { words } = heap;
      for (let job = jobs; job < jobs + count * JOB_WORDS; job += JOB_WORDS) {
        if (words[job + JOB_MOVED]) applyTile(words, job);
      }
    },
    findSteep(jobs, count, start) {
      for (let job = jobs; job < jobs + count * JOB_WORDS; job += JOB_WORDS) markSteep(heap.words, job, start);
    },
  };
}
