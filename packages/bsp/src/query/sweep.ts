import type { Vec3Like } from '@engine/math';
import type { Hit } from '../hit';
import type { Shape } from '../shape/shape';
import type { Filter, Level } from '../world/world';
import { probes, type Probe } from './probe';
import { testOverlap, testSweep } from './probe-tests';
import { visit, type Test } from './visit';

/**
 * Moves a shape's centre in a line, and returns whether it runs into anything. `hit.distance` is how far the centre
 * got. A shape that only touches a surface may slide along it or leave it. One that starts overlapping is stopped at
 * distance 0, with a `depth` above 0.
 * @example sweepShape(bsp, from, to, { kind: 'capsule', radius: 0.3, height: 1.8 }, hit);
 */
export function sweepShape(
  level: Level,
  from: Vec3Like,
  to: Vec3Like,
  shape: Shape,
  hit: Hit,
  filter?: Filter,
): boolean {
  return run(probes.take(), level, from, to, shape, testSweep, hit, filter);
}

/** {@link sweepShape} for a sphere. */
export function sweepSphere(
  level: Level,
  from: Vec3Like,
  to: Vec3Like,
  radius: number,
  hit: Hit,
  filter?: Filter,
): boolean {
  const probe = probes.take();
  probe.shape.radius = radius;
  return run(probe, level, from, to, SPHERE, testSweep, hit, filter);
}

/**
 * Whether a shape overlaps anything by more than a touch. `hit`, if given, gets the deepest overlap. A shape deep in a
 * thick wall overlaps no triangle: ask {@link isSolid} about that.
 */
export function overlapShape(level: Level, centre: Vec3Like, shape: Shape, hit?: Hit, filter?: Filter): boolean {
  return run(probes.take(), level, centre, centre, shape, testOverlap, hit, filter);
}

/** {@link overlapShape} for a sphere. */
export function overlapSphere(level: Level, centre: Vec3Like, radius: number, hit?: Hit, filter?: Filter): boolean {
  const probe = probes.take();
  probe.shape.radius = radius;
  return run(probe, level, centre, centre, SPHERE, testOverlap, hit, filter);
}

/** Says that the probe has its radius already. The callers above stay small enough to inline, so it is never boxed. */
const SPHERE = Symbol();

/** Releases the probe. */
function run(
  probe: Probe,
  level: Level,
  from: Vec3Like,
  to: Vec3Like,
  shape: Shape | typeof SPHERE,
  test: Test,
  hit: Hit | undefined,
  filter: Filter | undefined,
): boolean {
  try {
    if (shape === SPHERE) {
      probe.shape.half.clear();
      probe.shape.finishSegment();
    } else probe.shape.set(shape);
    probe.scope.enter(level, filter);
    probe.aim(from, to);
    visit(probe, test);
    return probe.report(hit);
  } finally {
    probes.release();
  }
}
