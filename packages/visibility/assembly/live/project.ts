// Takes polygons and boxes to the screen. A projected point is x, y, w and nearness times w.
import {
  NEAREST_HIDING,
  NEAREST_SHOWING,
  NODE_COUNT,
  NODE_FIRST,
  NODE_MAX,
  NODE_MIN,
  POLYGON_BYTES,
  SNAP_STEPS,
  VIEW_HEIGHT,
  VIEW_WIDTH,
  VISIT_NEARNESS,
  VISIT_RECT,
} from '../../src/live/layout';
import { ANTICLOCKWISE, CLOCKWISE, drawQuad, testQuad, TILES_SCRATCH_END } from './tiles';
import { boundPoints, highest, laneW, laneX, laneY, laneZ, transform } from './vectors';

/** Two lists of up to 16 corners, between which clipping goes back and forth. */
const CORNERS: usize = TILES_SCRATCH_END;
const CORNER_LIST_BYTES: usize = 256;
const BOX_CORNERS: usize = CORNERS + 2 * CORNER_LIST_BYTES;
export const PROJECT_SCRATCH_END: usize = BOX_CORNERS + 128;

/** Polygons are clipped this many samples from the origin. Further out, 32 bits place an edge too roughly. */
const REACH: f32 = 16384;
/** The nearness of a box that the near plane cuts. */
export const AT_EYE: f32 = 1e30;

/** Draws or tests the polygon with four projected corners. */
function scanPolygon(a: v128, b: v128, c: v128, d: v128, windings: i32, isTest: bool, isClipped: bool): bool {
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  let x = v128.shuffle<f64>(abLow, cdLow, 0, 2);
  let y = v128.shuffle<f64>(abLow, cdLow, 1, 3);
  const w = v128.shuffle<f64>(abHigh, cdHigh, 0, 2);
  const q = v128.shuffle<f64>(abHigh, cdHigh, 1, 3);
  if (!isClipped) {
    const nearest = isTest ? NEAREST_SHOWING : NEAREST_HIDING;
    const tooNear = f32x4.gt(q, f32x4.mul(w, v128.load32_splat(nearest)));
    const tooWide = f32x4.gt(f32x4.pmax(f32x4.abs(x), f32x4.abs(y)), f32x4.mul(w, f32x4.splat(REACH)));
    if (v128.any_true(v128.or(tooNear, tooWide))) {
      if (i32x4.all_true(tooNear) || isOffScreen(x, y, w, x, y, w)) return false;
      v128.store(CORNERS, a);
      v128.store(CORNERS, b, 16);
      v128.store(CORNERS, c, 32);
      v128.store(CORNERS, d, 48);
      return scanClipped(v128.any_true(v128.xor(c, d)) ? 4 : 3, load<f32>(nearest), windings, isTest);
    }
  }
  const steps = v128.load32_splat(SNAP_STEPS);
  const inverse = f32x4.div(f32x4.splat(1), w);
  x = f32x4.div(f32x4.nearest(f32x4.mul(f32x4.mul(x, inverse), steps)), steps);
  y = f32x4.div(f32x4.nearest(f32x4.mul(f32x4.mul(y, inverse), steps)), steps);
  if (isTest) return testQuad(x, y, f32x4.mul(q, inverse), windings);
  drawQuad(x, y, f32x4.mul(q, inverse), windings);
  return false;
}

/** Clips the polygon in `CORNERS`, and scans what is left as a fan. */
function scanClipped(corners: i32, nearest: f32, windings: i32, isTest: bool): bool {
  const other = CORNERS + CORNER_LIST_BYTES;
  let count = clip(CORNERS, corners, f32x4(0, 0, nearest, -1), other);
  count = clip(other, count, f32x4(1, 0, REACH, 0), CORNERS);
  count = clip(CORNERS, count, f32x4(-1, 0, REACH, 0), other);
  count = clip(other, count, f32x4(0, 1, REACH, 0), CORNERS);
  count = clip(CORNERS, count, f32x4(0, -1, REACH, 0), other);
  for (let i = 1; i + 1 < count; i += 2) {
    const at = other + 16 * i;
    const last = v128.load(i + 2 < count ? at + 32 : at + 16);
    if (scanPolygon(v128.load(other), v128.load(at), v128.load(at, 16), last, windings, isTest, true)) return true;
  }
  return false;
}

