import type { Vec3Like } from '@engine/math';

/** Makes a sound louder in one direction. Angles span the whole cone, from side to side. */
export interface Cone {
  /** Where it points, at any length. The vector is followed as it changes. */
  direction: Vec3Like;
  /** Within this it is at full volume. @defaultValue π / 2 */
  innerAngle?: number;
  /** Outside this it is at `outerVolume`. @defaultValue twice the inner angle */
  outerAngle?: number;
  /** Its volume outside the cone. @defaultValue 0.25 */
  outerVolume?: number;
}
