import { EngineError } from '../engine-error';
import { withOwnShape } from './own-shape';
import type { Vec3Like } from './vec3';

/** A rotation, as a Hamilton quaternion. Babylon's and three.js's `Quaternion` both fit. */
export interface QuatLike {
  /** The axis's x, times the sine of half the angle. */
  x: number;
  /** The axis's y, likewise. */
  y: number;
  /** The axis's z, likewise. */
  z: number;
  /** The cosine of half the angle. */
  w: number;
}

const Quat = /* @__PURE__ */ withOwnShape(function (this: QuatLike, x: number, y: number, z: number, w: number) {
  this.x = x;
  this.y = y;
  this.z = z;
  this.w = w;
});

/** Makes a plain quaternion, by default the one that turns nothing. */
export function createQuat(x = 0, y = 0, z = 0, w = 1): QuatLike {
  return new Quat(x, y, z, w);
}

/** Copies `q` into `out`. */
export function copyQuat<T extends QuatLike>(q: QuatLike, out: T): T {
  out.x = q.x;
  out.y = q.y;
  out.z = q.z;
  out.w = q.w;
  return out;
}

/** A turn about `axis`, of any length, by the right-hand rule. A zero axis turns nothing. */
export function quatFromAxisAngle<T extends QuatLike>(axis: Vec3Like, angle: number, out: T): T {
  const { x, y, z } = axis;
  const length = Math.sqrt(x * x + y * y + z * z);
  const sine = length === 0 ? 0 : Math.sin(angle / 2) / length;
  out.x = x * sine;
  out.y = y * sine;
  out.z = z * sine;
  out.w = length === 0 ? 1 : Math.cos(angle / 2);
  return out;
}

/** Rolls about Z, then pitches about X, then yaws about Y. */
export function quatFromYawPitchRoll<T extends QuatLike>(yaw: number, pitch: number, roll: number, out: T): T {
  const sinYaw = Math.sin(yaw / 2);
  const cosYaw = Math.cos(yaw / 2);
  const sinPitch = Math.sin(pitch / 2);
  const cosPitch = Math.cos(pitch / 2);
  const sinRoll = Math.sin(roll / 2);
  const cosRoll = Math.cos(roll / 2);
  out.x = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
  out.y = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
  out.z = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
  out.w = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
  return out;
}

/** The shortest turn that takes direction `from` to direction `to`. Neither needs unit length. */
export function quatBetween<T extends QuatLike>(from: Vec3Like, to: Vec3Like, out: T): T {
  const { x: ax, y: ay, z: az } = from;
  const { x: bx, y: by, z: bz } = to;
  const lengths = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz));
  if (!(lengths > 0)) {
    throw new EngineError('ZERO_DIRECTION', 'quatBetween was given a zero or NaN vector. Give two directions.');
  }
  const w = lengths + ax * bx + ay * by + az * bz;
  if (w > 1e-14 * lengths) {
    out.x = ay * bz - az * by;
    out.y = az * bx - ax * bz;
    out.z = ax * by - ay * bx;
    out.w = w;
  } else {
    // Opposite directions: half a turn about any axis across them will do.
    const mostlyX = Math.abs(ax) > Math.abs(az);
    out.x = mostlyX ? -ay : 0;
    out.y = mostlyX ? ax : -az;
    out.z = mostlyX ? 0 : ay;
    out.w = 0;
  }
  return normalizeQuat(out, out);
}

/** `a * b`: the rotation that does `b` first, then `a`. */
export function multiplyQuat<T extends QuatLike>(a: QuatLike, b: QuatLike, out: T): T {
  const { x: ax, y: ay, z: az, w: aw } = a;
  const { x: bx, y: by, z: bz, w: bw } = b;
  out.x = aw * bx + ax * bw + ay * bz - az * by;
  out.y = aw * by + ay * bw + az * bx - ax * bz;
  out.z = aw * bz + az * bw + ax * by - ay * bx;
  out.w = aw * bw - ax * bx - ay * by - az * bz;
  return out;
}

/** The rotation that undoes the unit quaternion `q`. */
export function invertQuat<T extends QuatLike>(q: QuatLike, out: T): T {
  out.x = -q.x;
  out.y = -q.y;
  out.z = -q.z;
  out.w = q.w;
  return out;
}

/** `q` at unit length. All zeros become the rotation that turns nothing. */
export function normalizeQuat<T extends QuatLike>(q: QuatLike, out: T): T {
  const { x, y, z, w } = q;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const factor = length === 0 ? 0 : 1 / length;
  out.x = x * factor;
  out.y = y * factor;
  out.z = z * factor;
  out.w = length === 0 ? 1 : w * factor;
  return out;
}

/** The rotation `fraction` of the way from `from` to `to`, at an even speed and by the shorter way round. */
export function slerpQuat<T extends QuatLike>(from: QuatLike, to: QuatLike, fraction: number, out: T): T {
  const { x: ax, y: ay, z: az, w: aw } = from;
  const { x: bx, y: by, z: bz, w: bw } = to;
  const dot = ax * bx + ay * by + az * bz + aw * bw;
  const cosine = Math.abs(dot);
  let fromWeight = 1 - fraction;
  let toWeight = fraction;
  if (cosine < 1 - 1e-9) {
    const angle = Math.acos(cosine);
    const sine = Math.sqrt(1 - cosine * cosine);
    fromWeight = Math.sin(fromWeight * angle) / sine;
    toWeight = Math.sin(toWeight * angle) / sine;
  }
  if (dot < 0) toWeight = -toWeight;
  out.x = ax * fromWeight + bx * toWeight;
  out.y = ay * fromWeight + by * toWeight;
  out.z = az * fromWeight + bz * toWeight;
  out.w = aw * fromWeight + bw * toWeight;
  return out;
}

/** `v`, turned by the unit quaternion `q`. */
export function rotateVec3<T extends Vec3Like>(q: QuatLike, v: Vec3Like, out: T): T {
  const { x: qx, y: qy, z: qz, w } = q;
  const { x, y, z } = v;
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  out.x = x + w * tx + qy * tz - qz * ty;
  out.y = y + w * ty + qz * tx - qx * tz;
  out.z = z + w * tz + qx * ty - qy * tx;
  return out;
}