function heightOver(plane: v128, point: v128): f32 {
  const product = f32x4.mul(plane, point);
  return laneX(product) + laneY(product) + laneZ(product) + laneW(product);
}

/** An edge is cut from its inner end, so that the polygons on both sides of it get the same corner. */
function clip(from: usize, count: i32, plane: v128, to: usize): i32 {
  if (count < 3) return 0;
  let kept = 0;
  let last = v128.load(from + 16 * (count - 1));
  let lastHeight = heightOver(plane, last);
  for (let i = 0; i < count && kept < 15; i++) {
    const next = v128.load(from + 16 * i);
    const height = heightOver(plane, next);
    if (height >= 0 !== lastHeight >= 0) {
      const inner = height >= 0 ? next : last;
      const outer = height >= 0 ? last : next;
      const share = max(height, lastHeight) / abs(height - lastHeight);
      v128.store(to + 16 * kept++, f32x4.add(inner, f32x4.mul(f32x4.sub(outer, inner), f32x4.splat(share))));
    }
    if (height >= 0) v128.store(to + 16 * kept++, next);
    last = next;
    lastHeight = height;
  }
  return kept;
}

/** Whether two vectors of points all lie beyond one side of the view. */
function isOffScreen(x: v128, y: v128, w: v128, otherX: v128, otherY: v128, otherW: v128): bool {
  const width = v128.load32_splat(VIEW_WIDTH);
  const height = v128.load32_splat(VIEW_HEIGHT);
  return (
    i32x4.all_true(v128.and(f32x4.lt(x, f32x4.neg(w)), f32x4.lt(otherX, f32x4.neg(otherW)))) ||
    i32x4.all_true(v128.and(f32x4.gt(x, f32x4.mul(w, width)), f32x4.gt(otherX, f32x4.mul(otherW, width)))) ||
    i32x4.all_true(v128.and(f32x4.lt(y, f32x4.neg(w)), f32x4.lt(otherY, f32x4.neg(otherW)))) ||
    i32x4.all_true(v128.and(f32x4.gt(y, f32x4.mul(w, height)), f32x4.gt(otherY, f32x4.mul(otherW, height))))
  );
}

/** Draws the polygons of a leaf, or with `isTest` tells whether any of them may show. */
export function scanLeaf(leaf: usize, matrix: usize, windings: i32, isTest: bool): bool {
  let polygon = load<usize>(leaf, NODE_FIRST);
  for (let left = load<i32>(leaf, NODE_COUNT); left > 0; left--, polygon += POLYGON_BYTES) {
    const a = transform(matrix, load<usize>(polygon));
    const b = transform(matrix, load<usize>(polygon, 4));
    const c = transform(matrix, load<usize>(polygon, 8));
    const d = transform(matrix, load<usize>(polygon, 12));
    if (scanPolygon(a, b, c, d, windings, isTest, false)) return true;
  }
  return false;
}

/** One of x, y, w and nearness times w, at the four corners of a box that have the lowest z. */
function atLowCorners(row: usize, xs: v128, ys: v128, z: v128): v128 {
  return f32x4.add(
    f32x4.add(f32x4.mul(v128.load32_splat(row), xs), f32x4.mul(v128.load32_splat(row, 16), ys)),
    f32x4.add(f32x4.mul(v128.load32_splat(row, 32), z), v128.load32_splat(row, 48)),
  );
}

