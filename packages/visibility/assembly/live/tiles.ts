// The depth buffer. It keeps a bit for each sample and only two depths for each tile, after Hasselgren, Andersson and
// Akenine-Möller's "Masked Software Occlusion Culling": how near the whole tile is covered, and how near the samples
// in its mask are. So it can be as fine as the screen, which is what keeps slits open. A coarse buffer of plain depths
// must either shut slits, or shrink every outline and so crack open along each seam between two meshes.
//
// Byte r of a mask is the left half of row r, and byte 8 + r its right half. Samples lie on whole coordinates.
import {
  BIAS,
  BIAS_FACTOR,
  FARTHEST_SHOWING,
  ROW_SHIFTS,
  SCRATCH,
  TILE_HEIGHT,
  TILE_WIDTH,
  VIEW_HEIGHT,
  VIEW_WIDTH,
} from '../../src/live/layout';
import { boundPoints, ceilToInts, highest, laneW, laneX, laneY, laneZ, lowest, rotate, swapHalves } from './vectors';

/** A bit for each way in which a polygon may run round on the screen. */
export const ANTICLOCKWISE = 1;
export const CLOCKWISE = 2;

// The four edges of the polygon in hand: the lower end of each, and its change of x for a row.
const EDGE_X: usize = SCRATCH;
const EDGE_Y: usize = SCRATCH + 16;
const EDGE_SLOPE: usize = SCRATCH + 32;
/** The width and height of the view, twice; then those of its whole tiles. */
const VIEW_LIMITS: usize = SCRATCH + 48;
const TILE_LIMITS: usize = SCRATCH + 64;
export const TILES_SCRATCH_END: usize = SCRATCH + 80;

/** What is tested is grown to take in the next sample each way, since the GPU's rounding is not quite ours. */
const GROWTH: f32 = 1.125;

let columns = 0;
let masks: usize = 0;
let tileDepths: usize = 0;
let maskDepths: usize = 0;

/** Starts a frame, with nothing drawn. There must be room for four more tiles than the view has. */
export function clearTiles(tiles: usize): void {
  const width = load<f32>(VIEW_WIDTH);
  const height = load<f32>(VIEW_HEIGHT);
  columns = ((width as i32) + TILE_WIDTH - 1) / TILE_WIDTH;
  const rows = ((height as i32) + TILE_HEIGHT - 1) / TILE_HEIGHT;
  const count = (columns * rows + 4) & ~3;
  masks = tiles;
  tileDepths = masks + 16 * count;
  maskDepths = tileDepths + 4 * count;
  const far = v128.load32_splat(FARTHEST_SHOWING);
  for (let at = 0; at < 8 * count; at += 16) v128.store(tileDepths + at, far);
  const right = (columns * TILE_WIDTH) as f32;
  const top = (rows * TILE_HEIGHT) as f32;
  v128.store(VIEW_LIMITS, f32x4(width, height, width, height));
  v128.store(TILE_LIMITS, f32x4(right, top, right, top));
}

/** The nearness behind which all of a sample's tile, or the sample itself, is hidden. */
export function nearnessAt(x: i32, y: i32): f32 {
  const tile = (y / TILE_HEIGHT) * columns + x / TILE_WIDTH;
  const isInMask = (load<u8>(masks + 16 * tile + (x & 8) + (y & 7)) >> ((x & 7) as u8)) & 1;
  return max(load<f32>(tileDepths + 4 * tile), isInMask ? load<f32>(maskDepths + 4 * tile) : 0);
}

/** The first sample in a rectangle, and the first past it. */
function samplesIn(rect: v128, limits: usize): v128 {
  return ceilToInts(f32x4.pmin(f32x4.pmax(f32x4.splat(0), rect), v128.load(limits)));
}

function grow(rect: v128, by: f32): v128 {
  return f32x4.add(rect, f32x4(-by, -by, by, by));
}

