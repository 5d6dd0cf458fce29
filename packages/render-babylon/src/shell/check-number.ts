import { EngineError } from '@engine/math';

/** Returns `value`, or throws where it is not a number from `min` to `max`. */
export function checkRange(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new EngineError('BAD_OPTION', `${name} is ${String(value)}. Give a number from ${min} to ${max}.`);
}
