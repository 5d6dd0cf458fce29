import { createHit, raycast } from '@engine/bsp';
import { createRandom, randomBetween, randomDirection, type Vec3Like } from '@engine/math';
import { expect, test } from 'vitest';
import { PaintMap, type Arena, type Splat, type Team } from '../../src/sim';
import type { Corner } from '../../src/sim/arena/modeller';
import { createMatchArena } from '../../src/sim/match/match-arena';
import { Pages } from '../../src/sim/paint/pages';
import { Turf } from '../../src/sim/paint/turf';
import { createYard } from './yard';

const v = (x: number, y: number, z: number) => ({ x, y, z });
const UP = v(0, 1, 0);
const splat = (position: Vec3Like, normal = UP, team: Team = 0, radius = 0.6): Splat => ({
  position,
  normal,
  radius,
  team,
});

function paint(source: Arena, splats: Splat[]) {
  const arena = createMatchArena(source);
  const [map, turf] = [new PaintMap(arena.bsp), new Turf(arena)];
  map.sync(splats, 1, Infinity);
  for (const each of splats) turf.paint(each);
  return { map, turf, bsp: arena.bsp };
}

test('a splat is solid across page borders, covers older paint, and is gone in the next round', () => {
  const { map } = paint(createYard(), [splat(v(0, 0, 0)), splat(v(0.7, 0, 0), UP, 1, 0.4)]);
  for (let x = -0.3; x < 0.1; x += 0.013) expect(map.teamAt(v(x, 0, x), UP)).toBe(0);
  expect([v(0.45, 0, 0), v(0, 0, 1.3)].map((point) => map.teamAt(point, UP))).toEqual([1, -1]);
  expect(map.teamAt(v(0, 0, 0), v(0, -1, 0))).toBe(-1);
  map.sync([], 2);
  expect(map.table.every((value, i) => i % 4 < 3 || value === 0)).toBe(true);
});

test('paint wraps round an outer corner, and into an inner one right to the seam', () => {
  const arena = createYard((model) => model.box('stone', -1, -1, 2, 2, -0.1, 2));
  const { map } = paint(arena, [splat(v(-0.1, 0.15, 0), v(0, 0, 1))]);
  expect(map.teamAt(v(0, 0.15, -0.3), v(1, 0, 0))).toBe(0);
  for (const near of [0.002, 0.02, 0.05, 0.3]) {
    expect(map.teamAt(v(-0.2, 0, near), UP)).toBe(0);
    expect(map.teamAt(v(-0.2, near, 0), v(0, 0, 1))).toBe(0);
  }
});

test.each([0, 0.02, 0.1, 0.25])('nothing shows behind a wall %f m thick, at any angle', (thickness) => {
  const random = createRandom(thickness);
  for (let run = 0; run < 6; run++) {
    const angle = run === 0 ? 0 : randomBetween(random, 0, 6.3);
    const normal = v(Math.sin(angle), 0, Math.cos(angle));
    const shift = random();
    /** Along the wall, up, and out of its front. */
    const place = (s: number, y: number, out: number) =>
      v(s * normal.z + (out + shift) * normal.x, y, (out + shift) * normal.z - s * normal.x);
    const corner = (s: number, y: number, out: number) => Object.values(place(s, y, out)) as unknown as Corner;
    const arena = createYard((model) => {
      if (thickness === 0) model.face('sheet', [corner(-5, 0, 0), corner(5, 0, 0), corner(5, 3, 0), corner(-5, 3, 0)]);
      else
        model.loft(
          'wall',
          [-0.1, 3].map((y) => [
            corner(-5, y, -thickness),
            corner(-5, y, 0),
            corner(5, y, 0),
            corner(5, y, -thickness),
          ]),
        );
    });
    const splats = Array.from({ length: 12 }, (_, i) =>
      i % 2
        ? splat(place(random() - 0.5, 0.4 * random(), 0), normal)
        : splat(place(random() - 0.5, 0, 0.005 + 0.3 * random())),
    );
    const { map, turf } = paint(arena, splats);
    expect([map.teamAt(place(0, 0.2, 0), normal), map.teamAt(place(0, 0, 0.15), UP)]).toEqual([0, 0]);

    const shown = [];
    for (let s = -1.5; s < 1.5; s += 0.011) {
      for (const gap of [0.001, 0.01, 0.03, 0.1, 0.2]) {
        shown.push(
          map.teamAt(place(s, 0, -thickness - gap), UP),
          map.teamAt(place(s, gap, -thickness), v(-normal.x, 0, -normal.z)),
        );
      }
      shown.push(turf.ownerAt(place(s, 0, -thickness - 0.2)));
    }
    expect(
      shown.filter((team) => team !== -1),
      `angle ${angle}`,
    ).toEqual([]);
  }
});

