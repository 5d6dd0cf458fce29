import { createHash } from 'node:crypto';
import { stableAtan2, stableCos, stableSin, stableTan, wrapAngle } from '@engine/math';
import { expect, test } from 'vitest';

const angles = [1e-9, 0.003, 1, 500].flatMap((step) => Array.from({ length: 4001 }, (_, i) => (i - 2000) * step));
const worst = (error: (angle: number) => number) => Math.max(...angles.map((angle) => Math.abs(error(angle))));

test('the stable functions agree with Math', () => {
  expect(worst((a) => stableSin(a) - Math.sin(a))).toBeLessThan(1e-15);
  expect(worst((a) => stableCos(a) - Math.cos(a))).toBeLessThan(1e-15);
  expect(worst((a) => (a ? stableTan(a) / Math.tan(a) - 1 : stableTan(a)))).toBeLessThan(1e-14);
  expect(worst((a) => Math.sin(wrapAngle(a)) - Math.sin(a))).toBeLessThan(1e-9);
  expect(worst(wrapAngle)).toBeLessThanOrEqual(Math.PI);
  for (const size of [1e-200, 1, 1e200]) {
    const error = (y: number, x: number) => stableAtan2(y, x) - Math.atan2(y, x);
    expect(worst((a) => error(size * Math.sin(a), size * Math.cos(a)))).toBeLessThan(2e-15);
  }
  expect([stableAtan2(0, 0), stableSin(NaN), stableCos(Infinity), stableAtan2(NaN, 1)]).toEqual([0, NaN, NaN, NaN]);
});

test('the stable functions give the recorded bits', () => {
  const values = angles.flatMap((a) => [stableSin(a), stableCos(a), stableTan(a), stableAtan2(a, 1 - a)]);
  expect(createHash('sha256').update(Float64Array.from(values)).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"9e0528e70119d547"`,
  );
});
