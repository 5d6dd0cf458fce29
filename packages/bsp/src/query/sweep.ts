import type { Vec3Like } from '@engine/math';
import { ALL_LAYERS, type Bsp } from '../bsp';
import type { Hit } from '../hit';
import type { Shape } from '../shape/shape';
import { visitTriangles } from './level';
import { Probe } from './probe';
import { testOverlap, testSweep } from './probe-tests';

const probe = new Probe();

/**
 * Moves a shape's centre in a line, and returns whether it runs into a triangle. `hit.distance` is how far the centre
 * got. A shape that only touches a surface may slide along it or leave it. One that starts overlapping is stopped at
 * distance 0, with a `depth` above 0.
 * @example sweepShape(bsp, from, to, { kind: 'capsule', radius: 0.3, height: 1.8 }, hit);
 */
export function sweepShape(bsp: Bsp, from: Vec3Like, to: Vec3Like, shape: Shape, hit: Hit, mask = ALL_LAYERS): boolean {
  probe.shape.set(shape);
  return run(bsp, from, to, testSweep, hit, mask);
}

/** {@link sweepShape} for a sphere. */
export function sweepSphere(
  bsp: Bsp,
  from: Vec3Like,
  to: Vec3Like,
  radius: number,
  hit: Hit,
  mask = ALL_LAYERS,
): boolean {
  probe.shape.radius = radius;
  return runSphere(bsp, from, to, testSweep, hit, mask);
}

/**
 * Whether a shape overlaps any triangle by more than a touch. `hit`, if given, gets the deepest overlap. A shape deep
 * in a thick wall overlaps none: ask {@link isSolid} about that.
 */
export function overlapShape(bsp: Bsp, centre: Vec3Like, shape: Shape, hit?: Hit, mask = ALL_LAYERS): boolean {
  probe.shape.set(shape);
  return run(bsp, centre, centre, testOverlap, hit, mask);
}

/** {@link overlapShape} for a sphere. */
export function overlapSphere(bsp: Bsp, centre: Vec3Like, radius: number, hit?: Hit, mask = ALL_LAYERS): boolean {
  probe.shape.radius = radius;
  return runSphere(bsp, centre, centre, testOverlap, hit, mask);
}

type Test = typeof testSweep;

function runSphere(bsp: Bsp, from: Vec3Like, to: Vec3Like, test: Test, hit: Hit | undefined, mask: number): boolean {
  probe.shape.half.clear();
  probe.shape.finishSegment();
  return run(bsp, from, to, test, hit, mask);
}

function run(bsp: Bsp, from: Vec3Like, to: Vec3Like, test: Test, hit: Hit | undefined, mask: number): boolean {
  probe.aim(from, to, mask);
  visitTriangles(bsp, undefined, probe, test);
  if (probe.contact.isFound && hit) probe.contact.describe(hit);
  return probe.contact.isFound;
}