test('the middle of a splat shows on a face of any slope', () => {
  const arena = createYard((model) =>
    model.turned(
      'ball',
      0,
      0,
      24,
      Array.from({ length: 13 }, (_, i) => [4 - 3 * Math.cos(0.02 + i * 0.258), 3 * Math.sin(0.02 + i * 0.258)]),
    ),
  );
  const { map, bsp } = paint(arena, []);
  const random = createRandom(4);
  const [hit, splats] = [createHit(), [] as Splat[]];
  const shoot = ({ x, y, z }: Vec3Like, nudge = 0) =>
    raycast(bsp, v(3.9 * x + nudge, 4 + 3.9 * y, 3.9 * z - nudge), v(-x, -y, -z), 5, hit);
  for (let i = 0; i < 100; i++) {
    const direction = randomDirection(random, v(0, 0, 0));
    shoot(direction);
    splats.push(splat({ ...hit.point }, { ...hit.normal }, (i % 2) as Team));
    map.sync(splats, 1);
    for (let nudge = -0.15; nudge <= 0.15; nudge += 0.01)
      expect(shoot(direction, nudge) && map.teamAt(hit.point, hit.normal)).toBe(i % 2);
  }
});

test('the score is the area of the splats, and close to what is drawn', () => {
  expect(paint(createYard(), [splat(v(0.1, 0, 0.2), UP, 0, 2)]).turf.area[0] / (4 * Math.PI)).toBeCloseTo(1, 1);
  const random = createRandom(6);
  const splats = Array.from({ length: 150 }, (_, i) =>
    splat(v(12 * random(), 0, 12 * random()), UP, (i % 2) as Team, 0.4 + 0.2 * random()),
  );
  const { map, turf } = paint(createYard(), splats);
  const drawn = [0, 0];
  for (let x = -1; x < 13; x += 0.07)
    for (let z = -1; z < 13; z += 0.07) drawn[map.teamAt(v(x, 0, z), UP)] += 0.07 ** 2;
  for (const team of [0, 1]) expect(Math.abs(drawn[team] / turf.area[team] - 1)).toBeLessThan(0.08);
});

test('storeys are scored apart, and walls not at all', () => {
  const arena = createYard((model) => model.box('stone', 0, 0, 6, 6, 2, 2.2));
  const { turf } = paint(arena, [splat(v(0, 0, 0)), splat(v(0, 2.2, 0), UP, 1), splat(v(0, 2, 0), v(0, -1, 0))]);
  expect(turf.area[0]).toBeGreaterThan(0.9);
  expect(turf.area[1]).toBe(turf.area[0]);
});

test('when the pages run out, the oldest are reused and the rest are all still found', () => {
  const pages = new Pages();
  const place = (i: number) => [(i % 200) - 100, Math.floor(i / 200) - 100, (i % 7) - 3] as const;
  const opened = Array.from({ length: 40_000 }, (_, i) => pages.open(...place(i)));
  expect(opened.map((_, i) => pages.find(...place(i)))).toEqual(
    opened.map((page, i) => (i < 40_000 - 32_768 ? -1 : page)),
  );
});

test('a splat on fine detail is spread over several calls, and ends the same', () => {
  const arena = createYard((model) => {
    for (let i = 0; i < 64; i++) model.box('gravel', (i % 8) * 0.1, (i >> 3) * 0.1, 0.05, 0.05, -0.1, 0.03);
  });
  const splats = [splat(v(0.35, 0, 0.35)), splat(v(5, 0, 5))];
  const { map: atOnce, bsp } = paint(arena, splats);
  const slowly = new PaintMap(bsp);
  let calls = 0;
  for (; slowly.teamAt(v(5, 0, 5), UP) < 0; calls++) slowly.sync(splats, 1, 2);
  expect(calls).toBeGreaterThan(5);
  expect(Buffer.compare(slowly.atlas, atOnce.atlas)).toBe(0);
});
