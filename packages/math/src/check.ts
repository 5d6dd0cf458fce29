// The argument checkers of every package. Each returns the value that it was given, or throws an error that names the
// argument, shows its value and says what to give instead. The message is built in a function of its own, so that a
// checker stays small enough to inline and a check that passes allocates nothing.
import type { Vec3Like } from './algebra/vec3';
import { EngineError, type ErrorCode } from './engine-error';

/** The default limit of a coordinate. Beyond it a double no longer holds a thousandth of a millimetre. */
export const MAX_COORDINATE = 1e9;

/**
 * Makes the error for an argument that is not what a function needs. The caller throws it.
 * @example if (!(mass > 0)) throw invalidArgument('mass', mass, 'a number above zero');
 */
export function invalidArgument(
  name: string,
  value: unknown,
  wanted: string,
  code: ErrorCode = 'BAD_OPTION',
): EngineError {
  return new EngineError(code, `${name} is ${show(value)}. Give ${wanted}.`);
}

/** Makes the error of {@link checkPoint}, for a hot path that has tested the coordinates itself. */
export function invalidPoint(
  name: string,
  point: unknown,
  code: ErrorCode = 'BAD_OPTION',
  limit = MAX_COORDINATE,
): EngineError {
  const range = limit < Number.MAX_VALUE ? `, none beyond ±${limit}` : '';
  return invalidArgument(name, point, `{ x, y, z } with finite numbers${range}`, code);
}

/** Makes the `BAD_DIRECTION` error, for a direction that is zero or not finite. */
export function invalidDirection(name: string, direction: unknown): EngineError {
  return invalidArgument(name, direction, '{ x, y, z } with finite numbers that are not all zero', 'BAD_DIRECTION');
}

/**
 * Returns `value` if it is a number from `min` to `max`. Infinity passes only where it is given as a limit.
 * @example const volume = checkRange('volume', options.volume ?? 1, 0, 1);
 */
export function checkRange(name: string, value: number, min: number, max = Number.MAX_VALUE, code?: ErrorCode): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw outOfRange(name, value, 'a number', min, max, code);
}

/** Returns `value` if it is a whole number from `min` to `max`. */
export function checkCount(name: string, value: number, min: number, max = Number.MAX_VALUE, code?: ErrorCode): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw outOfRange(name, value, 'a whole number', min, max, code);
}

/** Returns `value` if it is a number other than NaN and the infinities. */
export function checkFinite(name: string, value: number, code?: ErrorCode): number {
  if (Number.isFinite(value)) return value;
  throw invalidArgument(name, value, 'a finite number', code);
}

/** Returns `value` if it is one of `choices`. Keep that list in a constant, or each call allocates it. */
export function checkChoice<Choice>(name: string, value: Choice, choices: readonly Choice[], code?: ErrorCode): Choice {
  if (choices.includes(value)) return value;
  throw invalidArgument(name, value, `one of ${JSON.stringify(choices)}`, code);
}

/** Returns `point` if its x, y and z are numbers within `limit` of zero. */
export function checkPoint<Point extends Vec3Like>(
  name: string,
  point: Point,
  code?: ErrorCode,
  limit = MAX_COORDINATE,
): Point {
  if (isVector(point) && Math.abs(point.x) <= limit && Math.abs(point.y) <= limit && Math.abs(point.z) <= limit)
    return point;
  throw invalidPoint(name, point, code, limit);
}

/** Returns `vector` if its x, y and z are numbers of any value. It suits a vector that is kept and read again later. */
export function checkVector<Vector extends Vec3Like>(name: string, vector: Vector, code?: ErrorCode): Vector {
  if (isVector(vector)) return vector;
  throw invalidArgument(name, vector, 'a vector: an object with x, y and z, such as mesh.position', code);
}

function isVector(value: Vec3Like | undefined): boolean {
  return typeof value?.x === 'number' && typeof value.y === 'number' && typeof value.z === 'number';
}

function outOfRange(
  name: string,
  value: unknown,
  kind: string,
  min: number,
  max: number,
  code?: ErrorCode,
): EngineError {
  const range = max >= Number.MAX_VALUE ? `of ${min} or more` : `from ${min} to ${max}`;
  return invalidArgument(name, value, `${kind} ${range}${max === Infinity ? ', or Infinity' : ''}`, code);
}

function show(value: unknown): string {
  if (typeof value === 'string') return `the text "${value.length > 60 ? `${value.slice(0, 60)}…` : value}"`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return 'an array';
  if ('then' in value) return 'a promise';
  if (!('x' in value)) return 'an object';
  const { x, y, z } = value as Record<string, unknown>;
  return `(${[x, y, z].map((part) => (typeof part === 'object' && part ? 'an object' : show(part))).join(', ')})`;
}
