import { mergeMeshes, type MeshLike } from '@engine/math';
import { createSand, type Sand } from '@engine/sand-heightspan';
import { describe, expect, test } from 'vitest';
import { fuzz } from './fuzz';
import { countGrains, forEachCell } from './oracles';
import { FRAME, glide } from './scenes';
import { at, ball, box, bucket, cylinder, openBox, turn } from './shapes';

const materialsAt = (sand: Sand, x: number, z: number) => sand.spansAt(x, z).map(({ material }) => material);

/** The sand above the level, between two values of x. */
function heaped(sand: Sand, level: number, from: number, to: number) {
  let volume = 0;
  forEachCell(sand, (x, z) => (volume += x > from && x < to ? Math.max(0, sand.heightAt(x, z) - level) * 1e-4 : 0));
  return volume;
}

/** The least of eight sectors round a point, on the axes and the diagonals, over the greatest. */
function evenness(centre: number, amountAt: (x: number, z: number) => number) {
  const sectors = new Array(8).fill(0);
  for (let i = 0; i < 360; i++) {
    const angle = ((i - 22) * Math.PI) / 180;
    for (let r = 0; r < 0.3; r += 0.002)
      sectors[Math.floor(i / 45)] += r * amountAt(centre + r * Math.cos(angle), centre + r * Math.sin(angle));
  }
  return Math.min(...sectors) / Math.max(...sectors);
}

function press(mesh: MeshLike, y: number, material: 'drySand' | 'wetSand' | 'snow' = 'drySand', centre = 0.32) {
  const sand = createSand({ columns: 64, material });
  const body = sand.addBody(mesh, { position: at(centre, Math.max(0.3, y + 0.05), centre) });
  body.moveTo(at(centre, y, centre));
  sand.settle();
  return { sand, body };
}

test.each(['drySand', 'wetSand', 'snow', 'mud'] as const)(
  'random play in %s loses nothing, and leaves nothing inside a solid',
  (material) => {
    expect(fuzz(material.length, 500, { material })).toMatchObject({ drift: 0, intrusions: 0, audits: 20 });
  },
);

describe('pressing', () => {
  test('a ball leaves its own shape, inside an unbroken rim that holds the cap it displaced', () => {
    const { sand } = press(ball(0.1, 32), 0.17);
    for (const x of [0.325, 0.345, 0.365]) {
      expect(sand.heightAt(x, 0.325)).toBeCloseTo(0.17 - Math.sqrt(0.01 - (x - 0.32) ** 2 - 0.005 ** 2), 3);
    }
    expect(heaped(sand, 0.1, 0, 1) / ((Math.PI * 0.03 ** 2 * (0.3 - 0.03)) / 3)).toBeCloseTo(1, 1);
    expect(evenness(0.32, (x, z) => Math.max(0, sand.heightAt(x, z) - 0.1))).toBeGreaterThan(0.85);
  });

  test.each([
    ['wide ball', ball(0.2, 32), 0.26, 0.325],
    ['wide ball', ball(0.2, 32), 0.26, 0.322],
    ['round plate', cylinder(0.15, 0.2, 64), 0.18, 0.32],
  ])('the rim round a %s is as full on the diagonals as on the axes (%#)', (_, mesh, y, centre) => {
    const { sand } = press(mesh, y, 'drySand', centre);
    expect(evenness(centre, (x, z) => Math.max(0, sand.heightAt(x, z) - 0.1))).toBeGreaterThan(0.8);
  });

  const solid = box(0.1, 0.1, 0.1);
  test.each([
    ['closed', solid],
    ['open at the top', openBox(0.1, 0.1, 0.1)],
    ['inside out', { ...solid, indices: [...solid.indices].reverse() }],
    ['with no indices', { positions: solid.indices.flatMap((i) => solid.positions.slice(3 * i, 3 * i + 3)) }],
    ['made of overlapping parts', mergeMeshes([solid, box(0.05, 0.05, 0.05)])],
    ['that is only a sheet', { ...solid, indices: solid.indices.slice(24, 30) }],
  ])('a box %s prints its sole, and takes in no sand', (_, mesh) => {
    const { sand, body } = press(mesh, 0.14);
    expect(materialsAt(sand, 0.32, 0.32)).toEqual(['sand', 'body']);
    expect(sand.heightAt(0.32, 0.32)).toBeCloseTo(0.09, 6);
    expect(sand.spansAt(0.32, 0.32)[1].body).toBe(body);
    expect(countGrains(sand)).toBe(64 * 64 * 10 * 65536);
  });

  test('snow packs under a foot: volume is lost and mass is not, and digging gives it back', () => {
    const { sand, body } = press(solid, 0.1, 'snow');
    const loose = 0.64 * 0.64 * 0.1;
    expect(loose - sand.volume).toBeCloseTo(0.1 * 0.1 * 0.05, 6);
    expect(sand.mass).toBeCloseTo(loose * 200, 10);
    body.remove();
    sand.settle();
    expect(sand.heightAt(0.275, 0.32)).toBeCloseTo(0.05, 6);
    expect(sand.dig(at(0.32, 0, 0.32), 2)).toBeCloseTo(loose, 12);
  });
});

