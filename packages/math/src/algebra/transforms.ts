import { identityMat4, type Mat4, type Mat4Like } from './mat4';
import { createQuat, normalizeQuat, quatFromAxisAngle, type QuatLike } from './quat';
import type { Vec3Like } from './vec3';

const ORIGIN: Vec3Like = { x: 0, y: 0, z: 0 };
const UNSCALED: Vec3Like = { x: 1, y: 1, z: 1 };
const turn = /* @__PURE__ */ createQuat();

/** A move by `offset`. */
export function translationMat4<T extends Mat4>(offset: Vec3Like, out: T): T {
  identityMat4(out);
  out[12] = offset.x;
  out[13] = offset.y;
  out[14] = offset.z;
  return out;
}

/** A scale along each axis. */
export function scalingMat4<T extends Mat4>(scale: Vec3Like, out: T): T {
  identityMat4(out);
  out[0] = scale.x;
  out[5] = scale.y;
  out[10] = scale.z;
  return out;
}

/** A turn about `axis`, of any length, by the right-hand rule. */
export function rotationMat4<T extends Mat4>(axis: Vec3Like, angle: number, out: T): T {
  return composeMat4(ORIGIN, quatFromAxisAngle(axis, angle, turn), UNSCALED, out);
}

/** A turn about X, taking +Y toward +Z. */
export function rotationXMat4<T extends Mat4>(angle: number, out: T): T {
  return rotationInPlane(1, 2, angle, out);
}

/** A turn about Y, taking +Z toward +X. */
export function rotationYMat4<T extends Mat4>(angle: number, out: T): T {
  return rotationInPlane(2, 0, angle, out);
}

/** A turn about Z, taking +X toward +Y. */
export function rotationZMat4<T extends Mat4>(angle: number, out: T): T {
  return rotationInPlane(0, 1, angle, out);
}

function rotationInPlane<T extends Mat4>(fromAxis: number, toAxis: number, angle: number, out: T): T {
  const sine = Math.sin(angle);
  identityMat4(out);
  out[fromAxis * 5] = out[toAxis * 5] = Math.cos(angle);
  out[fromAxis * 4 + toAxis] = sine;
  out[toAxis * 4 + fromAxis] = -sine;
  return out;
}

/** The transform that scales, then turns by a unit quaternion, then moves. */
export function composeMat4<T extends Mat4>(position: Vec3Like, rotation: QuatLike, scale: Vec3Like, out: T): T {
  const { x, y, z, w } = rotation;
  const { x: scaleX, y: scaleY, z: scaleZ } = scale;
  out[0] = (1 - 2 * (y * y + z * z)) * scaleX;
  out[1] = 2 * (x * y + z * w) * scaleX;
  out[2] = 2 * (x * z - y * w) * scaleX;
  out[4] = 2 * (x * y - z * w) * scaleY;
  out[5] = (1 - 2 * (x * x + z * z)) * scaleY;
  out[6] = 2 * (y * z + x * w) * scaleY;
  out[8] = 2 * (x * z + y * w) * scaleZ;
  out[9] = 2 * (y * z - x * w) * scaleZ;
  out[10] = (1 - 2 * (x * x + y * y)) * scaleZ;
  out[3] = out[7] = out[11] = 0;
  out[12] = position.x;
  out[13] = position.y;
  out[14] = position.z;
  out[15] = 1;
  return out;
}

/**
 * Splits `m` into what {@link composeMat4} takes. A mirror negates all three scales, and shear is dropped.
 * Returns false, with a rotation that turns nothing, where an axis is scaled to zero.
 */
export function decomposeMat4(m: Mat4Like, position: Vec3Like, rotation: QuatLike, scale: Vec3Like): boolean {
  const volume =
    m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
  const sign = volume < 0 ? -1 : 1;
  const scaleX = (scale.x = sign * Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]));
  const scaleY = (scale.y = sign * Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]));
  const scaleZ = (scale.z = sign * Math.sqrt(m[8] * m[8] + m[9] * m[9] + m[10] * m[10]));
  position.x = m[12];
  position.y = m[13];
  position.z = m[14];
  if (scaleX === 0 || scaleY === 0 || scaleZ === 0) {
    rotation.x = rotation.y = rotation.z = 0;
    rotation.w = 1;
    return false;
  }

  // Each name is four times that product of the quaternion's parts. The row of the largest square loses no digits.
  const xx = 1 + m[0] / scaleX - m[5] / scaleY - m[10] / scaleZ;
  const yy = 1 - m[0] / scaleX + m[5] / scaleY - m[10] / scaleZ;
  const zz = 1 - m[0] / scaleX - m[5] / scaleY + m[10] / scaleZ;
  const ww = 4 - xx - yy - zz;
  const xy = m[1] / scaleX + m[4] / scaleY;
  const xz = m[2] / scaleX + m[8] / scaleZ;
  const yz = m[6] / scaleY + m[9] / scaleZ;
  const xw = m[6] / scaleY - m[9] / scaleZ;
  const yw = m[8] / scaleZ - m[2] / scaleX;
  const zw = m[1] / scaleX - m[4] / scaleY;
  const largest = Math.max(xx, yy, zz, ww);
  rotation.x = largest === ww ? xw : largest === xx ? xx : largest === yy ? xy : xz;
  rotation.y = largest === ww ? yw : largest === xx ? xy : largest === yy ? yy : yz;
  rotation.z = largest === ww ? zw : largest === xx ? xz : largest === yy ? yz : zz;
  rotation.w = largest === ww ? ww : largest === xx ? xw : largest === yy ? yw : zw;
  normalizeQuat(rotation, rotation);
  return true;
}
