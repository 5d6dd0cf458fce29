import { createRandom, mergeMeshes } from '@engine/math';
import { createMover, createWorld } from '../../bsp/dist/index.js';
import { createSand, createSandHit, loadSand } from '@engine/sand-heightspan';
import { describe, expect, test } from 'vitest';
import { countGrains, grainOf } from './oracles';
import { FRAME, SNOW_ON_MUD } from './scenes';
import { at, box, foot, hills, terrain } from './shapes';

const tan = (degrees: number) => Math.tan((degrees * Math.PI) / 180);

describe('on a ground', () => {
  test('snow lies on top of a sheet, wherever that is, and has the volume of its depth', () => {
    const height = (x: number, z: number) => 0.3 * Math.sin(x) * Math.cos(z) - 7;
    const sheet = terrain(3.2, 32, height);
    const ground = { ...sheet, positions: sheet.positions.map((value, i) => value + [-50, 0, 20][i % 3]) };
    const snow = createSand({ ground, material: 'snow', depth: 0.1 });
    expect([snow.columns, snow.rows, snow.resting]).toEqual([80, 80, true]);
    expect(snow.volume).toBeCloseTo(3.2 * 3.2 * 0.1, 4);
    expect(countGrains(snow)).toBe(Math.round(snow.volume / grainOf(snow)));
    const random = createRandom(1);
    const hit = createSandHit();
    for (let i = 0; i < 100; i++) {
      const [x, z] = [0.1 + 3 * random(), 0.1 + 3 * random()];
      expect(snow.groundAt(x - 50, z + 20)).toBeCloseTo(height(x, z) + 0.1, 2);
      snow.raycast(at(x - 50, 5, z + 20), at(0, -1, 0), 20, hit);
      expect(Math.abs(hit.point.y - height(x, z) - 0.1)).toBeLessThan(0.01);
    }
    expect(snow.groundAt(0, 0)).toBe(-Infinity);
  });

  test('it is thinner where it is steep, and dry sand does not lie where it would slide', () => {
    const depthOn = (degrees: number, material: 'snow' | 'drySand') => {
      const sand = createSand({ ground: terrain(2, 1, (x) => x * tan(degrees)), material, depth: 0.1 });
      const before = sand.hash();
      // Waking it must start no slide.
      sand.addBody(box(1, 0.1, 1), { position: at(1, 10, 1) }).remove();
      sand.settle();
      expect(sand.hash()).toBe(before);
      return +(sand.groundAt(1, 1) - tan(degrees)).toFixed(3);
    };
    expect([0, 20, 45, 65].map((degrees) => depthOn(degrees, 'snow'))).toEqual([0.1, 0.1, 0.058, expect.closeTo(0)]);
    expect([10, 31].map((degrees) => depthOn(degrees, 'drySand'))).toEqual([0.1, expect.closeTo(0)]);
  });

  test.each([22, 35, 45])('prints through snow and mud on a slope of %i° start no landslide', (degrees) => {
    const sand = createSand({ ground: terrain(12, 2, (x) => x * tan(degrees)), layers: SNOW_ON_MUD });
    const before = sand.exportHeights();
    sand.press(box(0.3, 0.3, 0.15), { position: at(6, 6 * tan(degrees) + 0.1, 6) });
    for (let frame = 0; frame < 300; frame++) sand.step(FRAME);
    const changed = sand.exportHeights().filter((y, i) => y !== before[i]);
    expect([sand.resting, changed.length * 0.04 ** 2 < 1.5]).toEqual([true, true]);
  });

  test('a mask says where it lies, as a function or as bytes', () => {
    const ground = terrain(4, 2, () => 1);
    for (const mask of [
      (x: number) => (x < 2 ? 1 : 0),
      { columns: 4, rows: 1, values: Uint8Array.of(255, 255, 0, 0) },
    ]) {
      const snow = createSand({ ground, mask, material: 'snow', depth: 0.2 });
      expect([1, 3].map((x) => snow.materialAt(at(x, 1.1, 2)))).toEqual(['sand', 'air']);
      expect(snow.volume).toBeCloseTo(1.6, 3);
    }
  });

  test('it covers the highest of several surfaces, leaves holes bare, and stays at the edge of a cliff', () => {
    const ground = mergeMeshes([terrain(2, 1, () => 0), box(1, 3, 1, at(1, 0, 1)), box(1, 1, 2, at(3.5, 0, 1))]);
    const snow = createSand({ ground, material: 'snow', depth: 0.1 });
    expect([0.3, 1, 2.5, 3.5].map((x) => snow.groundAt(x, 1))).toEqual([
      expect.closeTo(0.1, 4),
      expect.closeTo(1.6, 4),
      -Infinity,
      expect.closeTo(0.6, 4),
    ]);
    snow.press(foot(), { position: at(3.1, 0.55, 1) });
    snow.settle();
    expect(snow.groundAt(3.02, 1.5)).toBeCloseTo(0.6, 4);
  });

  test.each([
    [{ ground: terrain(2, 1, () => 0), origin: at(50, 0, 50) }, /No part of the ground/],
    [{ ground: terrain(2, 1, (x) => 400 * x) }, /rises 800.0 m.*327/],
    [{ ground: { positions: [] } }, /no triangles/],
  ])('a ground that cannot be used is refused (%#)', (options, message) => {
    expect(() => createSand(options)).toThrow(
      expect.objectContaining({ code: 'BAD_MESH', message: expect.stringMatching(message) }),
    );
  });
});

