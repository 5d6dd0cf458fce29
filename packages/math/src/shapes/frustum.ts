import type { DepthRange } from '../algebra/camera';
import type { Mat4Like } from '../algebra/mat4';
import { createVec3, crossVec3, dotVec3, scaleVec3, subtractVec3, type Vec3Like } from '../algebra/vec3';
import { EngineError } from '../engine-error';
import type { BoxLike } from './box';
import { createPlane, planeFromPointNormal, type Plane } from './plane';

/** The space in front of every one of any number of planes. */
export interface Frustum {
  /** Four numbers a plane: its inward unit normal, then its offset. Four zeros bound nothing. */
  planes: Float64Array;
}

/** Makes a frustum from planes that face inward. With none given, it has room for six and holds everything. */
export function createFrustum(planes?: readonly Plane[]): Frustum {
  if (!planes) return { planes: new Float64Array(24) };
  return { planes: Float64Array.from(planes.flatMap(({ normal, offset }) => [normal.x, normal.y, normal.z, offset])) };
}

/** What a camera sees, from its projection times its view. Infinite and reversed projections work. */
export function frustumFromMat4(
  viewProjection: Mat4Like,
  out: Frustum,
  depthRange: DepthRange = 'minus-one-to-one',
): Frustum {
  const m = viewProjection;
  if (out.planes.length !== 24) out.planes = new Float64Array(24);
  const { planes } = out;
  for (let side = 0; side < 6; side++) {
    const row = side >> 1;
    const sign = side & 1 ? -1 : 1;
    const w = side === 4 && depthRange === 'zero-to-one' ? 0 : 1;
    const x = w * m[3] + sign * m[row];
    const y = w * m[7] + sign * m[row + 4];
    const z = w * m[11] + sign * m[row + 8];
    const length = Math.sqrt(x * x + y * y + z * z);
    const scale = length === 0 ? 0 : 1 / length; // A far plane at infinity has no normal.
    planes[side * 4] = x * scale;
    planes[side * 4 + 1] = y * scale;
    planes[side * 4 + 2] = z * scale;
    planes[side * 4 + 3] = -(w * m[15] + sign * m[row + 12]) * scale;
  }
  return out;
}

/** What `eye` sees beyond a convex window, whose corners may run either way round. */
export function frustumFromPortal(eye: Vec3Like, corners: readonly Vec3Like[]): Frustum {
  const rays = corners.map((corner) => subtractVec3(corner, eye, createVec3()));
  const normals = rays.map((ray, i) => crossVec3(ray, rays[(i + 1) % rays.length], createVec3()));
  // The sides' normals add up to the window's own.
  const facing = normals.reduce((sum, { x, y, z }) => createVec3(sum.x + x, sum.y + y, sum.z + z), createVec3());
  const sign = rays.length < 3 ? 0 : Math.sign(dotVec3(facing, rays[0]));
  if (!sign) {
    throw new EngineError('BAD_PORTAL', 'The portal shows the eye no area. Give three corners or more, not edge on.');
  }
  const inward = (point: Vec3Like, normal: Vec3Like): Plane =>
    planeFromPointNormal(point, scaleVec3(normal, sign, normal), createPlane());
  const sides = normals.filter((normal) => dotVec3(normal, normal) > 0).map((normal) => inward(eye, normal));
  return createFrustum([...sides, inward(corners[0], facing)]);
}

/** Whether `point` is inside the frustum or on its surface. */
export function frustumContains(frustum: Frustum, point: Vec3Like): boolean {
  return frustumTouchesSphere(frustum, point, 0);
}

/** False only where the sphere is wholly outside. Near the frustum's edges, a sphere just outside may give true. */
export function frustumTouchesSphere(frustum: Frustum, center: Vec3Like, radius: number): boolean {
  const { planes } = frustum;
  const { x, y, z } = center;
  for (let i = 0; i < planes.length; i += 4) {
    if (planes[i] * x + planes[i + 1] * y + planes[i + 2] * z + radius < planes[i + 3]) return false;
  }
  return true;
}

/** False only where the box is wholly outside. Near the frustum's edges, a box just outside may give true. */
export function frustumTouchesBox(frustum: Frustum, box: BoxLike): boolean {
  const { planes } = frustum;
  const { min, max } = box;
  for (let i = 0; i < planes.length; i += 4) {
    const x = planes[i];
    const y = planes[i + 1];
    const z = planes[i + 2];
    const farthest = x * (x > 0 ? max.x : min.x) + y * (y > 0 ? max.y : min.y) + z * (z > 0 ? max.z : min.z);
    if (farthest < planes[i + 3]) return false;
  }
  return true;
}
