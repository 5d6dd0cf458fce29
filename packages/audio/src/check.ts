import { EngineError } from '@engine/math';

/** Gives `value` back if it is in range. Web Audio would throw later, far from the cause, or fall silent. */
export function inRange(name: string, value: number, min = 0, max = 1e9): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const range = max === 1e9 ? `of ${min} or more` : `from ${min} to ${max}`;
  throw new EngineError('BAD_OPTION', `${name} is ${value}. Give a number ${range}.`);
}