describe('standing', () => {
  test('groundAt is smooth, and leaves out a body and its load', () => {
    const sand = createSand({ columns: 60 });
    sand.crater(at(0.15, 0.1, 0.3), 0.08);
    sand.addBody(box(0.2, 0.02, 0.2), { position: at(0.45, 0.3, 0.3) });
    sand.pour(at(0.45, 0.4, 0.3), 0.0001);
    sand.settle();
    expect([sand.heightAt(0.45, 0.3) > 0.31, sand.groundAt(0.45, 0.3)]).toEqual([true, expect.closeTo(0.1, 6)]);
    for (let x = 0.01; x < 0.3; x += 0.001) {
      expect(Math.abs(sand.groundAt(x + 0.001, 0.3) - sand.groundAt(x, 0.3))).toBeLessThan(0.0007);
    }
  });

  test.each([
    ['snow', 20],
    ['snow', 70],
    ['drySand', 70],
    ['mud', 70],
  ] as const)('in %s, a boot that bears %i kg sinks as far as Bekker says, and stays there', (material, mass) => {
    const sand = createSand({ columns: 80, rows: 50, cellSize: 0.02, depth: 0.4, material });
    const { cohesionModulus, frictionModulus, sinkageExponent } = sand.material;
    const sinkage =
      ((mass * 9.81) / 0.03 / (cohesionModulus / Math.sqrt(0.03) + frictionModulus)) ** (1 / sinkageExponent);
    const feet = at(0.3, 0.4, 0.5);
    const ground = sand.groundFor({ mass, position: feet });
    const boot = sand.addBody(box(0.25, 0.1, 0.12, at(0, 0.05, 0)), { position: feet });
    const stand = (frames: number, speed: number) => {
      for (let frame = 0; frame < frames; frame++) {
        feet.x += speed * FRAME;
        feet.y = ground.heightAt(feet.x, feet.z);
        boot.moveTo(feet);
        sand.step(FRAME);
      }
    };
    stand(120, 0);
    expect(feet.y).toBeCloseTo(0.4 - sinkage, 3);
    stand(120, 0.5);
    expect(Math.abs(feet.y - (0.4 - sinkage))).toBeLessThan(0.1);
  });

  test("bsp's character walks up a snowy hill, sunk in, and leaves prints", () => {
    const snow = createSand({ ground: terrain(8, 4, (x) => x / 5), material: 'snow', depth: 0.3 });
    const world = createWorld(undefined, { ground: snow.groundFor({ mass: 30 }) });
    const player = createMover(world, { position: at(1, 1, 4) });
    const { position } = player.character;
    for (let frame = 0; frame < 180; frame++) {
      player.walk(at(1.5, 0, 0), FRAME);
      if (frame % 20 === 0) snow.press(foot(), { position });
      snow.step(FRAME);
    }
    expect([player.character.grounded, position.x > 4]).toEqual([true, true]);
    expect(position.y - position.x / 5).toBeCloseTo(0.3 - 0.125, 1);
    expect(snow.volume).toBeLessThan(8 * 8 * 0.3 - 0.005);
  });

  test('a heap bears a foot that treads it again and again', () => {
    const sand = createSand({ columns: 80, cellSize: 0.02, depth: 0.05 });
    sand.pour(at(0.8, 0.1, 0.8), 0.08);
    sand.settle();
    const ground = sand.groundFor();
    const first = ground.heightAt(1, 0.8);
    for (let i = 0; i < 60; i++) {
      sand.press(foot(), { position: at(1, ground.heightAt(1, 0.8), 0.8) });
      sand.step(FRAME);
    }
    expect(ground.heightAt(1, 0.8)).toBeGreaterThan(first - 0.01);
  });
});

