import type { Ray } from './ray';

/** Bounds the rounding of a sheared coordinate, as a share of the corner's distance, with room to spare. */
const ROUNDING = 2 ** -49;

/**
 * Whether the ray crosses a triangle within its `limit`. If so, its `crossing` says where.
 *
 * Space is sheared so that the ray is an axis, as in Woop, Benthin and Wald's watertight test. An edge also counts as
 * met where rounding leaves the side in doubt, so no ray slips through a T-junction either.
 */
export function crossTriangle(ray: Ray, corners: Float32Array, triangle: number): boolean {
  const { byAxis, mainAxis: kz } = ray;
  const kx = (1 << kz) & 3,
    ky = (1 << kx) & 3;
  const pace = 1 / byAxis[3 + kz];
  const shearX = byAxis[3 + kx] * pace,
    shearY = byAxis[3 + ky] * pace;
  const ox = byAxis[kx],
    oy = byAxis[ky],
    oz = byAxis[kz];
  const x = triangle * 9 + kx * 3,
    y = triangle * 9 + ky * 3,
    z = triangle * 9 + kz * 3;
  const az = corners[z] - oz,
    bz = corners[z + 1] - oz,
    cz = corners[z + 2] - oz;
  const ax = corners[x] - ox - shearX * az,
    ay = corners[y] - oy - shearY * az;
  const bx = corners[x + 1] - ox - shearX * bz,
    by = corners[y + 1] - oy - shearY * bz;
  const cx = corners[x + 2] - ox - shearX * cz,
    cy = corners[y + 2] - oy - shearY * cz;
  let u = bx * cy - by * cx,
    v = cx * ay - cy * ax,
    w = ax * by - ay * bx;
  const side = 1 - 2 * +(u + v + w < 0);
  u *= side;
  v *= side;
  w *= side;
  const a = Math.abs(ax) + Math.abs(ay),
    b = Math.abs(bx) + Math.abs(by),
    c = Math.abs(cx) + Math.abs(cy);
  const error = ROUNDING * (a + b + c + Math.abs(az) + Math.abs(bz) + Math.abs(cz)) + ray.doubt;
  if (u < -error * (b + c) || v < -error * (c + a) || w < -error * (a + b)) return false;
  // A triangle seen edge on has no crossing of its own: its neighbours' edges answer for it.
  if (u + v + w <= 4 * error * (a + b + c)) return false;
  let along = (u * az + v * bz + w * cz) / (u + v + w);
  if (u < 0 || v < 0 || w < 0) {
    // Just outside an edge's line. Past the tip of a sliver that can be far from the edge itself, so measure to that.
    const px = u < 0 ? bx : v < 0 ? cx : ax,
      py = u < 0 ? by : v < 0 ? cy : ay,
      pz = u < 0 ? bz : v < 0 ? cz : az;
    const ex = (u < 0 ? cx : v < 0 ? ax : bx) - px,
      ey = (u < 0 ? cy : v < 0 ? ay : by) - py;
    const share = Math.max(0, Math.min(1, -(px * ex + py * ey) / (ex * ex + ey * ey)));
    if (!(Math.abs(px + ex * share) + Math.abs(py + ey * share) <= 2 * error)) return false;
    along = pz + ((u < 0 ? cz : v < 0 ? az : bz) - pz) * share;
  }
  const distance = along * pace;
  if (distance < -error || distance > ray.limit) return false;
  ray.crossing = distance > 0 ? distance : 0;
  return true;
}