/** The samples of a tile from a given x on, for each of its rows. */
function samplesFrom(starts: v128, column: i32): v128 {
  const inLeft = i16x8.sub(starts, i16x8.splat((column * TILE_WIDTH) as i16));
  const counts = i8x16.narrow_i16x8_u(inLeft, i16x8.sub(inLeft, i16x8.splat(8)));
  return i8x16.swizzle(i8x16(-1, -2, -4, -8, -16, -32, -64, -128, 0, 0, 0, 0, 0, 0, 0, 0), counts);
}

/** All ones for each row of a band of tiles that lies from `bottom` up to `top`. */
function rowsBetween(band: i32, bottom: i32, top: i32): v128 {
  const rows = i16x8.add(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat((band * TILE_HEIGHT) as i16));
  return v128.andnot(i16x8.gt_s(i16x8.splat(top as i16), rows), i16x8.gt_s(i16x8.splat(bottom as i16), rows));
}

function biased(nearness: f32): f32 {
  return nearness * load<f32>(BIAS_FACTOR) + load<f32>(BIAS);
}

/** Whether something in a rectangle, no nearer than `nearest`, may show. */
export function testRect(rect: v128, nearest: f32): bool {
  const samples = samplesIn(grow(rect, GROWTH), VIEW_LIMITS);
  const left = i32x4.extract_lane(samples, 0);
  const bottom = i32x4.extract_lane(samples, 1);
  const right = i32x4.extract_lane(samples, 2);
  const top = i32x4.extract_lane(samples, 3);
  if (left >= right || bottom >= top) return false;
  const nearness = biased(nearest);
  const last = (right - 1) >> 4;
  for (let band = bottom >> 3; band <= (top - 1) >> 3; band++) {
    const row = band * columns;
    for (let first = left >> 4; first <= last; first += 4) {
      let open = i32x4.bitmask(f32x4.ge(f32x4.splat(nearness), v128.load(tileDepths + 4 * (row + first))));
      for (; open !== 0; open &= open - 1) {
        const column = first + ctz(open);
        if (column > last) break;
        if (nearness >= load<f32>(maskDepths + 4 * (row + column))) return true;
        const ends = v128.and(i16x8.splat(right as i16), rowsBetween(band, bottom, top));
        const inside = v128.andnot(samplesFrom(i16x8.splat(left as i16), column), samplesFrom(ends, column));
        if (v128.any_true(v128.andnot(inside, v128.load(masks + 16 * (row + column))))) return true;
      }
    }
  }
  return false;
}

/** Adds some samples, all at least so near, to a tile that is not yet covered so near. */
function cover(tile: i32, samples: v128, nearness: f32): void {
  const maskDepth = load<f32>(maskDepths + 4 * tile);
  if (!v128.any_true(v128.not(samples))) {
    store<f32>(tileDepths + 4 * tile, nearness);
    return;
  }
  if (maskDepth > load<f32>(tileDepths + 4 * tile)) {
    const mask = v128.load(masks + 16 * tile);
    const both = v128.or(mask, samples);
    const farther = maskDepth < nearness ? maskDepth : nearness;
    if (v128.any_true(v128.not(both))) {
      // A far mask would drag near samples back, so it gives way to those that are twice as far ahead of the tile.
      const tileDepth = load<f32>(tileDepths + 4 * tile);
      const replaces = nearness - tileDepth > 2 * (maskDepth - tileDepth);
      if (!replaces && !v128.any_true(v128.andnot(samples, mask))) return;
      v128.store(masks + 16 * tile, replaces ? samples : both);
      store<f32>(maskDepths + 4 * tile, replaces || !v128.any_true(v128.andnot(mask, samples)) ? nearness : farther);
      return;
    }
    // The tile is full, and the nearer of its two parts stays as the mask.
    store<f32>(tileDepths + 4 * tile, farther);
    if (maskDepth >= nearness) return;
  }
  v128.store(masks + 16 * tile, samples);
  store<f32>(maskDepths + 4 * tile, nearness);
}

