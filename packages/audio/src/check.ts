import { EngineError, type Vec3Like } from '@engine/math';

/** Gives `value` back if it is in range. Web Audio would throw later, far from the cause, or fall silent. */
export function inRange(name: string, value: number, min = 0, max = 1e9): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const range = max === 1e9 ? `of ${min} or more` : `from ${min} to ${max}`;
  throw new EngineError('BAD_OPTION', `${name} is ${value}. Give a number ${range}.`);
}

/** Gives `value` back if it is a vector. One that is not would throw in every later `update`. */
export function asVector(name: string, value: Vec3Like): Vec3Like {
  if (typeof value?.x === 'number' && typeof value.z === 'number') return value;
  throw new EngineError(
    'BAD_OPTION',
    `${name} is not a vector. Give an object with x, y and z, such as mesh.position.`,
  );
}
