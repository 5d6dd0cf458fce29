// Walks rays through the folded tree. The walk and a first test of each triangle work in single precision, with margins
// wide enough never to leave one out. What is left is decided in doubles, by cross-triangle.ts.
//
// Nanoseconds a ray in dungeon: 1,050 for a plane-by-plane walk in JavaScript, 680 for that walk here, and 460 with the
// tree folded, while JavaScript still decided each triangle. src/ray/kernel-layout.ts lays out the memory.
import {
  BATCH_DIRECTIONS,
  BATCH_DISTANCES,
  BATCH_ORIGINS,
  BATCH_TRIANGLES,
  RAY_DIRECTION,
  RAY_DOUBT,
  RAY_LIMIT,
  RAY_ORIGIN,
  SLOT_CORNERS,
  SLOT_FORKS,
  SLOT_LAYERS,
  SLOT_MEMBERS,
  SLOT_NODES,
  TRACE_ROOM,
} from '../src/ray/kernel-layout';
import { crossTriangle } from './cross-triangle';
import { COUNT_BITS, HIGHS, LINKS, MOST_COUNTED } from './fold';
export { fold } from './fold';

/**
 * About twice what rounding can do, as a share of the numbers concerned. It is never taken of the level's size, or one
 * stray corner far away would slow every ray.
 */
const MARGIN: f32 = 2e-6;

// What is worked out once for each ray. It is kept in memory, since V8 would otherwise move the sums into the loops.
const ORIGIN: usize = TRACE_ROOM;
const DIRECTION: usize = ORIGIN + 16;
const LIMIT: usize = DIRECTION + 16;
const INVERSE: usize = LIMIT + 16;
const NEAR_ORIGIN: usize = INVERSE + 16;
const FAR_ORIGIN: usize = NEAR_ORIGIN + 16;
const NEAR_SIDE: usize = FAR_ORIGIN + 16;
const FAR_SIDE: usize = NEAR_SIDE + 16;
const SHEAR: usize = FAR_SIDE + 16;
const OFFSET: usize = SHEAR + 16;
const ORIGIN_SIZE: usize = OFFSET + 16;
const ROWS: usize = ORIGIN_SIZE + 16;
const NEAR_INVERSE: usize = ROWS + 16;
const FAR_INVERSE: usize = NEAR_INVERSE + 16;

/** What is still to visit, nearest last: when the ray enters each, and its link. */
const TIMES: usize = FAR_INVERSE + 16;
const PENDING: usize = TIMES + 1024;

/** Reads three doubles as floats. */
function narrow(at: usize): v128 {
  const low = f32x4.demote_f64x2_zero(v128.load(at)),
    high = f32x4.demote_f64x2_zero(v128.load64_zero(at, 16));
  return v128.shuffle<f32>(low, high, 0, 1, 4, 5);
}

function prepare(slot: usize, mainAxis: usize): void {
  const origin = narrow(RAY_ORIGIN),
    direction = narrow(RAY_DIRECTION);
  v128.store(ORIGIN, origin);
  v128.store(DIRECTION, direction);
  // Never -0, since the walk compares its bits.
  store<f32>(LIMIT, Mathf.abs(<f32>load<f64>(RAY_LIMIT)));
  const sizes = f32x4.add(f32x4.abs(origin), f32x4.splat(1e-3 + <f32>load<f64>(RAY_DOUBT) / MARGIN));
  const largest = f32x4.pmax(
    v128.shuffle<f32>(sizes, sizes, 0, 0, 0, 0),
    f32x4.pmax(v128.shuffle<f32>(sizes, sizes, 1, 1, 1, 1), v128.shuffle<f32>(sizes, sizes, 2, 2, 2, 2)),
  );
  const rounding = f32x4.mul(largest, f32x4.splat(MARGIN));
  const signs = v128.and(direction, f32x4.splat(-0.0));
  // An axis with no motion is given a tiny one. With the margin, a ray in a plane then visits both its sides.
  const inverse = f32x4.div(f32x4.splat(1), f32x4.add(direction, v128.or(signs, f32x4.splat(1e-30))));
  const goesDown = i32x4.shr_s(direction, 31);
  const lows = i32x4(0, 16, 32, 0),
    highs = i32x4.add(lows, i32x4.splat(<i32>HIGHS));
  v128.store(INVERSE, inverse);
  v128.store(NEAR_INVERSE, f32x4.mul(inverse, f32x4.splat(1 - MARGIN)));
  v128.store(FAR_INVERSE, f32x4.mul(inverse, f32x4.splat(1 + MARGIN)));
  v128.store(NEAR_ORIGIN, f32x4.add(origin, v128.or(signs, rounding)));
  v128.store(FAR_ORIGIN, f32x4.sub(origin, v128.or(signs, rounding)));
  v128.store(NEAR_SIDE, v128.bitselect(highs, lows, goesDown));
  v128.store(FAR_SIDE, v128.bitselect(lows, highs, goesDown));
  v128.store(ORIGIN_SIZE, largest);

  // For triangles, space is sheared so that the ray is the main axis.
  const across = ((<usize>1) << mainAxis) & 3,
    up = ((<usize>1) << across) & 3;
  const pace = load<f32>(mainAxis * 4, INVERSE),
    along = load<f32>(mainAxis * 4, ORIGIN);
  const shearX = load<f32>(across * 4, DIRECTION) * pace,
    shearY = load<f32>(up * 4, DIRECTION) * pace;
  store<f32>(SHEAR, shearX);
  store<f32>(SHEAR, shearY, 4);
  store<f32>(OFFSET, load<f32>(across * 4, ORIGIN) - shearX * along);
  store<f32>(OFFSET, load<f32>(up * 4, ORIGIN) - shearY * along, 4);
  store<usize>(ROWS, load<usize>(slot, SLOT_CORNERS) + across * 12);
  store<usize>(ROWS, load<usize>(slot, SLOT_CORNERS) + up * 12, 4);
  store<usize>(ROWS, load<usize>(slot, SLOT_CORNERS) + mainAxis * 12, 8);
}

