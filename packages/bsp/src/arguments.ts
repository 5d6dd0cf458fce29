import type { EngineError, Vec3Like } from '@engine/math';
import { checkPoint as checkAnyPoint, invalidArgument } from '@engine/math/check';

export { invalidArgument, MAX_COORDINATE } from '@engine/math/check';

/** The shared checker, with the code that this package documents for a bad point. */
export function checkPoint(name: string, point: Vec3Like): void {
  checkAnyPoint(name, point, 'BAD_VECTOR');
}

export function invalidDistance(maxDistance: number): EngineError {
  return invalidArgument('maxDistance', maxDistance, 'zero or more, or Infinity');
}
