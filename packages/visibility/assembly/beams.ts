// A beam bounds a set of lines of one pyramid. Mirror and name the axes so that the lines climb along all three, and
// most steeply along w. Then a line is u(w) and v(w), each with a slope from 0 to 1, and it meets a box that spans
// w = near..far and u = low..high only if u(near) <= high and u(far) >= low, and likewise for v.
//
// A beam keeps six bounds, with u in one lane and v in the other: the least and greatest slope; a ceiling and a floor
// at the source's near and far end; and a ceiling and a floor at two depths that move forward with the beam. Each step
// derives a bound by adding inequalities, so a line that met the old bounds and the box meets the new ones.
import {
  BOX_HIGH,
  CEILING,
  CEILING_DEPTH,
  DOWN,
  FLOOR,
  FLOOR_DEPTH,
  MAX_SLOPE,
  MIN_SLOPE,
  ORDER,
  SOURCE,
  SOURCE_CEILING,
  SOURCE_FLOOR,
} from '../src/flow/layout';

/** A beam with less spread than this only grazes along a surface, such as the tops of walls of one height. */
const THINNEST: f64 = 1e-9;

// pmin and pmax keep their first argument when the second is the NaN of 0 / 0.

function nearSides(box: usize): v128 {
  const sides = v128.bitselect(f32x4.neg(v128.load(box, BOX_HIGH)), v128.load(box), v128.load(DOWN));
  return i8x16.swizzle(sides, v128.load(ORDER));
}

function farSides(box: usize): v128 {
  const sides = v128.bitselect(f32x4.neg(v128.load(box)), v128.load(box, BOX_HIGH), v128.load(DOWN));
  return i8x16.swizzle(sides, v128.load(ORDER));
}

function swap(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 0);
}

/** `height` carried from one depth to another at a slope. */
function carry(height: v128, slope: v128, from: v128, to: v128): v128 {
  return f64x2.add(height, f64x2.mul(slope, f64x2.sub(to, from)));
}

/** Sets `SOURCE` to the lines of a pyramid that meet a box. */
export function aim(pyramid: i32, box: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    store<i32>(DOWN + 4 * lane, -(((pyramid / 3) >> lane) & 1));
    store<i32>(ORDER + 4 * lane, 0x03020100 + 0x04040404 * ((pyramid + min(lane, 2) + 1) % 3));
  }
  const low = f64x2.promote_low_f32x4(nearSides(box));
  const high = f64x2.promote_low_f32x4(farSides(box));
  v128.store(SOURCE, f64x2.promote_low_f32x4(swap(nearSides(box))), CEILING_DEPTH);
  v128.store(SOURCE, f64x2.promote_low_f32x4(swap(farSides(box))), FLOOR_DEPTH);
  v128.store(SOURCE, f64x2.splat(0), MIN_SLOPE);
  v128.store(SOURCE, f64x2.splat(1), MAX_SLOPE);
  v128.store(SOURCE, high, SOURCE_CEILING);
  v128.store(SOURCE, high, CEILING);
  v128.store(SOURCE, low, SOURCE_FLOOR);
  v128.store(SOURCE, low, FLOOR);
}