/** When the ray is first within each of a fork's four boxes along one axis, given as the offset of its lane. */
function entryTimes(fork: usize, lane: usize): v128 {
  const sides = v128.load(fork + load<usize>(NEAR_SIDE + lane));
  return f32x4.mul(f32x4.sub(sides, v128.load32_splat(NEAR_ORIGIN + lane)), v128.load32_splat(NEAR_INVERSE + lane));
}

function exitTimes(fork: usize, lane: usize): v128 {
  const sides = v128.load(fork + load<usize>(FAR_SIDE + lane));
  return f32x4.mul(f32x4.sub(sides, v128.load32_splat(FAR_ORIGIN + lane)), v128.load32_splat(FAR_INVERSE + lane));
}

/**
 * Returns the nearest triangle that the ray crosses, or -1, and leaves its distance as the ray's limit. Of triangles at
 * the same distance the first in the mesh wins, so the answer is the same in whatever order they come.
 */
export function trace(slot: usize, mainAxis: usize, mask: i32, isAnyEnough: bool): i32 {
  prepare(slot, mainAxis);
  let link = load<i32>(slot, SLOT_FORKS),
    top: usize = 0,
    tried = -1,
    found = -1;
  for (;;) {
    if (link >= 0) {
      const fork = <usize>link;
      // Times are compared as integers, which is faster, and orders them rightly wherever they are above zero.
      const enter = i32x4.max_s(
        i32x4.max_s(entryTimes(fork, 0), entryTimes(fork, 4)),
        i32x4.max_s(entryTimes(fork, 8), i32x4.splat(0)),
      );
      const leave = i32x4.min_s(
        i32x4.min_s(exitTimes(fork, 0), exitTimes(fork, 4)),
        i32x4.min_s(exitTimes(fork, 8), v128.load32_splat(LIMIT)),
      );
      const missed = i32x4.gt_s(enter, leave);
      const met = i32x4.bitmask(missed) ^ 15;
      if (met !== 0) {
        if ((met & (met - 1)) === 0) {
          link = load<i32>(fork + <usize>ctz(met) * 4, LINKS);
          continue;
        }
        // Each time carries its lane in its low bits through a sorting network: farthest first, and the misses last.
        let keys = v128.or(v128.or(v128.and(enter, i32x4.splat(~15)), i32x4(0, 4, 8, 12)), missed);
        let other = v128.shuffle<i32>(keys, keys, 1, 0, 3, 2);
        keys = v128.shuffle<i32>(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 5, 2, 7);
        other = v128.shuffle<i32>(keys, keys, 2, 3, 0, 1);
        keys = v128.shuffle<i32>(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 1, 6, 7);
        other = v128.shuffle<i32>(keys, keys, 0, 2, 1, 3);
        keys = v128.shuffle<i32>(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 1, 6, 7);
        v128.store(top, keys, TIMES);
        store<i32>(top, load<i32>(fork + (i32x4.extract_lane(keys, 0) & 12), LINKS), PENDING);
        store<i32>(top, load<i32>(fork + (i32x4.extract_lane(keys, 1) & 12), LINKS), PENDING + 4);
        store<i32>(top, load<i32>(fork + (i32x4.extract_lane(keys, 2) & 12), LINKS), PENDING + 8);
        top += <usize>popcnt(met) * 4 - 4;
        link = load<i32>(fork + (load<i32>(top, TIMES) & 12), LINKS);
        continue;
      }
    } else {
      let first = <usize>((link & i32.MAX_VALUE) >> COUNT_BITS),
        last = first + <usize>(link & MOST_COUNTED);
      if (first === last) {
        const node = load<usize>(slot, SLOT_NODES) + first * 4;
        last = load<usize>(node, 4);
        first = load<usize>(node) >> 2;
      }
      const members = load<usize>(slot, SLOT_MEMBERS);
      for (let at = members + first * 4, end = members + last * 4; at < end; at += 4) {
        const triangle = load<i32>(at);
        if (surelyMisses(triangle) || triangle === tried) continue;
        tried = triangle;
        if (mask !== -1 && (mask & (1 << layerOf(slot, triangle))) === 0) continue;
        const distance = crossTriangle(load<usize>(slot, SLOT_CORNERS) + <usize>triangle * 36, mainAxis);
        if (distance < 0 || (distance === load<f64>(RAY_LIMIT) && found >= 0 && triangle > found)) continue;
        found = triangle;
        store<f64>(RAY_LIMIT, distance);
        store<f32>(LIMIT, <f32>distance);
        if (isAnyEnough) return found;
      }
    }
    while (top !== 0 && (load<i32>(top, TIMES - 4) & ~15) > load<i32>(LIMIT)) top -= 4;
    if (top === 0) break;
    top -= 4;
    link = load<i32>(top, PENDING);
  }
  return found;
}

