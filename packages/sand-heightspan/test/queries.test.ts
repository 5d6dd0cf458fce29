import { createRandom, randomDirection } from '@engine/math';
import { createSand, createSandHit } from '@engine/sand-heightspan';
import { expect, test } from 'vitest';
import { countGrains, forEachCell } from './oracles';
import { at, ball, box } from './shapes';

function scene() {
  const sand = createSand({ columns: 40, rows: 30, cellSize: 0.05, depth: 0.3, origin: at(-1, 2, 3) });
  sand.addRock(box(0.8, 0.1, 0.5), { position: at(0, 2.8, 3.7) });
  const body = sand.addBody(ball(0.2), { position: at(0.6, 2.4, 4.1) });
  sand.pour(at(0, 3.2, 3.7), 0.05);
  sand.settle();
  return { sand, body };
}

test.each([true, false])('a ray finds the nearest of all the spans as boxes (bodies: %s)', (bodies) => {
  const { sand } = scene();
  const boxes: { min: number[]; max: number[]; material: string }[] = [];
  forEachCell(sand, (x, z) => {
    for (const { bottom, top, material } of [{ bottom: -1e6, top: 2, material: 'rock' }, ...sand.spansAt(x, z)]) {
      if (bodies || material !== 'body')
        boxes.push({ min: [x - 0.025, bottom, z - 0.025], max: [x + 0.025, top, z + 0.025], material });
    }
  });
  const random = createRandom(3);
  const hit = createSandHit();
  const met = new Set();
  for (let i = 0; i < 600; i++) {
    const from = [3 * random() - 1.5, 1.9 + 1.5 * random(), 2.7 + 2 * random()];
    const direction = i % 10 ? randomDirection(random, at(0, 0, 0)) : at(0, -1, 0);
    const way = [direction.x, direction.y, direction.z];
    let nearest = { distance: 2, material: '' };
    for (const { min, max, material } of boxes) {
      let [enter, leave] = [0, Infinity];
      for (let axis = 0; axis < 3; axis++) {
        const [a, b] = [(min[axis] - from[axis]) / way[axis], (max[axis] - from[axis]) / way[axis]];
        [enter, leave] = [Math.max(enter, Math.min(a, b)), Math.min(leave, Math.max(a, b))];
      }
      if (enter <= leave && enter < nearest.distance) nearest = { distance: enter, material };
    }
    expect(sand.raycast(at(from[0], from[1], from[2]), direction, 2, hit, { bodies })).toBe(nearest.material !== '');
    if (!nearest.material) continue;
    expect(hit.distance).toBeCloseTo(nearest.distance, 8);
    expect(hit.material).toBe(nearest.material);
    met.add(hit.material);
  }
  expect(met.size).toBe(bodies ? 3 : 2);
});

test("a hit has the slope's normal, and names the body", () => {
  const { sand, body } = scene();
  const hit = createSandHit();
  const ramp = createSand({ columns: 8, heights: Array.from({ length: 64 }, (_, i) => 0.1 - 0.0075 * (i % 8)) });
  ramp.raycast(at(0.045, 5, 0.04), at(0, -3, 0), Infinity, hit);
  expect([hit.point.y, hit.normal.x, hit.normal.y].map((value) => +value.toFixed(4))).toEqual([0.07, 0.6, 0.8]);
  sand.raycast(at(5, 2.5, 4.1), at(-1, 0, 0), Infinity, hit);
  expect(hit.body).toBe(body);
});

test('points and columns are told apart, inside the field and out', () => {
  const { sand } = scene();
  expect([1.9, 2.1, 2.6, 2.8, 2.87, 4].map((y) => sand.materialAt(at(0, y, 3.7)))).toEqual([
    'rock',
    'sand',
    'air',
    'rock',
    'sand',
    'air',
  ]);
  expect(sand.materialAt(at(0.6, 2.4, 4.1))).toBe('body');
  for (const x of [-1.01, 1.01, NaN, Infinity]) {
    expect([sand.heightAt(x, 3.5), sand.materialAt(at(x, 2.1, 3.5)), sand.spansAt(x, 3.5)]).toEqual([2, 'air', []]);
  }
  expect(sand.pour(at(9, 3, 3.5), 0.001)).toBe(0);
});

test('heights come out as they went in, for a field and for a region', () => {
  const heights = Float32Array.from({ length: 35 * 20 }, (_, i) => 1.1 + 0.002 * (i % 35) + 0.001 * Math.floor(i / 35));
  const sand = createSand({ columns: 35, rows: 20, origin: at(0, 1, 0), heights });
  const region = { column: 30, row: 3, columns: 2, rows: 2 };
  sand.exportHeights().forEach((height, i) => expect(height).toBeCloseTo(heights[i], 6));
  sand.importHeights([1.2, 1.3, 1.4, 0], region);
  expect(Array.from(sand.exportHeights(region), (y) => +y.toFixed(6))).toEqual([1.2, 1.3, 1.4, 1]);
  expect(sand.heightAt(0.315, 0.035)).toBeCloseTo(1.3, 6);
});

test('each watcher is told of every tile that changed, and of none far off', () => {
  const sand = createSand({ columns: 200, rows: 70 });
  sand.crater(at(1.8, 0.1, 0.3), 0.05);
  sand.settle();
  const [first, second] = [sand.watch(), sand.watch()];
  const before = sand.exportHeights();
  sand.pour(at(0.32, 0.2, 0.66), 0.001);
  sand.settle();
  const regions = first.take();
  const covered = new Set(
    regions.flatMap((r) =>
      Array.from(
        { length: r.columns * r.rows },
        (_, i) => (r.row + Math.floor(i / r.columns)) * 200 + r.column + (i % r.columns),
      ),
    ),
  );
  const changed = [...sand.exportHeights().entries()].filter(([i, height]) => height !== before[i]);
  expect(changed.length).toBeGreaterThan(200);
  expect(changed.filter(([i]) => !covered.has(i))).toEqual([]);
  expect(regions.filter(({ column, row, rows }) => column > 64 || row + rows > 70)).toEqual([]);
  expect(first.take()).toEqual([]);
  expect(second.take()).toEqual(regions);
});

test('digging takes a ball of sand; a crater and smoothing lose none', () => {
  const sand = createSand({ columns: 64, depth: 0.2, material: 'wetSand' });
  const grains = countGrains(sand);
  sand.crater(at(0.32, 0.2, 0.32), 0.1, 0.04);
  expect(sand.heightAt(0.32, 0.32)).toBeCloseTo(0.16, 3);
  expect(sand.heightAt(0.44, 0.32)).toBeGreaterThan(0.21);
  for (let i = 0; i < 40; i++) sand.smooth(at(0.32, 0.2, 0.32), 0.25, 1);
  expect(sand.heightAt(0.32, 0.32)).toBeGreaterThan(0.19);
  expect(countGrains(sand)).toBe(grains);
  expect(sand.dig(at(0.32, 0.09, 0.32), 0.08) / ((4 / 3) * Math.PI * 0.08 ** 3)).toBeCloseTo(1, 1);
});

test('poured sand falls under gravity', () => {
  const sand = createSand({ columns: 200, rows: 16, depth: 0 });
  sand.pour(at(0.105, 1.25, 0.085), 1e-7, { velocity: at(2, 0, 0) });
  let seconds = 0;
  for (; sand.fallingCount > 0; seconds += 0.002) sand.step(0.002);
  expect(seconds).toBeCloseTo(Math.sqrt(2.5 / 9.81), 2);
  expect(sand.heightAt(0.105 + 2 * Math.sqrt(2.5 / 9.81), 0.085)).toBeGreaterThan(0);
});
