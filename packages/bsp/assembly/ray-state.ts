// All that the kernel knows of one ray, as offsets from the ray's address. It starts with the doubles that the host gives.
// What is worked out once for each ray is kept in memory, since V8 would otherwise move the sums into the loops.
import { Given, RAY_GIVEN_BYTES, SLOT_CORNERS } from '../src/ray/kernel-layout';
import { HIGHS } from './fold';

/**
 * About twice what rounding can do, as a share of the numbers concerned. It is never taken of the level's size, or one
 * stray corner far away would slow every ray.
 */
export const MARGIN: f32 = 2e-6;

// Vectors of four floats or words.
const ORIGIN: usize = RAY_GIVEN_BYTES;
const DIRECTION: usize = ORIGIN + 16;
const INVERSE: usize = DIRECTION + 16;
export const NEAR_ORIGIN: usize = INVERSE + 16;
export const FAR_ORIGIN: usize = NEAR_ORIGIN + 16;
export const NEAR_INVERSE: usize = FAR_ORIGIN + 16;
export const FAR_INVERSE: usize = NEAR_INVERSE + 16;
export const NEAR_SIDE: usize = FAR_INVERSE + 16;
export const FAR_SIDE: usize = NEAR_SIDE + 16;
export const ORIGIN_SIZE: usize = FAR_SIDE + 16;
/** Two floats each, and the addresses of the three rows of corners, in the ray's sheared space. */
export const SHEAR: usize = ORIGIN_SIZE + 16;
export const OFFSET: usize = SHEAR + 8;
export const ROWS: usize = OFFSET + 8;
// Words.
export const LIMIT: usize = ROWS + 12;
export const MAIN_AXIS: usize = LIMIT + 4;
/** The nearest triangle so far, or -1, and the last one that was tried in doubles. */
export const FOUND: usize = MAIN_AXIS + 4;
export const TRIED: usize = FOUND + 4;
/** In a batch: its number, and the top of its stack, as the ray's address plus the bytes below it. */
export const INDEX: usize = TRIED + 4;
export const TOP: usize = INDEX + 4;
/** What is still to visit, nearest last: when the ray enters each, and its link. Each has room for three at every level. */
export const TIMES: usize = TOP + 16;
export const PENDING: usize = TIMES + 768;

/** Reads three doubles as floats. They were written one at a time, and a wider read would have to wait for that. */
function narrow(at: usize): v128 {
  return f32x4(<f32>load<f64>(at), <f32>load<f64>(at, 8), <f32>load<f64>(at, 16), 0);
}

export function prepare(ray: usize, slot: usize, mainAxis: usize): void {
  const origin = narrow(ray + Given.ORIGIN),
    direction = narrow(ray + Given.DIRECTION);
  // Never -0, since the walk compares its bits.
  store<f32>(ray, Mathf.abs(<f32>load<f64>(ray, Given.LIMIT)), LIMIT);
  store<usize>(ray, mainAxis, MAIN_AXIS);
  store<i32>(ray, -1, FOUND);
  store<i32>(ray, -1, TRIED);
  const sizes = f32x4.add(f32x4.abs(origin), f32x4.splat(1e-3 + <f32>load<f64>(ray, Given.DOUBT) * (1 / MARGIN)));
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
  v128.store(ray, f32x4.mul(inverse, f32x4.splat(1 - MARGIN)), NEAR_INVERSE);
  v128.store(ray, f32x4.mul(inverse, f32x4.splat(1 + MARGIN)), FAR_INVERSE);
  v128.store(ray, f32x4.add(origin, v128.or(signs, rounding)), NEAR_ORIGIN);
  v128.store(ray, f32x4.sub(origin, v128.or(signs, rounding)), FAR_ORIGIN);
  v128.store(ray, v128.bitselect(highs, lows, goesDown), NEAR_SIDE);
  v128.store(ray, v128.bitselect(lows, highs, goesDown), FAR_SIDE);
  v128.store(ray, largest, ORIGIN_SIZE);

  // For triangles, space is sheared so that the ray is the main axis.
  const across = ((<usize>1) << mainAxis) & 3,
    up = ((<usize>1) << across) & 3;
  v128.store(ray, origin, ORIGIN);
  v128.store(ray, direction, DIRECTION);
  v128.store(ray, inverse, INVERSE);
  const pace = load<f32>(ray + mainAxis * 4, INVERSE),
    along = load<f32>(ray + mainAxis * 4, ORIGIN);
  const shearX = load<f32>(ray + across * 4, DIRECTION) * pace,
    shearY = load<f32>(ray + up * 4, DIRECTION) * pace;
  store<f32>(ray, shearX, SHEAR);
  store<f32>(ray, shearY, SHEAR + 4);
  store<f32>(ray, load<f32>(ray + across * 4, ORIGIN) - shearX * along, OFFSET);
  store<f32>(ray, load<f32>(ray + up * 4, ORIGIN) - shearY * along, OFFSET + 4);
  const corners = load<usize>(slot, SLOT_CORNERS);
  store<usize>(ray, corners + across * 12, ROWS);
  store<usize>(ray, corners + up * 12, ROWS + 4);
  store<usize>(ray, corners + mainAxis * 12, ROWS + 8);
}
