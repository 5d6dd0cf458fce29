import { EngineError, type Vec3Like } from '@engine/math';

/** No coordinate or size may be larger. Beyond it a double no longer holds a thousandth of a millimetre. */
export const MAX_COORDINATE = 1e9;

export function checkPoint(name: string, point: Vec3Like): void {
  const isSound =
    Math.abs(point.x) <= MAX_COORDINATE && Math.abs(point.y) <= MAX_COORDINATE && Math.abs(point.z) <= MAX_COORDINATE;
  if (!isSound) throw invalidPoint(name, point);
}

export function invalidPoint(name: string, { x, y, z }: Vec3Like): EngineError {
  return new EngineError(
    'BAD_VECTOR',
    `The ${name} is (${x}, ${y}, ${z}). Pass { x, y, z } with finite numbers, none beyond ±${MAX_COORDINATE}.`,
  );
}

export function invalidDirection({ x, y, z }: Vec3Like): EngineError {
  return new EngineError(
    'BAD_DIRECTION',
    `The direction (${x}, ${y}, ${z}) points nowhere. Pass { x, y, z } with finite numbers that are not all zero.`,
  );
}

export function invalidArgument(name: string, value: unknown, expected: string): EngineError {
  return new EngineError('BAD_OPTION', `${name} is ${String(value)}. Pass ${expected}.`);
}

export function invalidDistance(maxDistance: number): EngineError {
  return invalidArgument('maxDistance', maxDistance, 'zero or more, or Infinity');
}
