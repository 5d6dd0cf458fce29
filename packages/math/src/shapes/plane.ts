import { identityMat4, transformNormal, transformPoint, type Mat4, type Mat4Like } from '../algebra/mat4';
import { createVec3, crossVec3, dotVec3, normalizeVec3, scaleVec3, subtractVec3, type Vec3Like } from '../algebra/vec3';
import { EngineError } from '../engine-error';

/** The points p where `normal · p = offset`. */
export interface Plane {
  /** Of unit length, pointing to the front. */
  normal: Vec3Like;
  /** How far the plane lies from the origin, along its normal. */
  offset: number;
}

/** Where something lies in relation to a plane. */
export type Side = 'front' | 'back' | 'on';

/** The default distance within which a point is on a plane: a hundredth of a millimetre. */
export const ON_EPSILON = 1e-5;

const first = /* @__PURE__ */ createVec3();
const second = /* @__PURE__ */ createVec3();

/** Makes the ground plane, y = 0, facing up. */
export function createPlane(): Plane {
  return { normal: createVec3(0, 1, 0), offset: 0 };
}

/** The plane through `point` that faces along `normal`, of any length but zero. */
export function planeFromPointNormal(point: Vec3Like, normal: Vec3Like, out: Plane): Plane {
  if (!(dotVec3(normal, normal) > 0)) {
    throw new EngineError('ZERO_DIRECTION', "A plane's normal is zero or NaN. Give the direction that it faces.");
  }
  out.offset = dotVec3(normalizeVec3(normal, out.normal), point);
  return out;
}

/** The plane of a triangle, facing along (b − a) × (c − a). Returns false, leaving `out` alone, for points in line. */
export function planeFromPoints(a: Vec3Like, b: Vec3Like, c: Vec3Like, out: Plane): boolean {
  crossVec3(subtractVec3(b, a, first), subtractVec3(c, a, second), first);
  if (!(dotVec3(first, first) > 0)) return false;
  planeFromPointNormal(a, first, out);
  return true;
}

/** Where the affine transform `m` takes a plane. What was in front stays in front, under a mirror too. */
export function transformPlane(m: Mat4Like, plane: Plane, out: Plane): Plane {
  transformPoint(m, scaleVec3(plane.normal, plane.offset, first), first);
  return planeFromPointNormal(first, transformNormal(m, plane.normal, second), out);
}

/** How far `point` is in front of the plane; negative behind it. */
export function distanceToPlane(plane: Plane, point: Vec3Like): number {
  return dotVec3(plane.normal, point) - plane.offset;
}

/** Whether `point` is in front of the plane, behind it, or within `epsilon` of it. */
export function sideOfPlane(plane: Plane, point: Vec3Like, epsilon = ON_EPSILON): Side {
  const distance = distanceToPlane(plane, point);
  return distance > epsilon ? 'front' : distance < -epsilon ? 'back' : 'on';
}

/**
 * Where the line through two points crosses the plane: 0 at `from`, 1 at `to`, and NaN if it never does.
 * `lerpVec3` turns that into the point.
 */
export function lineCrossing(plane: Plane, from: Vec3Like, to: Vec3Like): number {
  const start = distanceToPlane(plane, from);
  const drop = start - distanceToPlane(plane, to);
  return drop === 0 ? NaN : start / drop;
}

/** The transform that mirrors in a plane. */
export function reflectionMat4<T extends Mat4>(plane: Plane, out: T): T {
  const { x, y, z } = plane.normal;
  identityMat4(out);
  for (let column = 0; column < 4; column++) {
    const factor = 2 * (column === 0 ? x : column === 1 ? y : column === 2 ? z : -plane.offset);
    out[column * 4] -= factor * x;
    out[column * 4 + 1] -= factor * y;
    out[column * 4 + 2] -= factor * z;
  }
  return out;
}
