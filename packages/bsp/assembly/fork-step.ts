// One ray against the four boxes of one fork. scripts/generate.mjs inlines these functions.
import { LINKS } from './fold';
import {
  FAR_INVERSE,
  FAR_ORIGIN,
  FAR_SIDE,
  LIMIT,
  NEAR_INVERSE,
  NEAR_ORIGIN,
  NEAR_SIDE,
  PENDING,
  TIMES,
} from './ray-state';

/** When the ray is first within each of the boxes along one axis, given as the offset of its lane. */
function entryTimes(ray: usize, fork: usize, lane: usize): v128 {
  const sides = v128.load(fork + load<usize>(ray + lane, NEAR_SIDE));
  return f32x4.mul(
    f32x4.sub(sides, v128.load32_splat(ray + lane, NEAR_ORIGIN)),
    v128.load32_splat(ray + lane, NEAR_INVERSE),
  );
}

function exitTimes(ray: usize, fork: usize, lane: usize): v128 {
  const sides = v128.load(fork + load<usize>(ray + lane, FAR_SIDE));
  return f32x4.mul(
    f32x4.sub(sides, v128.load32_splat(ray + lane, FAR_ORIGIN)),
    v128.load32_splat(ray + lane, FAR_INVERSE),
  );
}

/** Times are compared as integers, which is faster, and orders them rightly wherever they are above zero. */
export function enterTimes(ray: usize, fork: usize): v128 {
  return i32x4.max_s(
    i32x4.max_s(entryTimes(ray, fork, 0), entryTimes(ray, fork, 4)),
    i32x4.max_s(entryTimes(ray, fork, 8), i32x4.splat(0)),
  );
}

export function leaveTimes(ray: usize, fork: usize): v128 {
  return i32x4.min_s(
    i32x4.min_s(exitTimes(ray, fork, 0), exitTimes(ray, fork, 4)),
    i32x4.min_s(exitTimes(ray, fork, 8), v128.load32_splat(ray, LIMIT)),
  );
}

/** Writes the four boxes at `top` of the ray's stack, which is given as an address: farthest first, and the misses last. */
export function pushInOrder(top: usize, fork: usize, enter: v128, missed: v128): void {
  // Each time carries its lane in its low bits through a sorting network.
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
  store<i32>(top, load<i32>(fork + (i32x4.extract_lane(keys, 3) & 12), LINKS), PENDING + 12);
}
