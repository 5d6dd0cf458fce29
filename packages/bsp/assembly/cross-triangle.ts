// The twin of src/ray/cross-triangle.ts, which explains it. The two give each result by the same operations, and a test
// holds them to the same bits. The copy is worth having because a call out to JavaScript for each likely triangle would
// keep a batch of rays from running wholly in the kernel.
import { Given } from '../src/ray/kernel-layout';

const ROUNDING: f64 = 1.0 / 562949953421312;

/** The distance at which the ray crosses the triangle whose corners are at `corners`, or -1. */
export function crossTriangle(ray: usize, corners: usize, kz: usize): f64 {
  const kx = ((<usize>1) << kz) & 3,
    ky = ((<usize>1) << kx) & 3;
  const pace = 1 / load<f64>(ray + kz * 8, Given.DIRECTION);
  const shearX = load<f64>(ray + kx * 8, Given.DIRECTION) * pace,
    shearY = load<f64>(ray + ky * 8, Given.DIRECTION) * pace;
  const ox = load<f64>(ray + kx * 8, Given.ORIGIN),
    oy = load<f64>(ray + ky * 8, Given.ORIGIN),
    oz = load<f64>(ray + kz * 8, Given.ORIGIN);
  const x = corners + kx * 12,
    y = corners + ky * 12,
    z = corners + kz * 12;
  const az = <f64>load<f32>(z) - oz,
    bz = <f64>load<f32>(z, 4) - oz,
    cz = <f64>load<f32>(z, 8) - oz;
  const ax = <f64>load<f32>(x) - ox - shearX * az,
    ay = <f64>load<f32>(y) - oy - shearY * az;
  const bx = <f64>load<f32>(x, 4) - ox - shearX * bz,
    by = <f64>load<f32>(y, 4) - oy - shearY * bz;
  const cx = <f64>load<f32>(x, 8) - ox - shearX * cz,
    cy = <f64>load<f32>(y, 8) - oy - shearY * cz;
  let u = bx * cy - by * cx,
    v = cx * ay - cy * ax,
    w = ax * by - ay * bx;
  const side = copysign<f64>(1, u + v + w);
  u *= side;
  v *= side;
  w *= side;
  const a = Math.abs(ax) + Math.abs(ay),
    b = Math.abs(bx) + Math.abs(by),
    c = Math.abs(cx) + Math.abs(cy);
  const error = ROUNDING * (a + b + c + Math.abs(az) + Math.abs(bz) + Math.abs(cz)) + load<f64>(ray, Given.DOUBT);
  if (u < -error * (b + c) || v < -error * (c + a) || w < -error * (a + b)) return -1;
  if (u + v + w <= 4 * error * (a + b + c)) return -1;
  let along = (u * az + v * bz + w * cz) / (u + v + w);
  if (u < 0 || v < 0 || w < 0) {
    const px = u < 0 ? bx : v < 0 ? cx : ax,
      py = u < 0 ? by : v < 0 ? cy : ay,
      pz = u < 0 ? bz : v < 0 ? cz : az;
    const ex = (u < 0 ? cx : v < 0 ? ax : bx) - px,
      ey = (u < 0 ? cy : v < 0 ? ay : by) - py;
    const share = Math.max(0, Math.min(1, -(px * ex + py * ey) / (ex * ex + ey * ey)));
    if (!(Math.abs(px + ex * share) + Math.abs(py + ey * share) <= 2 * error)) return -1;
    along = pz + ((u < 0 ? cz : v < 0 ? az : bz) - pz) * share;
  }
  const distance = along * pace;
  if (distance < -error || distance > load<f64>(ray, Given.LIMIT)) return -1;
  return distance > 0 ? distance : 0;
}