/** Traces the rays of the batch, and returns how many hit. A ray that makes no sense ends it, with -1 less its index. */
export function traceBatch(slot: usize, count: i32, originStride: usize, mask: i32, maxDistance: f64, range: f64): i32 {
  let hits = 0;
  store<f64>(RAY_DOUBT, 0);
  for (let i = 0; i < count; i++) {
    const origin = <usize>i * originStride,
      direction = <usize>i * 24;
    const x = load<f64>(origin, BATCH_ORIGINS),
      y = load<f64>(origin, BATCH_ORIGINS + 8),
      z = load<f64>(origin, BATCH_ORIGINS + 16);
    const dx = load<f64>(direction, BATCH_DIRECTIONS),
      dy = load<f64>(direction, BATCH_DIRECTIONS + 8),
      dz = load<f64>(direction, BATCH_DIRECTIONS + 16);
    const xx = dx * dx,
      yy = dy * dy,
      zz = dz * dz;
    const length = Math.sqrt(xx + yy + zz);
    const isInRange = Math.abs(x) <= range && Math.abs(y) <= range && Math.abs(z) <= range;
    if (!(isInRange && length > 1e-150 && length < Infinity)) return -1 - i;
    const scale = 1 / length;
    v128.store(RAY_ORIGIN, f64x2(x, y));
    store<f64>(RAY_ORIGIN, z, 16);
    v128.store(RAY_DIRECTION, f64x2(dx * scale, dy * scale));
    store<f64>(RAY_DIRECTION, dz * scale, 16);
    store<f64>(RAY_LIMIT, maxDistance);
    const isZ = (<usize>(zz >= xx)) & (<usize>(zz >= yy));
    const triangle = trace(slot, (isZ << 1) | ((<usize>(yy > xx)) & (isZ ^ 1)), mask, false);
    store<i32>(<usize>i * 4, triangle, BATCH_TRIANGLES);
    store<f64>(<usize>i * 8, select<f64>(Infinity, load<f64>(RAY_LIMIT), triangle < 0), BATCH_DISTANCES);
    hits += <i32>(triangle >= 0);
  }
  return hits;
}

function layerOf(slot: usize, triangle: i32): i32 {
  const layers = load<usize>(slot, SLOT_LAYERS);
  return layers === 0 ? 0 : <i32>load<u8>(layers + <usize>triangle);
}

/** Whether the ray is surely left of one edge and surely right of another. The three corners fill three lanes. */
function surelyMisses(triangle: i32): bool {
  const first = <usize>triangle * 36;
  const z = v128.load(load<usize>(ROWS + 8) + first);
  const x = f32x4.sub(
    f32x4.sub(v128.load(load<usize>(ROWS) + first), v128.load32_splat(OFFSET)),
    f32x4.mul(v128.load32_splat(SHEAR), z),
  );
  const y = f32x4.sub(
    f32x4.sub(v128.load(load<usize>(ROWS + 4) + first), v128.load32_splat(OFFSET + 4)),
    f32x4.mul(v128.load32_splat(SHEAR + 4), z),
  );
  const sides = f32x4.sub(
    f32x4.mul(x, v128.shuffle<f32>(y, y, 1, 2, 0, 3)),
    f32x4.mul(y, v128.shuffle<f32>(x, x, 1, 2, 0, 3)),
  );
  const across = f32x4.add(f32x4.abs(x), f32x4.abs(y));
  const errors = f32x4.mul(f32x4.add(across, f32x4.add(f32x4.abs(z), v128.load(ORIGIN_SIZE))), f32x4.splat(MARGIN));
  const sizes = f32x4.add(across, errors);
  const doubt = f32x4.mul(
    f32x4.add(errors, v128.shuffle<f32>(errors, errors, 1, 2, 0, 3)),
    f32x4.add(sizes, v128.shuffle<f32>(sizes, sizes, 1, 2, 0, 3)),
  );
  return (i32x4.bitmask(f32x4.gt(sides, doubt)) & 7) * (i32x4.bitmask(f32x4.add(sides, doubt)) & 7) !== 0;
}
