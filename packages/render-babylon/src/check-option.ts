import { EngineError } from '@engine/math';

export function refuse(name: string, value: unknown, wanted: string): never {
  throw new EngineError('BAD_OPTION', `${name} is ${String(value)}. Give ${wanted}.`);
}

/** Returns `value`, or throws where it is not a number from `min` to `max`. */
export function checkRange(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return refuse(name, value, `a number from ${min} to ${max}`);
}

export function checkCount(name: string, value: number, min: number, max: number): void {
  if (!(Number.isInteger(value) && value >= min && value <= max)) {
    refuse(name, value, `a whole number from ${min} to ${max}`);
  }
}

/** Throws where one of the values is not a finite number. Each is named by its key. */
export function checkFinite(values: Record<string, number>): void {
  for (const name in values) if (!Number.isFinite(values[name])) refuse(name, values[name], 'a finite number');
}

export function checkChoice<Choice>(name: string, value: Choice, choices: readonly Choice[]): void {
  if (!choices.includes(value)) refuse(name, value, `one of ${JSON.stringify(choices)}`);
}
