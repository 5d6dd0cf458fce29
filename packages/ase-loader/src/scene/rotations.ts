import { createQuat, createVec3, invertQuat, lengthVec3, multiplyQuat, scaleVec3 } from '@engine/math';
import type { QuatLike, Vec3Like } from '@engine/math';

export function quaternionAt(data: ArrayLike<number>, at: number): QuatLike {
  return createQuat(data[at], data[at + 1], data[at + 2], data[at + 3]);
}

/** The shorter turn from one rotation to another, as an axis times an angle. */
export function turnBetween(from: QuatLike, to: QuatLike): Vec3Like {
  const turn = multiplyQuat(to, invertQuat(from, createQuat()), createQuat());
  const sine = lengthVec3(turn);
  const angle = 2 * Math.atan2(sine, Math.abs(turn.w)) * (turn.w < 0 ? -1 : 1);
  return scaleVec3(turn, sine > 0 ? angle / sine : 0, createVec3());
}