describe('pushing', () => {
  test('sand goes the way that the body moves', () => {
    const sand = createSand({ columns: 100, rows: 50 });
    const body = sand.addBody(box(0.1, 0.2, 0.1), { position: at(0.2, 0.18, 0.25) });
    glide(sand, body, at(0.6, 0.18, 0.25), 40);
    expect(sand.heightAt(0.67, 0.25)).toBeGreaterThan(0.125);
    expect(sand.heightAt(0.52, 0.25)).toBeCloseTo(0.08, 3);
  });

  test.each([
    ['ball', ball(0.05), 0.12],
    ['blade thinner than a cell', box(0.002, 0.2, 0.1), 0.17],
  ])('a %s that crosses the field in one step leaves an unbroken trail', (_, mesh, y) => {
    const sand = createSand({ columns: 220, rows: 60, material: 'wetSand' });
    const body = sand.addBody(mesh, { position: at(0.1, y, 0.2) });
    body.moveTo(at(2.1, y, 0.4));
    sand.step(FRAME);
    for (let x = 0.2; x < 2; x += 0.01) expect(sand.heightAt(x, 0.19 + x / 10)).toBeLessThan(0.085);
  });

  test('a paddle that only turns sweeps a disc', () => {
    const sand = createSand({ columns: 80, material: 'snow' });
    const body = sand.addBody(box(0.4, 0.2, 0.02), { position: at(0.4, 0.18, 0.4) });
    for (const tangent of [1, 1e6]) {
      body.moveTo(body.position, turn(0, 1, 0, tangent));
      sand.step(FRAME);
    }
    for (let angle = 0; angle < 6.3; angle += 0.1) {
      expect(sand.heightAt(0.4 + 0.15 * Math.cos(angle), 0.4 + 0.15 * Math.sin(angle))).toBeLessThan(0.085);
    }
  });

  test('a tine thinner than a cell still furrows', () => {
    const sand = createSand({ columns: 64, material: 'snow' });
    const body = sand.addBody(cylinder(0.001, 0.2, 6), { position: at(0.1, 0.17, 0.302) });
    glide(sand, body, at(0.5, 0.17, 0.302), 10);
    for (let x = 0.15; x < 0.45; x += 0.01) expect(sand.heightAt(x, 0.302)).toBeLessThan(0.08);
  });

  test('a body leaves the field and comes back', () => {
    const { sand, body } = press(box(0.1, 0.1, 0.1), 0.13);
    for (const to of [at(-5000, 0.13, 0.32), at(0.2, 9e6, 0.2), at(0.2, -9e6, 0.2), at(0.5, 0.14, 0.5)]) {
      body.moveTo(to);
      sand.settle();
      expect({ ...body.position }).toEqual(to);
    }
    expect(materialsAt(sand, 0.5, 0.5)).toContain('body');
    expect(countGrains(sand)).toBe(64 * 64 * 10 * 65536);
  });
});

