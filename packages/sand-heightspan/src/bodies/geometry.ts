import { composeMat4, createVec3, type QuatLike } from '@engine/math';

const ZERO = createVec3();
const ONE = createVec3(1, 1, 1);

/** Math.hypot need not give the same bits everywhere. */
export function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The matrix of a rigid pose. */
export function matrixOf(rotation: QuatLike, out: Float64Array, position = ZERO): Float64Array {
  return composeMat4(position, rotation, ONE, out);
}

/** The normal of the triangle whose corners start at these places in `p`, as long as twice its area. */
export function areaNormal(p: Float64Array, a: number, b: number, c: number): [number, number, number] {
  const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
  const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}
