// The measures of the triangle that was measured last.
import { floatAt, intAt } from './arrays';

/** The cross product of the two sides at the first corner. */
export let crossX: f64 = 0;
export let crossY: f64 = 0;
export let crossZ: f64 = 0;
/** The dot products of the two sides at the first corner, and of those at the second. */
export let dotAtA: f64 = 0;
export let dotAtB: f64 = 0;

/** Measures the triangle whose three vertex numbers lie at `triangle`, and gives twice its area. */
export function measureTriangle(positions: usize, triangle: usize): f64 {
  const a = positions + intAt(triangle, 0) * 12;
  const b = positions + intAt(triangle, 1) * 12;
  const c = positions + intAt(triangle, 2) * 12;
  const ux = floatAt(b, 0) - floatAt(a, 0);
  const uy = floatAt(b, 1) - floatAt(a, 1);
  const uz = floatAt(b, 2) - floatAt(a, 2);
  const vx = floatAt(c, 0) - floatAt(a, 0);
  const vy = floatAt(c, 1) - floatAt(a, 1);
  const vz = floatAt(c, 2) - floatAt(a, 2);
  crossX = uy * vz - uz * vy;
  crossY = uz * vx - ux * vz;
  crossZ = ux * vy - uy * vx;
  dotAtA = ux * vx + uy * vy + uz * vz;
  dotAtB = ux * ux + uy * uy + uz * uz - dotAtA;
  return sqrt(crossX * crossX + crossY * crossY + crossZ * crossZ);
}