describe('blocking', () => {
  test('a piston stops on the sand in its cylinder, says so, and can leave', () => {
    const sand = createSand({ columns: 40 });
    for (const [x, z, width, length] of [
      [0.13, 0.2, 0.04, 0.18],
      [0.27, 0.2, 0.04, 0.18],
      [0.2, 0.13, 0.18, 0.04],
      [0.2, 0.27, 0.18, 0.04],
    ]) {
      sand.addRock(box(width, 0.8, length), { position: at(x, 0, z), replace: true });
    }
    const before = countGrains(sand);
    const piston = sand.addBody(box(0.1, 0.1, 0.1), { position: at(0.2, 0.5, 0.2) });
    piston.moveTo(at(0.2, 0.06, 0.2));
    sand.settle();
    expect(piston.blocked).toBe(true);
    expect(piston.position.y).toBeGreaterThanOrEqual(0.15 - 1e-6);
    expect(piston.position.y).toBeLessThan(0.161);
    expect(sand.heightAt(0.2, 0.2)).toBeCloseTo(0.1, 6);
    expect(countGrains(sand)).toBe(before);
    glide(sand, piston, at(0.2, 0.3, 0.2), 1);
    expect(piston.blocked).toBe(false);
  });

  test('a lid over the whole field is blocked, where a smaller one reaches the bed', () => {
    expect(press(box(1, 0.1, 1), 0.05).body.blocked).toBe(true);
    const { sand, body } = press(box(0.2, 0.3, 0.2), 0.14);
    expect(body.blocked).toBe(false);
    expect(materialsAt(sand, 0.32, 0.32)).toEqual(['body']);
  });
});

describe('rock', () => {
  test.each([0.004, 0.02])('a pour of %f m³ a second onto a bridge is a cone throughout', (rate) => {
    const sand = createSand({ columns: 90, rows: 60 });
    sand.addRock(box(0.8, 0.04, 0.5), { position: at(0.45, 0.4, 0.3) });
    for (let frame = 0; frame < 70; frame++) {
      sand.pour(at(0.45, 0.8, 0.3), rate * FRAME, { radius: 0.018 });
      sand.step(FRAME);
      const flank = Array.from({ length: 12 }, (_, i) => Math.max(0.42, sand.heightAt(0.425 + 0.01 * i, 0.305)));
      expect(Math.max(...flank.slice(1).map((y, i) => Math.abs(y - flank[i])))).toBeLessThan(0.02);
    }
  });

  test('a bridge holds sand above and below, and a body passes between', () => {
    const sand = createSand({ columns: 80 });
    sand.addRock(box(0.3, 0.04, 0.3), { position: at(0.4, 0.3, 0.4) });
    sand.pour(at(0.4, 0.5, 0.4), 0.0008);
    sand.settle();
    const top = sand.heightAt(0.4, 0.4);
    expect(materialsAt(sand, 0.4, 0.4)).toEqual(['sand', 'rock', 'sand']);
    expect(top).toBeGreaterThan(0.36);
    const body = sand.addBody(ball(0.05), { position: at(0.1, 0.13, 0.4) });
    glide(sand, body, at(0.4, 0.13, 0.4), 20);
    expect(materialsAt(sand, 0.4, 0.4)).toEqual(['sand', 'body', 'rock', 'sand']);
    expect(sand.heightAt(0.4, 0.4, 0.2)).toBeCloseTo(0.08, 2);
    expect(sand.heightAt(0.4, 0.4)).toBe(top);
  });

  test('sand runs into a tunnel as far as its roof lets it', () => {
    const sand = createSand({ columns: 80, rows: 8, depth: 0 });
    sand.addRock(box(0.4, 0.5, 1), { position: at(0.6, 0.35, 0) });
    sand.pour(at(0.36, 0.4, 0.04), 0.006);
    sand.settle();
    expect(sand.heightAt(0.395, 0.04)).toBeGreaterThan(0.15);
    expect(sand.heightAt(0.485, 0.04, 0.1)).toBeCloseTo(0.1 - 0.09 * Math.tan(Math.PI / 6), 2);
    expect(sand.heightAt(0.62, 0.04, 0.1)).toBe(0);
  });

  test('new rock pushes sand aside, or replaces it when told to', () => {
    for (const replace of [false, true]) {
      const sand = createSand({ columns: 40 });
      sand.addRock(box(0.1, 0.6, 0.1), { position: at(0.2, 0, 0.2), replace });
      sand.settle();
      expect(materialsAt(sand, 0.2, 0.2)).toEqual(['rock']);
      expect(countGrains(sand)).toBe((1600 - (replace ? 100 : 0)) * 10 * 65536);
    }
  });
});

