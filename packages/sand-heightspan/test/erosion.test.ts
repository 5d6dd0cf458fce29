import { createRandom } from '@engine/math';
import { createSand, type Sand } from '@engine/sand-heightspan';
import { describe, expect, test, vi } from 'vitest';
import { countGrains, grainOf, measureCone } from './oracles';
import { FRAME } from './scenes';
import { at, box } from './shapes';

const tan = (degrees: number) => Math.tan((degrees * Math.PI) / 180);

function steepest(sand: Sand) {
  const heights = sand.exportHeights();
  return (
    heights.reduce(
      (most, height, i) => ((i + 1) % sand.columns ? Math.max(most, Math.abs(height - heights[i + 1])) : most),
      0,
    ) / sand.cellSize
  );
}

function withPit(material: 'drySand' | 'wetSand', depth: number) {
  const sand = createSand({ columns: 80, depth: 0.3, material });
  sand.importHeights(new Array(400).fill(0.3 - depth), { column: 30, row: 30, columns: 20, rows: 20 });
  sand.settle();
  return sand;
}

describe('repose', () => {
  test.each([20, 30, 37, 45])('a pour at %i° makes the cone that its volume gives', (reposeDegrees) => {
    const sand = createSand({ columns: 101, depth: 0, reposeDegrees });
    sand.pour(at(0.505, 0.3, 0.505), (Math.PI / 3) * 0.4 ** 3 * tan(reposeDegrees));
    sand.settle();
    const { slope, radius, apex } = measureCone(sand, 50, 40);
    expect(slope.min).toBeGreaterThan(reposeDegrees - 0.5);
    expect(slope.max).toBeLessThan(reposeDegrees + 0.5);
    expect(radius.max / radius.min).toBeLessThanOrEqual(1.01);
    expect(Math.abs(radius.max / 40 - 1)).toBeLessThan(0.015);
    expect(Math.abs(apex / (40 * tan(reposeDegrees)) - 1)).toBeLessThan(0.03);
  });

  test.each([0.5, 3])('a released column of aspect %f runs out as far as slow collapse predicts', (aspect) => {
    const heights = Array.from({ length: 121 * 121 }, (_, i) =>
      Math.hypot((i % 121) - 60, Math.floor(i / 121) - 60) < 20 ? 0.2 * aspect : 0,
    );
    const sand = createSand({ columns: 121, heights });
    sand.settle();
    const u = aspect / tan(30);
    const expected = 20 * (u < Math.sqrt(3) ? u / 2 + Math.sqrt(1 - (u * u) / 12) : Math.cbrt(3 * u));
    const inside = Math.floor(0.9 * expected);
    const runOut = inside + sand.heightAt(0.605 + inside / 100, 0.605) / 0.01 / tan(30);
    expect(Math.abs(runOut / expected - 1)).toBeLessThan(0.015);
  });

  test('a lower angle, set live, lets a heap at rest slide on', () => {
    const sand = createSand({ columns: 80, depth: 0.02, reposeDegrees: 45 });
    sand.pour(at(0.4, 0.1, 0.4), 0.004);
    sand.settle();
    expect(steepest(sand)).toBeGreaterThan(tan(44));
    sand.setMaterial({ reposeDegrees: 25 });
    sand.settle();
    expect(steepest(sand)).toBeCloseTo(tan(25), 1);
  });
});

describe('cohesion', () => {
  test('wet sand holds a wall lower than its cohesion, where dry sand slumps', () => {
    expect(steepest(withPit('wetSand', 0.07))).toBeCloseTo(7, 3);
    expect(steepest(withPit('drySand', 0.07))).toBeLessThan(tan(30.3));
  });

  test('a taller wall breaks, and leaves a scarp no higher than the cohesion', () => {
    const sand = withPit('wetSand', 0.2);
    expect(steepest(sand)).toBeLessThan(8 + 2 * tan(42.3));
    expect(sand.heightAt(0.295, 0.4)).toBeLessThan(0.22);
  });

  test('poured wet sand is loose, and walls fall when the sand dries', () => {
    const poured = createSand({ columns: 64, material: 'wetSand' });
    poured.pour(at(0.32, 0.2, 0.32), 0.003);
    poured.settle();
    expect(steepest(poured)).toBeLessThan(tan(42.3));
    const pit = withPit('wetSand', 0.07);
    pit.setMaterial('drySand');
    pit.settle();
    expect(steepest(pit)).toBeLessThan(tan(30.3));
  });
});

describe('sleeping tiles', () => {
  test.each(['drySand', 'mud'] as const)('in %s, give what sweeping every tile with the JS twin gives', (material) => {
    const [lazy, eager] = (['wasm', 'js'] as const).map((kernel) =>
      createSand({ columns: 67, rows: 49, material, kernel, sweepRate: 60 }),
    );
    const random = createRandom(7);
    for (const sand of [lazy, eager]) sand.addRock(box(0.2, 0.02, 0.12), { position: at(0.32, 0.135, 0.3) });
    for (let frame = 0; frame < 300; frame++) {
      // Near the corners of tiles, where waking is hardest.
      const spot = at(
        0.16 * Math.ceil(3 * random()) + 0.06 * random() - 0.03,
        0.1 + 0.1 * random(),
        0.16 * Math.ceil(2 * random()) + 0.06 * random() - 0.03,
      );
      for (const sand of [lazy, eager]) {
        if (frame % 60 === 0) sand.pour(spot, 0.0002);
        if (frame % 60 === 30) sand.dig(spot, 0.06);
      }
      eager.setMaterial({});
      for (const sand of [lazy, eager]) sand.step(FRAME);
    }
    expect(lazy.kernel).toBe('wasm');
    expect(lazy.hash()).toBe(eager.hash());
  });

  test('a huge field costs only what is touched, and nothing at rest', () => {
    const sand = createSand({ columns: 8192 });
    sand.crater(at(40, 0.1, 40), 0.1, 0.08);
    sand.step(FRAME);
    expect(sand.stats.awakeTiles).toBeLessThan(20);
    sand.settle();
    sand.step(FRAME);
    expect(sand.stats).toMatchObject({ sweeps: 0, awakeTiles: 0, stepMs: 0 });
    expect(sand.stats.memoryBytes).toBeLessThan(12e6);
  });
});

test('any number of fields share one WebAssembly memory, and do not disturb each other', () => {
  const memories = vi.spyOn(WebAssembly, 'Memory');
  const fields = Array.from({ length: 300 }, () => createSand({ columns: 20, kernel: 'wasm' }));
  expect(memories.mock.calls.length).toBeLessThanOrEqual(1);
  memories.mockRestore();
  const alone = createSand({ columns: 20, kernel: 'js' });
  for (const sand of [alone, ...fields]) sand.crater(at(0.1, 0.1, 0.1), 0.05, 0.05);
  for (let frame = 0; frame < 3; frame++) for (const sand of [alone, ...fields]) sand.step(FRAME);
  expect(new Set(fields.map((sand) => sand.hash()))).toEqual(new Set([alone.hash()]));
});

test('the edge of the field holds sand in, however narrow the field', () => {
  for (const [columns, rows] of [
    [1, 1],
    [1, 40],
    [17, 16],
  ]) {
    const sand = createSand({ columns, rows, depth: 0 });
    const poured = sand.pour(at(0, 0.2, 0), 0.0003, { velocity: at(-3, 1, 2) });
    sand.settle();
    expect(countGrains(sand)).toBe(Math.round(poured / grainOf(sand)));
    expect(poured).toBeCloseTo(0.0003, 10);
  }
});