/** Whether some line of a beam may meet a box. Unless `into` is 0, the bounds of those lines are stored there. */
export function narrow(beam: usize, box: usize, into: usize): bool {
  const zero = f64x2.splat(0);
  const nearLanes = nearSides(box);
  const farLanes = farSides(box);
  const low = f64x2.promote_low_f32x4(nearLanes);
  const high = f64x2.promote_low_f32x4(farLanes);
  const sourceNear = v128.load(SOURCE, CEILING_DEPTH);
  const sourceFar = v128.load(SOURCE, FLOOR_DEPTH);
  const ceilingDepth = v128.load(beam, CEILING_DEPTH);
  const floorDepth = v128.load(beam, FLOOR_DEPTH);
  const ceiling = v128.load(beam, CEILING);
  const floor = v128.load(beam, FLOOR);
  let minSlope = v128.load(beam, MIN_SLOPE);
  let maxSlope = v128.load(beam, MAX_SLOPE);

  // The depths at which the beam can be in the box.
  const climb = f64x2.sub(low, ceiling);
  const room = f64x2.sub(high, floor);
  const enters = f64x2.add(ceilingDepth, f64x2.div(climb, v128.bitselect(maxSlope, minSlope, f64x2.gt(climb, zero))));
  const leaves = f64x2.add(floorDepth, f64x2.div(room, v128.bitselect(maxSlope, minSlope, f64x2.lt(room, zero))));
  let near = f64x2.pmax(f64x2.pmax(f64x2.promote_low_f32x4(swap(nearLanes)), sourceNear), enters);
  let far = f64x2.pmin(f64x2.promote_low_f32x4(swap(farLanes)), leaves);
  near = f64x2.pmax(near, swap(near));
  far = f64x2.pmin(far, swap(far));
  if (v128.any_true(f64x2.gt(near, far))) return false;

  // A ceiling beyond a floor limits how fast a line may climb. A ceiling before a floor makes it climb.
  const sourceCeiling = v128.load(beam, SOURCE_CEILING);
  const sourceFloor = v128.load(beam, SOURCE_FLOOR);
  const pastSource = f64x2.div(f64x2.sub(high, sourceFloor), f64x2.sub(near, sourceFar));
  const pastFloor = f64x2.div(room, f64x2.sub(near, floorDepth));
  const pastCeiling = f64x2.div(climb, f64x2.sub(far, ceilingDepth));
  const fromSource = f64x2.div(f64x2.sub(low, sourceCeiling), f64x2.sub(far, sourceNear));
  const one = f64x2.splat(1);
  maxSlope = f64x2.pmin(maxSlope, v128.bitselect(pastSource, one, f64x2.gt(near, sourceFar)));
  maxSlope = f64x2.pmin(maxSlope, v128.bitselect(pastFloor, one, f64x2.gt(near, floorDepth)));
  maxSlope = f64x2.pmin(maxSlope, v128.bitselect(pastCeiling, one, f64x2.lt(far, ceilingDepth)));
  minSlope = f64x2.pmax(minSlope, v128.and(pastSource, f64x2.lt(near, sourceFar)));
  minSlope = f64x2.pmax(minSlope, v128.and(pastFloor, f64x2.lt(near, floorDepth)));
  minSlope = f64x2.pmax(minSlope, v128.and(pastCeiling, f64x2.gt(far, ceilingDepth)));
  minSlope = f64x2.pmax(minSlope, v128.and(fromSource, f64x2.gt(far, sourceNear)));
  if (v128.any_true(f64x2.lt(f64x2.sub(maxSlope, minSlope), f64x2.splat(THINNEST)))) return false;
  if (!into) return true;

  v128.store(into, minSlope, MIN_SLOPE);
  v128.store(into, maxSlope, MAX_SLOPE);
  let bound = f64x2.pmin(sourceCeiling, carry(high, minSlope, near, sourceNear));
  v128.store(into, f64x2.pmin(bound, carry(ceiling, minSlope, ceilingDepth, sourceNear)), SOURCE_CEILING);
  const backSlope = v128.bitselect(maxSlope, minSlope, f64x2.gt(far, sourceFar));
  bound = f64x2.pmax(sourceFloor, carry(low, backSlope, far, sourceFar));
  v128.store(into, f64x2.pmax(bound, carry(floor, maxSlope, floorDepth, sourceFar)), SOURCE_FLOOR);

  // The depths only move forward: carried back, a bound would lose some of what the last doorway cut off.
  let depth = f64x2.pmax(ceilingDepth, near);
  bound = carry(ceiling, maxSlope, ceilingDepth, depth);
  bound = f64x2.pmin(bound, carry(high, maxSlope, near, depth));
  v128.store(into, f64x2.pmin(bound, carry(sourceCeiling, maxSlope, sourceNear, depth)), CEILING);
  v128.store(into, depth, CEILING_DEPTH);
  depth = f64x2.pmax(floorDepth, far);
  bound = carry(floor, minSlope, floorDepth, depth);
  bound = f64x2.pmax(bound, carry(low, minSlope, far, depth));
  v128.store(into, f64x2.pmax(bound, carry(sourceFloor, minSlope, sourceFar, depth)), FLOOR);
  v128.store(into, depth, FLOOR_DEPTH);
  return true;
}

function ceilingAt(beam: usize, depth: v128): v128 {
  return carry(v128.load(beam, CEILING), v128.load(beam, MAX_SLOPE), v128.load(beam, CEILING_DEPTH), depth);
}

function floorAt(beam: usize, depth: v128): v128 {
  return carry(v128.load(beam, FLOOR), v128.load(beam, MIN_SLOPE), v128.load(beam, FLOOR_DEPTH), depth);
}

/** Widens beam `into` to hold another as well. */
export function merge(beam: usize, into: usize): void {
  let depth = f64x2.pmax(v128.load(beam, CEILING_DEPTH), v128.load(into, CEILING_DEPTH));
  v128.store(into, f64x2.pmax(ceilingAt(beam, depth), ceilingAt(into, depth)), CEILING);
  v128.store(into, depth, CEILING_DEPTH);
  depth = f64x2.pmax(v128.load(beam, FLOOR_DEPTH), v128.load(into, FLOOR_DEPTH));
  v128.store(into, f64x2.pmin(floorAt(beam, depth), floorAt(into, depth)), FLOOR);
  v128.store(into, depth, FLOOR_DEPTH);
  v128.store(into, f64x2.pmin(v128.load(beam, MIN_SLOPE), v128.load(into, MIN_SLOPE)), MIN_SLOPE);
  v128.store(into, f64x2.pmax(v128.load(beam, MAX_SLOPE), v128.load(into, MAX_SLOPE)), MAX_SLOPE);
  v128.store(into, f64x2.pmax(v128.load(beam, SOURCE_CEILING), v128.load(into, SOURCE_CEILING)), SOURCE_CEILING);
  v128.store(into, f64x2.pmin(v128.load(beam, SOURCE_FLOOR), v128.load(into, SOURCE_FLOOR)), SOURCE_FLOOR);
}
