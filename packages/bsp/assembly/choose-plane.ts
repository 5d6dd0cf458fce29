// Chooses a node's plane by surface-area cost, on all three axes at once: one lane each.
//
// Bins only count. The candidates are the first start and the last end in each bin, so a plane lands exactly on a wall
// or floor, and the air in front of it becomes an empty leaf. Planes at the bins' own edges would cut beside the wall.
import { BEST_PLANES, PLANE_BINS } from '../src/build/kernel-layout';
import { HIGH, ITEM } from './items';

/** What a plane costs, in triangle tests. From 2 to 6 rays take much the same time, and 4 needs 40% less memory than 2. */
const STEP_COST: f32 = 4;
/** The discount for a plane that cuts off empty space. */
const EMPTY_SHARE: f32 = 0.8;
const MAX_BINS = 32;

/** Each bin has the counts of starts and of ends, then for each axis the least start, then for each the greatest end. */
const BINS: usize = PLANE_BINS;
const BIN: usize = 128;
const ENDS: usize = 16;
const FIRST_STARTS: usize = 32;
const LAST_ENDS: usize = 80;

/** The choice. Triangles that lie in the plane go to the low side where `flatGoesLow`. */
export let axis: usize = 0;
export let plane: f32 = 0;
export let flatGoesLow: bool = false;

const BEST: usize = BEST_PLANES;

function fillBins(from: usize, to: usize, min: v128, size: v128, bins: i32): void {
  for (let bin = BINS, end = BINS + <usize>bins * BIN; bin < end; bin += BIN) {
    const most = f32x4.splat(Infinity),
      least = f32x4.splat(-Infinity),
      zero = i32x4.splat(0);
    v128.store(bin, zero);
    v128.store(bin, zero, ENDS);
    v128.store(bin, most, FIRST_STARTS);
    v128.store(bin, most, FIRST_STARTS + 16);
    v128.store(bin, most, FIRST_STARTS + 32);
    v128.store(bin, least, LAST_ENDS);
    v128.store(bin, least, LAST_ENDS + 16);
    v128.store(bin, least, LAST_ENDS + 32);
  }
  const scale = f32x4.div(f32x4.splat(<f32>bins - 1.001), f32x4.pmax(size, f32x4.splat(1e-30)));
  // Adding 2^23 leaves the rounded bin in the low bits, which is several times faster than converting.
  const shift = f32x4.splat(8388608),
    lowBits = i32x4.splat(63);
  for (let item = from; item < to; item += ITEM) {
    const start = v128.load(item),
      end = v128.load(item, HIGH);
    const starts = i32x4.shl(v128.and(f32x4.add(f32x4.mul(f32x4.sub(start, min), scale), shift), lowBits), 7);
    const ends = i32x4.shl(v128.and(f32x4.add(f32x4.mul(f32x4.sub(end, min), scale), shift), lowBits), 7);
    let bin = <usize>i32x4.extract_lane(starts, 0);
    store<i32>(bin, load<i32>(bin, BINS) + 1, BINS);
    v128.store(bin, f32x4.pmin(v128.load(bin, BINS + FIRST_STARTS), start), BINS + FIRST_STARTS);
    bin = <usize>i32x4.extract_lane(starts, 1);
    store<i32>(bin, load<i32>(bin, BINS + 4) + 1, BINS + 4);
    v128.store(bin, f32x4.pmin(v128.load(bin, BINS + FIRST_STARTS + 16), start), BINS + FIRST_STARTS + 16);
    bin = <usize>i32x4.extract_lane(starts, 2);
    store<i32>(bin, load<i32>(bin, BINS + 8) + 1, BINS + 8);
    v128.store(bin, f32x4.pmin(v128.load(bin, BINS + FIRST_STARTS + 32), start), BINS + FIRST_STARTS + 32);
    bin = <usize>i32x4.extract_lane(ends, 0);
    store<i32>(bin, load<i32>(bin, BINS + ENDS) + 1, BINS + ENDS);
    v128.store(bin, f32x4.pmax(v128.load(bin, BINS + LAST_ENDS), end), BINS + LAST_ENDS);
    bin = <usize>i32x4.extract_lane(ends, 1);
    store<i32>(bin, load<i32>(bin, BINS + ENDS + 4) + 1, BINS + ENDS + 4);
    v128.store(bin, f32x4.pmax(v128.load(bin, BINS + LAST_ENDS + 16), end), BINS + LAST_ENDS + 16);
    bin = <usize>i32x4.extract_lane(ends, 2);
    store<i32>(bin, load<i32>(bin, BINS + ENDS + 8) + 1, BINS + ENDS + 8);
    v128.store(bin, f32x4.pmax(v128.load(bin, BINS + LAST_ENDS + 32), end), BINS + LAST_ENDS + 32);
  }
}

