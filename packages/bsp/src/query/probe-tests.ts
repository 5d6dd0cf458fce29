// What a probe does with each target. One sweep serves every shape, because it needs only their distance.
import { dot } from '../vector';
import type { Probe } from './probe';

/** A shape this near has arrived. */
export const ARRIVED = 1e-10;
/** Closing more slowly than this, for each unit moved, is moving alongside. */
export const PARALLEL = 1e-11;
/** A graze halves its distance at each round, so this is enough for any that a double can express. */
export const MAX_ROUNDS = 64;

/**
 * Keeps the target if the shape, moving from `travel`, runs into it before any other.
 *
 * The distance between two convex things is a convex function of how far one has moved in a line. Newton's method on it
 * therefore never steps past the contact, lands on a face in one step, and on an edge or corner in a few.
 */
export function testSweep(probe: Probe): void {
  const { gap } = probe;
  if (!probe.body && probe.shape.isSegment && staysOffPlane(probe)) return;
  probe.measure();
  if (probe.clearance < -probe.slack && !probe.mayLeave) {
    if (probe.wouldWin()) probe.keep();
    return;
  }
  for (let round = 0; probe.clearance > ARRIVED + probe.travel * 1e-14 && round < MAX_ROUNDS; round++) {
    const closing = -dot(gap.normal, probe.direction).value;
    if (closing <= PARALLEL) return;
    probe.travel += probe.clearance / closing;
    if (probe.travel > probe.limit) return;
    probe.measure();
  }
  // The last hair's breadth needs no measurement, and makes round numbers come out round.
  const closing = -dot(gap.normal, probe.direction).value;
  if (probe.travel > 0 && closing > 0.01)
    probe.travel = Math.min(probe.length, probe.travel + Math.max(0, probe.clearance) / closing);
  if (probe.wouldWin() && goesDeeper(probe)) probe.keep();
}

/** Rules out most triangles, such as the floor under a walker, before any edge is looked at. */
function staysOffPlane({ triangle, shape, direction, limit }: Probe): boolean {
  const { normal } = triangle;
  const first = -dot(triangle.a, normal).value;
  const last = first + dot(direction, normal).value * limit;
  const reach = Math.abs(dot(shape.half, normal).value) + shape.radius + ARRIVED;
  if (first > 0) return last > reach && first > reach;
  return last < -reach && first < -reach;
}

/**
 * Tells a collision from a graze, such as the edge of the next tile in a flat floor: whether going on would overlap
 * the target by more than the slack. What is let through never overlaps by more than twice that. The measurement is left
 * as it was.
 */
function goesDeeper(probe: Probe): boolean {
  const { travel, clearance, slack, direction, gap, touch } = probe;
  // Past the end of the move too, or many short moves would each sink a little.
  const end = probe.length + (probe.mayLeave ? probe.shape.radius : Infinity);
  touch.normal.copy(gap.normal);
  touch.point.copy(gap.point);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const closing = -dot(gap.normal, direction).value;
    if (closing <= PARALLEL) return false;
    if (probe.clearance < -slack) break;
    probe.travel += (probe.clearance + 2 * slack) / closing;
    if (probe.travel > end) return false;
    probe.measure();
    if (probe.clearance < -slack) break;
  }
  probe.travel = travel;
  probe.clearance = clearance;
  gap.normal.copy(touch.normal);
  gap.point.copy(touch.point);
  return true;
}

/** Keeps the target if the shape, at rest, overlaps it more deeply than any other. */
export function testOverlap(probe: Probe): void {
  if (overlapsTarget(probe) && probe.wouldWin()) probe.keep();
}

export function overlapsTarget(probe: Probe): boolean {
  if (!probe.body && probe.shape.isSegment && staysOffPlane(probe)) return false;
  probe.measure();
  return probe.clearance < -probe.slack;
}
