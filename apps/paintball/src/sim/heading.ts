// Math.sin and Math.atan2 may differ in the last bit between engines. The simulation uses the stable ones, so that a
// match has the same hash everywhere.
import { stableAtan2, stableCos, stableSin, type Vec3Like } from '@engine/math';

/** The yaw that faces along (x, z). Yaw 0 faces -Z, and a positive yaw turns left. */
export function yawOf(x: number, z: number): number {
  return stableAtan2(-x, -z);
}

/** Turns a vector about the vertical. A player's yaw takes body space to the world, and its negative takes it back. */
export function turn(yaw: number, vector: Vec3Like): Vec3Like {
  const { x, z } = vector;
  vector.x = x * stableCos(yaw) + z * stableSin(yaw);
  vector.z = z * stableCos(yaw) - x * stableSin(yaw);
  return vector;
}
