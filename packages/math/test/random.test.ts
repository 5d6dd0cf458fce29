import { expect, test } from 'vitest';
import { createRandom, createVec3, lengthVec3, randomBetween, randomDirection, randomIndex } from '@engine/math';
import { withCode } from './arbitraries';

const take = (count, next) => Array.from({ length: count }, () => next());

/** Pearson's statistic for 20 equal bins. Chance puts it over 43.8 one time in a thousand. */
function chiSquared(fractions) {
  const bins = Array(20).fill(0);
  for (const fraction of fractions) bins[Math.floor(20 * fraction)]++;
  return bins.reduce((sum, count) => sum + (count - fractions.length / 20) ** 2 / (fractions.length / 20), 0);
}

test('the stream is sfc32, worked here in whole numbers', () => {
  const random = createRandom('maze');
  let [a, b, c, counter] = [...random.state].map(BigInt);
  const expected = take(1000, () => {
    const sum = (a + b + counter++) % 2n ** 32n;
    [a, b, c] = [b ^ (b >> 9n), (9n * c) % 2n ** 32n, ((c << 21n) + (c >> 11n) + sum) % 2n ** 32n];
    return Number(sum) / 2 ** 32;
  });
  expect(take(1000, random)).toEqual(expected);
});

test('a seed keeps its stream from release to release', () => {
  expect([7, '7', 'maze', -0.5].map((seed) => createRandom(seed)() * 2 ** 32)).toEqual([
    461522756, 461522756, 2577328479, 3707687274,
  ]);
  expect(() => createRandom(NaN)).toThrow(withCode('BAD_SEED'));
});

test('a saved state replays the stream', () => {
  const [one, other] = [createRandom(1), createRandom(2)];
  other.state.set(one.state);
  expect(take(9, other)).toEqual(take(9, one));
});

test('numbers, directions and the first draws of neighbouring seeds are evenly spread', () => {
  const random = createRandom(3);
  expect(chiSquared(take(20000, () => randomBetween(random, -3, 5)).map((n) => (n + 3) / 8))).toBeLessThan(43.8);
  expect(chiSquared(take(20000, () => (randomIndex(random, 20) + 0.5) / 20))).toBeLessThan(43.8);
  expect(chiSquared(Array.from({ length: 20000 }, (_, seed) => createRandom(seed)()))).toBeLessThan(43.8);
  // On a sphere each coordinate is even by itself, as Archimedes found.
  const directions = take(20000, () => randomDirection(random, createVec3()));
  for (const axis of 'xyz') expect(chiSquared(directions.map((v) => (v[axis] + 1) / 2))).toBeLessThan(43.8);
  expect(Math.max(...directions.map((v) => Math.abs(lengthVec3(v) - 1)))).toBeLessThan(1e-15);
});
