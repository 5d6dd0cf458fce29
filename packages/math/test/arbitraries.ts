import fc from 'fast-check';
import { expect } from 'vitest';
import { createMat4, createQuat, composeMat4, normalizeQuat } from '@engine/math';

// Hundredths: zeros and ties turn up, and denormal numbers, which no oracle agrees on, do not.
export const number = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 100);
const nonZero = number.filter((n) => Math.abs(n) > 0.1);
export const vector = fc.record({ x: number, y: number, z: number });
export const direction = vector.filter(({ x, y, z }) => Math.hypot(x, y, z) > 0.1);
export const scale = fc.record({ x: nonZero, y: nonZero, z: nonZero });
export const rotation = fc
  .record({ x: number, y: number, z: number, w: number })
  .map((q) => normalizeQuat(q, createQuat()));
export const matrix = fc.array(number, { minLength: 16, maxLength: 16 });
export const transform = fc.tuple(vector, rotation, scale).map((parts) => composeMat4(...parts, createMat4()));

export function forAll(...args) {
  const check = args.pop();
  fc.assert(
    fc.property(...args, (...values) => void check(...values)),
    { seed: 1, numRuns: 200 },
  );
}

export const list = (value) =>
  Symbol.iterator in value ? [...value] : [value.x, value.y, value.z, value.w].filter((n) => n !== undefined);

export function expectClose(actual, expected, tolerance = 1e-9) {
  const [a, b] = [list(actual), list(expected)];
  expect(a.length).toBe(b.length);
  const error = Math.max(...a.map((value, i) => Math.abs(value - b[i]) / Math.max(1, Math.abs(b[i]))));
  if (!(error <= tolerance)) expect(a).toEqual(b);
}

export const withCode = (code, text = '') => expect.objectContaining({ code, message: expect.stringContaining(text) });