describe('carrying', () => {
  function loadedTray() {
    const sand = createSand({ columns: 120, rows: 60, depth: 0.02 });
    const tray = sand.addBody(box(0.3, 0.02, 0.3), { position: at(0.3, 0.2, 0.3) });
    sand.pour(at(0.36, 0.3, 0.3), 0.0002);
    sand.settle();
    return { sand, tray, load: tray.carriedVolume, peak: sand.heightAt(0.365, 0.305) };
  }

  test('a heap rides on a tray without changing, at any speed', () => {
    const { sand, tray, load, peak } = loadedTray();
    expect(load).toBeCloseTo(0.0002, 10);
    glide(sand, tray, at(0.4, 0.25, 0.33), 77);
    glide(sand, tray, at(0.9, 0.5, 0.3), 1);
    expect(tray.carriedVolume).toBe(load);
    expect(sand.heightAt(0.965, 0.305)).toBeCloseTo(peak + 0.3, 6);
  });

  test('it goes round with a turning tray', () => {
    const { sand, tray, load } = loadedTray();
    for (let frame = 1; frame <= 40; frame++) {
      tray.moveTo(tray.position, turn(0, 1, 0, frame / 40));
      sand.step(FRAME);
    }
    expect(tray.carriedVolume / load).toBeGreaterThan(0.98);
    const centre = { x: 0, z: 0 };
    forEachCell(sand, (x, z) => {
      const share = (Math.max(0, sand.heightAt(x, z) - 0.21) * 1e-4) / tray.carriedVolume;
      centre.x += x * share;
      centre.z += z * share;
    });
    expect(Math.hypot(centre.x - 0.3, centre.z - 0.24)).toBeLessThan(0.005);
  });

  test('it falls when the tray is removed, and stays in the field when the tray leaves', () => {
    for (const leave of ['remove', 'go'] as const) {
      const { sand, tray } = loadedTray();
      const before = sand.volume;
      if (leave === 'remove') tray.remove();
      else glide(sand, tray, at(2, 0.2, 0.3), 1);
      expect(sand.fallingCount).toBeGreaterThan(0);
      sand.settle();
      expect(heaped(sand, 0.02, 0, 2)).toBeCloseTo(0.0002, 8);
      expect(sand.volume).toBe(before);
    }
  });

  test.each([0, 0.003, 0.015])('a bucket with walls %f thick scoops, carries without a leak, and pours', (wall) => {
    const sand = createSand({ columns: 160, rows: 70, depth: 0.15 });
    const before = sand.volume;
    const pail = sand.addBody(bucket(0.1, 0.18, wall), { position: at(0.25, 0.35, 0.35), rotation: turn(0, 0, 1, -1) });
    glide(sand, pail, at(0.25, 0.13, 0.35), 15, [-1, -1]);
    glide(sand, pail, at(0.6, 0.13, 0.35), 40, [-1, -1]);
    glide(sand, pail, at(0.75, 0.4, 0.35), 40, [-1, 0]);
    sand.settle();
    const load = pail.carriedVolume;
    expect(load).toBeGreaterThan(0.001);
    glide(sand, pail, at(1.25, 0.5, 0.3), 30);
    expect(pail.carriedVolume).toBe(load);

    glide(sand, pail, pail.position, 40, [0, -1.2]);
    expect(sand.fallingCount).toBeGreaterThan(20);
    glide(sand, pail, pail.position, 40, [-1.2, -3]);
    sand.settle();
    expect(pail.carriedVolume / load).toBeLessThan(0.01);
    expect(heaped(sand, 0.15, 1.05, 2) / load).toBeGreaterThan(0.97);
    expect(sand.volume).toBe(before);
  });

  test('an overfilled round bucket spills all round, and not into four heaps', () => {
    const sand = createSand({ columns: 80, depth: 0 });
    sand.addBody(bucket(0.1, 0.05, 0.01), { position: at(0.4, 0.3, 0.4) });
    for (let frame = 0; frame < 100; frame++) {
      sand.pour(at(0.4, 0.5, 0.4), 0.00004);
      sand.step(FRAME);
    }
    sand.settle();
    expect(evenness(0.4, (x, z) => sand.heightAt(x, z, 0.1))).toBeGreaterThan(0.85);
  });
});
