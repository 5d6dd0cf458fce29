// Walks a ray through the folded tree, and hands the host each triangle that it may cross. It works in single precision
// with margins wide enough never to leave one out, and the host decides in doubles. src/ray/resident.ts lays out the memory.
//
// Nanoseconds a ray in dungeon: 1,050 for a plane-by-plane walk in JavaScript, 680 for that walk here, 460 for this.
import { COUNT_BITS, HIGHS, LINKS, MOST_COUNTED, NODES } from './fold';
export { fold } from './fold';

/** Tests a triangle, and brings LIMIT nearer if it is crossed. Returns true to end the walk. */
declare function offer(triangle: i32): bool;

/**
 * About twice what rounding can do, as a share of the numbers concerned. It is never taken of the level's size, or one
 * stray corner far away would slow every ray.
 */
const MARGIN: f32 = 2e-6;

// What the host writes: the ray, and where things are.
const ORIGIN: usize = 0;
const DIRECTION: usize = 16;
const LIMIT: usize = 28;
const MEMBERS: usize = 48;
const CORNERS: usize = 52;
const ROOT: usize = 56;

// What is worked out once for each ray. It is kept in memory, since V8 would otherwise move the sums into the loops.
const INVERSE: usize = 64;
const NEAR_ORIGIN: usize = 80;
const FAR_ORIGIN: usize = 96;
const NEAR_SIDE: usize = 112;
const FAR_SIDE: usize = 128;
const SHEAR: usize = 144;
const OFFSET: usize = 160;
const ORIGIN_SIZE: usize = 176;
const ROWS: usize = 192;
const NEAR_INVERSE: usize = 208;
const FAR_INVERSE: usize = 224;

/** What is still to visit, nearest last: when the ray enters each, and its link. */
const TIMES: usize = 256;
const PENDING: usize = 1280;

function prepare(mainAxis: usize): void {
  const origin = v128.load(ORIGIN),
    direction = v128.load(DIRECTION);
  const sizes = f32x4.add(f32x4.abs(origin), f32x4.splat(1e-3));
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
  store<usize>(ROWS, load<usize>(CORNERS) + across * 12);
  store<usize>(ROWS, load<usize>(CORNERS) + up * 12, 4);
  store<usize>(ROWS, load<usize>(CORNERS) + mainAxis * 12, 8);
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

export function trace(mainAxis: usize): void {
  prepare(mainAxis);
  let link = load<i32>(ROOT),
    top: usize = 0,
    offered = -1;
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
        last = load<usize>(first * 4, NODES + 4);
        first = load<usize>(first * 4, NODES) >> 2;
      }
      for (let at = load<usize>(MEMBERS) + first * 4, end = load<usize>(MEMBERS) + last * 4; at < end; at += 4) {
        const triangle = load<i32>(at);
        if (surelyMisses(triangle) || triangle === offered) continue;
        offered = triangle;
        if (offer(triangle)) return;
      }
    }
    do {
      if (top === 0) return;
      top -= 4;
    } while ((load<i32>(top, TIMES) & ~15) > load<i32>(LIMIT));
    link = load<i32>(top, PENDING);
  }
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