/**
 * Draws a convex polygon of four corners, or with `isTest` tells whether it may show. Two polygons find the very same
 * samples on an edge that they share, since each works from the edge's lower end.
 */
function scan(x: v128, y: v128, nearness: v128, windings: i32, isTest: bool): bool {
  const acrossX = f32x4.sub(swapHalves(x), x);
  const acrossY = f32x4.sub(swapHalves(y), y);
  const area = laneX(acrossX) * laneY(acrossY) - laneY(acrossX) * laneX(acrossY);
  const isWound = (windings & (area > 0 ? ANTICLOCKWISE : CLOCKWISE)) !== 0;
  if (!isTest && (!isWound || area === 0)) return false;
  const rect = boundPoints(x, y, x, y);
  if (isTest) {
    // Rounding may turn a sliver over, and leaves its edges and its slope meaningless.
    const girth = laneZ(rect) - laneX(rect) + laneW(rect) - laneY(rect);
    if (!(abs(area) > 0.5 * girth)) return testRect(rect, highest(nearness));
    if (!isWound) return false;
  }
  const samples = isTest
    ? samplesIn(grow(rect, GROWTH), VIEW_LIMITS)
    : samplesIn(f32x4.add(rect, f32x4(-0.5, 0, 0.5, 0)), TILE_LIMITS);
  const bottom = i32x4.extract_lane(samples, 1);
  const top = i32x4.extract_lane(samples, 3);
  if (bottom >= top || i32x4.extract_lane(samples, 0) >= i32x4.extract_lane(samples, 2)) return false;

  // The plane of its nearness, moved to the tile's farthest corner for drawing and to the nearest for a test.
  const acrossZ = f32x4.sub(swapHalves(nearness), nearness);
  const alongX = (laneX(acrossZ) * laneY(acrossY) - laneY(acrossZ) * laneX(acrossY)) / area;
  const alongY = (laneX(acrossX) * laneY(acrossZ) - laneY(acrossX) * laneX(acrossZ)) / area;
  const atOrigin = f32x4.sub(nearness, f32x4.add(f32x4.mul(x, f32x4.splat(alongX)), f32x4.mul(y, f32x4.splat(alongY))));
  const spread: f32 = 8.25 * abs(alongX) + 3.75 * abs(alongY);
  const base: f32 = 7.5 * alongX + 3.5 * alongY + (isTest ? highest(atOrigin) + spread : lowest(atOrigin) - spread);
  const limit = isTest ? highest(nearness) : lowest(nearness);

  const runX = f32x4.sub(rotate(x), x);
  const runY = f32x4.sub(rotate(y), y);
  const falls = f32x4.lt(runY, f32x4.splat(0));
  const slopes = f32x4.div(runX, runY);
  let fallingEdges = i32x4.bitmask(falls);
  let risingEdges = i32x4.bitmask(f32x4.gt(runY, f32x4.splat(0)));
  let starts = v128.bitselect(rotate(x), x, falls);
  if (isTest) {
    const isLong = i32x4.bitmask(f32x4.ge(f32x4.abs(runY), f32x4.splat(1)));
    fallingEdges &= isLong;
    risingEdges &= isLong;
    const shift = f32x4.mul(f32x4.add(f32x4.abs(slopes), f32x4.splat(1)), f32x4.splat(area > 0 ? GROWTH : -GROWTH));
    starts = f32x4.add(starts, v128.bitselect(f32x4.neg(shift), shift, falls));
  }
  v128.store(EDGE_X, starts);
  v128.store(EDGE_Y, v128.bitselect(rotate(y), y, falls));
  v128.store(EDGE_SLOPE, slopes);
  const leftEdges = area > 0 ? fallingEdges : risingEdges;
  const rightEdges = area > 0 ? risingEdges : fallingEdges;
  const sides = f32x4.convert_i32x4_s(samples);
  const leftmost = v128.shuffle<f32>(sides, sides, 0, 0, 0, 0);
  const rightmost = v128.shuffle<f32>(sides, sides, 2, 2, 2, 2);

  for (let band = bottom >> 3; band <= (top - 1) >> 3; band++) {
    const bandY = (band * TILE_HEIGHT) as f32;
    const rows = rowsBetween(band, bottom, top);
    const lefts = i16x8.max_s(
      crossEdges(leftEdges, bandY, leftmost, rightmost, true),
      v128.andnot(i16x8.splat(0x7000), rows),
    );
    const rights = v128.and(crossEdges(rightEdges, bandY, leftmost, rightmost, false), rows);
    // The least of the lefts and of the negated rights, found together.
    const negated = i16x8.neg(rights);
    let ends = i16x8.min_s(
      v128.shuffle<i16>(lefts, negated, 0, 8, 1, 9, 2, 10, 3, 11),
      v128.shuffle<i16>(lefts, negated, 4, 12, 5, 13, 6, 14, 7, 15),
    );
    ends = i16x8.min_s(ends, swapHalves(ends));
    ends = i16x8.min_s(ends, rotate(ends));
    const last = ~(i16x8.extract_lane_s(ends, 1) as i32) >> 4;
    let column = (i16x8.extract_lane_s(ends, 0) as i32) >> 4;
    let plane = base + alongY * bandY + alongX * ((column * TILE_WIDTH) as f32);
    for (let tile = band * columns + column; column <= last; column++, tile++, plane += alongX * 16) {
      const depth = isTest
        ? biased(laneX(f32x4.pmin(f32x4.splat(plane), f32x4.splat(limit))))
        : laneX(f32x4.pmax(f32x4.splat(plane), f32x4.splat(limit)));
      if (depth <= load<f32>(tileDepths + 4 * tile)) continue;
      let inside = v128.andnot(samplesFrom(lefts, column), samplesFrom(rights, column));
      if (isTest && depth < load<f32>(maskDepths + 4 * tile))
        inside = v128.andnot(inside, v128.load(masks + 16 * tile));
      if (!v128.any_true(inside)) continue;
      if (isTest) return true;
      cover(tile, inside, depth);
    }
  }
  return false;
}