/** Writes where a node's box lies on the screen to a visit. False where it lies outside the view. */
export function projectBox(node: usize, matrix: usize, visit: usize): bool {
  const low = v128.load(node, NODE_MIN);
  const high = v128.load(node, NODE_MAX);
  const xs = v128.shuffle<f32>(low, high, 0, 4, 0, 4);
  const ys = v128.shuffle<f32>(low, high, 1, 1, 5, 5);
  const z = v128.shuffle<f32>(low, low, 2, 2, 2, 2);
  const depth = f32x4.sub(v128.shuffle<f32>(high, high, 2, 2, 2, 2), z);
  let x = atLowCorners(matrix, xs, ys, z);
  let y = atLowCorners(matrix + 4, xs, ys, z);
  const w = atLowCorners(matrix + 8, xs, ys, z);
  const q = atLowCorners(matrix + 12, xs, ys, z);
  let otherX = f32x4.add(x, f32x4.mul(v128.load32_splat(matrix, 32), depth));
  let otherY = f32x4.add(y, f32x4.mul(v128.load32_splat(matrix, 36), depth));
  const otherW = f32x4.add(w, f32x4.mul(v128.load32_splat(matrix, 40), depth));
  const otherQ = f32x4.add(q, f32x4.mul(v128.load32_splat(matrix, 44), depth));
  if (isOffScreen(x, y, w, otherX, otherY, otherW)) return false;

  // A corner that is not a number counts as too near, which keeps the box.
  const nearest = v128.load32_splat(NEAREST_SHOWING);
  const limit = f32x4.mul(w, nearest);
  const otherLimit = f32x4.mul(otherW, nearest);
  if (!i32x4.all_true(v128.and(f32x4.le(q, limit), f32x4.le(otherQ, otherLimit)))) {
    v128.store(visit, f32x4(0, 0, REACH, REACH), VISIT_RECT);
    store<f32>(visit, AT_EYE, VISIT_NEARNESS);
    return !i32x4.all_true(v128.and(f32x4.gt(q, limit), f32x4.gt(otherQ, otherLimit)));
  }
  const inverse = f32x4.div(f32x4.splat(1), w);
  const otherInverse = f32x4.div(f32x4.splat(1), otherW);
  x = f32x4.mul(x, inverse);
  y = f32x4.mul(y, inverse);
  otherX = f32x4.mul(otherX, otherInverse);
  otherY = f32x4.mul(otherY, otherInverse);
  const rect = boundPoints(f32x4.pmin(x, otherX), f32x4.pmin(y, otherY), f32x4.pmax(x, otherX), f32x4.pmax(y, otherY));
  v128.store(visit, rect, VISIT_RECT);
  store<f32>(visit, highest(f32x4.pmax(f32x4.mul(q, inverse), f32x4.mul(otherQ, otherInverse))), VISIT_NEARNESS);
  return true;
}

/** Whether a side of a box may show. That is tighter than the rectangle round it, where it is large or slanted. */
export function testBoxSides(node: usize, matrix: usize): bool {
  for (let corner = 0; corner < 8; corner++) {
    const at = BOX_CORNERS + 16 * corner;
    for (let axis = 0; axis < 3; axis++) {
      store<f32>(at + 4 * axis, load<f32>(node + ((corner >> axis) & 1 ? NODE_MAX : NODE_MIN) + 4 * axis));
    }
    v128.store(at, transform(matrix, at));
  }
  for (let side = 0; side < 6; side++) {
    const axis = side >> 1;
    const at = BOX_CORNERS + ((16 * (side & 1)) << axis);
    const u = 16 << ((axis + 1) % 3);
    const v = 16 << ((axis + 2) % 3);
    const a = v128.load(at);
    const b = v128.load(at + u);
    if (scanPolygon(a, b, v128.load(at + u + v), v128.load(at + v), CLOCKWISE | ANTICLOCKWISE, true, false))
      return true;
  }
  return false;
}
