import type { Vec3Like } from './algebra/vec3';
import { EngineError } from './engine-error';

/** A seeded stream of numbers. It is not fit for secrets. */
export interface Random {
  /** The next number, from 0 up to but not including 1. */
  (): number;
  /** The four words that decide all that follows. Copy them out and back in to replay the stream. */
  readonly state: Uint32Array;
}

/**
 * Makes a generator (sfc32) that gives the same numbers for the same seed, on every platform and in every release.
 * @example const random = createRandom(7); random();
 */
export function createRandom(seed: number | string): Random {
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    throw new EngineError('BAD_SEED', `The seed is ${seed}. Give a finite number or a string.`);
  }
  const state = Uint32Array.of(0x9e3779b9, 0x243f6a88, 0xb7e15162, 1);
  const next = (): number => {
    const b = state[1] | 0;
    const c = state[2] | 0;
    const sum = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + sum;
    return (sum >>> 0) / 2 ** 32;
  };
  // Seeding from the text makes 7 and '7' alike, so a seed survives a trip through a URL.
  const text = String(seed);
  for (let i = 0; i < text.length; i++) {
    state[0] ^= Math.imul(text.charCodeAt(i) + 1, 0x85ebca6b);
    next();
  }
  for (let i = 0; i < 15; i++) next();
  return Object.assign(next, { state });
}

/** A number from `min` up to but not including `max`. */
export function randomBetween(random: () => number, min: number, max: number): number {
  return min + (max - min) * random();
}

/** A whole number from 0 up to but not including `count`. */
export function randomIndex(random: () => number, count: number): number {
  return Math.floor(random() * count);
}

/** A unit vector, evenly spread over the sphere. It uses no trigonometry, so its bits match across platforms. */
export function randomDirection<T extends Vec3Like>(random: () => number, out: T): T {
  for (;;) {
    const u = 2 * random() - 1;
    const v = 2 * random() - 1;
    const squared = u * u + v * v;
    if (squared >= 1) continue;
    const radius = 2 * Math.sqrt(1 - squared);
    out.x = u * radius;
    out.y = v * radius;
    out.z = 1 - 2 * squared;
    return out;
  }
}