/** For each row of a band, the first sample past all of some left edges, or past any of some right ones. */
function crossEdges(edges: i32, bandY: f32, leftmost: v128, rightmost: v128, isLeft: bool): v128 {
  const lowRows = f32x4.add(f32x4.splat(bandY), f32x4(0, 1, 2, 3));
  const highRows = f32x4.add(lowRows, f32x4.splat(4));
  let low = isLeft ? leftmost : rightmost;
  let high = low;
  for (let rest = edges; rest !== 0; rest &= rest - 1) {
    const edge = 4 * ctz(rest);
    const x = v128.load32_splat(edge, EDGE_X);
    const y = v128.load32_splat(edge, EDGE_Y);
    const slope = v128.load32_splat(edge, EDGE_SLOPE);
    const lowX = f32x4.sub(f32x4.add(x, f32x4.mul(slope, f32x4.sub(lowRows, y))), v128.load(ROW_SHIFTS));
    const highX = f32x4.sub(f32x4.add(x, f32x4.mul(slope, f32x4.sub(highRows, y))), v128.load(ROW_SHIFTS, 16));
    low = isLeft ? f32x4.pmax(low, lowX) : f32x4.pmin(low, lowX);
    high = isLeft ? f32x4.pmax(high, highX) : f32x4.pmin(high, highX);
  }
  low = isLeft ? f32x4.pmin(low, rightmost) : f32x4.pmax(low, leftmost);
  high = isLeft ? f32x4.pmin(high, rightmost) : f32x4.pmax(high, leftmost);
  return i16x8.narrow_i32x4_s(ceilToInts(low), ceilToInts(high));
}

export function drawQuad(x: v128, y: v128, nearness: v128, windings: i32): void {
  scan(x, y, nearness, windings, false);
}

export function testQuad(x: v128, y: v128, nearness: v128, windings: i32): bool {
  return scan(x, y, nearness, windings, true);
}
