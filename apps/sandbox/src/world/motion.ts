import { clamp, createQuat, quatFromYawPitchRoll, type QuatLike, type Vec3Like } from '@engine/math';

// A heading is a yaw about +Y, and 0 faces -Z.

export function headingTo(from: Vec3Like, to: Vec3Like): number {
  return Math.atan2(from.x - to.x, from.z - to.z);
}

export function levelDistance(a: Vec3Like, b: Vec3Like): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** Turns by at most `limit`, the short way round. */
export function turnToward(heading: number, goal: number, limit: number): number {
  return heading + clamp(Math.atan2(Math.sin(goal - heading), Math.cos(goal - heading)), -limit, limit);
}

export function approach(value: number, goal: number, limit: number): number {
  return value + clamp(goal - value, -limit, limit);
}

/** The point so far ahead and to the right. */
export function offset({ x, y, z }: Vec3Like, heading: number, ahead: number, right = 0): Vec3Like {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return { x: x - ahead * sin + right * cos, y, z: z - ahead * cos - right * sin };
}

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export function ease(value: number, from = 0, to = 1): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** A positive pitch lifts the front. */
export function facing(heading: number, pitch = 0, roll = 0): QuatLike {
  return quatFromYawPitchRoll(heading, pitch, roll, createQuat());
}