describe('a kilometre at 4 cm', () => {
  test('costs only where it is touched, saves small, and gets its memory back as tracks fill', () => {
    const snow = createSand({ ground: terrain(1000, 100, hills), layers: SNOW_ON_MUD });
    expect([snow.columns, snow.rows]).toEqual([25000, 25000]);
    const ground = snow.groundFor();
    const [hash, masses, level] = [snow.hash(), snow.layers.map(({ mass }) => mass), snow.groundAt(900, 950)];
    expect(masses[1] / (1e6 * 0.15 * 200)).toBeCloseTo(1, 2);
    const bytes = snow.stats.memoryBytes;
    for (let x = 900; x < 960; x += 0.7) {
      snow.press(foot(), { position: at(x, ground.heightAt(x, 950), 950) });
      snow.step(FRAME);
    }
    snow.settle();
    expect(snow.groundAt(900, 950)).toBeLessThan(level - 0.1);
    expect(snow.layers.map(({ mass }) => mass)).toEqual(masses);
    expect(snow.stats.memoryBytes - bytes).toSatisfy((grown: number) => grown > 1e6 && grown < 4e6);
    const saved = snow.save();
    expect([saved.length < 1e6, loadSand(saved).hash()]).toEqual([true, snow.hash()]);

    snow.setRefillRate(0.02);
    snow.step(2);
    snow.layers.forEach(({ mass, refilledMass }, layer) => expect(mass - refilledMass).toBeCloseTo(masses[layer], 5));
    expect(snow.layers[1].refilledMass).not.toBe(0);
    for (let second = 0; second < 15; second++) snow.step(1);
    expect(snow.hash()).toBe(hash);
    expect(snow.stats.memoryBytes - bytes).toBeLessThan(1e5);
  });

  test('a tile that only the rim of a print reached gives its memory back too', () => {
    const snow = createSand({ columns: 256, cellSize: 0.04, depth: 0.15, material: 'snow', refillRate: 0.1 });
    const round = (z: number) => {
      for (let tile = 1; tile < 15; tile++)
        snow.press(box(0.2, 0.2, 0.1), { position: at(0.64 * tile + 0.3, 0.11, z) });
      for (let second = 0; second < 4; second++) snow.step(1);
      return snow.stats.memoryBytes;
    };
    expect(round(0.64 * 8 - 0.06)).toBe(round(0.64 * 4 - 0.06));
  });

  test('refilling goes back to imported heights, and leaves rock', () => {
    const heights = Array.from({ length: 1600 }, (_, i) => 0.2 + 0.002 * (i % 40));
    const sand = createSand({ columns: 40, heights, refillRate: 0.05 });
    sand.addRock(box(0.05, 1, 0.05), { position: at(0.35, 0, 0.35), replace: true });
    const before = sand.exportHeights();
    sand.crater(at(0.15, 0.23, 0.15), 0.08);
    for (let frame = 0; frame < 120; frame++) sand.step(FRAME);
    expect(sand.exportHeights()).toEqual(before);
  });
});