/** Returns whether some plane makes the node's items cheaper to search than a leaf would be. */
export function choosePlane(from: usize, to: usize, min: v128, max: v128): bool {
  const count = <f32>((to - from) / ITEM);
  const bins = <i32>Mathf.min(count + 1, <f32>MAX_BINS);
  const size = f32x4.sub(max, min);
  fillBins(from, to, min, size, bins);
  // Half the surface of a box cut to some length along an axis is cap + rim * length.
  const next = v128.shuffle<f32>(size, size, 1, 2, 0, 3),
    last = v128.shuffle<f32>(size, size, 2, 0, 1, 3);
  const cap = f32x4.mul(next, last),
    rim = f32x4.add(next, last);
  const leafCost = (count - STEP_COST) * f32x4.extract_lane(f32x4.add(cap, f32x4.mul(rim, size)), 0);
  const all = f32x4.splat(count),
    zero = f32x4.splat(0),
    one = f32x4.splat(1),
    emptyShare = f32x4.splat(EMPTY_SHARE);
  let bestCost = f32x4.splat(leafCost),
    bestPlane = zero,
    bestIsEnd = zero;
  let below = zero,
    above = all;
  for (let bin = BINS, end = BINS + <usize>bins * BIN; bin < end; bin += BIN) {
    const starts = f32x4.convert_i32x4_s(v128.load(bin)),
      ends = f32x4.convert_i32x4_s(v128.load(bin, ENDS));
    const first = v128.load32_lane(
      bin + FIRST_STARTS + 40,
      v128.load32_lane(bin + FIRST_STARTS + 20, v128.load(bin, FIRST_STARTS), 1),
      2,
    );
    const final = v128.load32_lane(
      bin + LAST_ENDS + 40,
      v128.load32_lane(bin + LAST_ENDS + 20, v128.load(bin, LAST_ENDS), 1),
      2,
    );
    // Where all the bin's ends come before its starts, no item in it is on both sides of either candidate.
    const areApart = f32x4.le(final, first);

    const highCount = f32x4.pmax(f32x4.sub(above, v128.and(ends, areApart)), f32x4.sub(all, below));
    let cost = f32x4.add(
      f32x4.mul(below, f32x4.add(cap, f32x4.mul(rim, f32x4.sub(first, min)))),
      f32x4.mul(highCount, f32x4.add(cap, f32x4.mul(rim, f32x4.sub(max, first)))),
    );
    cost = f32x4.mul(cost, v128.bitselect(emptyShare, one, f32x4.eq(below, zero)));
    let wins = v128.and(f32x4.lt(cost, bestCost), v128.and(f32x4.gt(first, min), f32x4.le(first, max)));
    bestCost = v128.bitselect(cost, bestCost, wins);
    bestPlane = v128.bitselect(first, bestPlane, wins);
    bestIsEnd = v128.andnot(bestIsEnd, wins);

    below = f32x4.add(below, starts);
    above = f32x4.sub(above, ends);
    const lowCount = f32x4.pmax(f32x4.sub(below, v128.and(starts, areApart)), f32x4.sub(all, above));
    cost = f32x4.add(
      f32x4.mul(lowCount, f32x4.add(cap, f32x4.mul(rim, f32x4.sub(final, min)))),
      f32x4.mul(above, f32x4.add(cap, f32x4.mul(rim, f32x4.sub(max, final)))),
    );
    cost = f32x4.mul(cost, v128.bitselect(emptyShare, one, f32x4.eq(above, zero)));
    wins = v128.and(f32x4.lt(cost, bestCost), v128.and(f32x4.lt(final, max), f32x4.ge(final, min)));
    bestCost = v128.bitselect(cost, bestCost, wins);
    bestPlane = v128.bitselect(final, bestPlane, wins);
    bestIsEnd = v128.or(bestIsEnd, wins);
  }
  v128.store(BEST, bestCost);
  v128.store(BEST, bestPlane, 16);
  v128.store(BEST, bestIsEnd, 32);
  axis = <usize>(load<f32>(BEST, 4) < load<f32>(BEST));
  axis = select<usize>(2, axis, load<f32>(BEST, 8) < load<f32>(BEST + axis * 4));
  plane = load<f32>(BEST + axis * 4, 16);
  flatGoesLow = load<i32>(BEST + axis * 4, 32) !== 0;
  return load<f32>(BEST + axis * 4) < leafCost;
}
