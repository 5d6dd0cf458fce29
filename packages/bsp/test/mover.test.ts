import {
  buildBsp,
  createCharacter,
  createMover,
  createWorld,
  createWorldHit,
  isSolid,
  raycast,
  sweepSphere,
} from '@engine/bsp';
import { createRandom } from '@engine/math';
import { describe, expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, floor, merge, stairs, v } from './support/meshes';
import { vec } from './support/oracle';

const DT = 1 / 60;
const STILL = v(0, 0, 0);
const gravity = v(0, -9.8, 0);
const deck = buildBsp(box([-2, -0.2, -2], [2, 0, 2]));
const crate = { kind: 'box', halfExtents: v(0.4, 0.4, 0.4) } as const;
const repeat = (count, work) => Array.from({ length: count }, (_, i) => work(i));

describe('platforms', () => {
  test.each([v(0, 0, 0), v(0, 3, 0), v(0, 8, 0), v(0, -6, 0), v(3, 0, 0), v(20, 1, -9)])(
    'a jump on a deck that moves at %j is as on still ground',
    (velocity) => {
      for (const isPlaced of [false, true]) {
        const world = createWorld();
        const platform = world.add({ bsp: deck });
        const mover = createMover(world);
        mover.walk(STILL, DT);
        const path = repeat(90, (frame) => {
          if (isPlaced) world.place(platform, vec(platform.position).addScaledVector(vec(velocity), DT));
          else Object.assign(platform.velocity, velocity);
          world.step(DT);
          mover.walk(STILL, DT, frame === 10);
          return vec(mover.character.position).sub(platform.position);
        });
        expect(Math.abs(Math.max(...path.map(({ y }) => y)) - 1)).toBeLessThan(0.08);
        expect(path.at(-1).distanceTo(v(0, 0.003, 0))).toBeLessThan(1e-6);
        expect(path.findLastIndex(({ y }) => y > 0.004)).toBeLessThan(70);
        expect(mover.ground).toBe(platform);
      }
    },
  );

  test('one who jumps off a turntable goes on along the tangent', () => {
    const world = createWorld();
    const table = world.add({ bsp: deck });
    const mover = createMover(world, { position: v(1.5, 0, 0) });
    mover.walk(STILL, DT);
    for (const frame of [1, 2]) {
      world.place(table, STILL, { x: 0, y: Math.sin(frame * DT), z: 0, w: Math.cos(frame * DT) }, { seconds: DT });
      mover.walk(STILL, DT, frame === 2);
    }
    expect(vec(mover.momentum).distanceTo(v(0, 0, -3))).toBeLessThan(0.1);
  });

  test('a stack of crates, with a character on top, is carried by a deck and by a sliding crate', () => {
    for (const base of [{ bsp: deck }, { shape: crate, position: v(0, -0.4, 0), gravityScale: 0 }]) {
      const world = createWorld(undefined, { gravity });
      const bottom = world.add(base);
      const stack = [0.4, 1.2].map((y) => world.add({ shape: crate, position: v(0, y, 0) }));
      const mover = createMover(world, { position: v(0, 1.61, 0) });
      repeat(70, (frame) => {
        if (frame === 10) bottom.velocity.x = 2;
        world.step(DT);
        mover.walk(STILL, DT);
      });
      for (const { position } of [bottom, ...stack, mover.character]) expect(position.x).toBeCloseTo(2, 4);
    }
  });
});

describe('characters in one world', () => {
  const open = () => createWorld<string>(buildBsp(floor()), { gravity });

  test('block each other, and queries meet them only when asked to', () => {
    const world = open();
    const [left, right] = [-2, 2].map((x) => createMover(world, { position: v(x, 0, 0), data: `at ${x}` }));
    repeat(120, () => [left.walk(v(3, 0, 0), DT), right.walk(v(-3, 0, 0), DT)]);
    expect(right.character.position.x - left.character.position.x).toBeCloseTo(0.603, 5);
    const hit = createWorldHit();
    expect(raycast(world, v(-9, 1, 0), v(1, 0, 0), 99, hit)).toBe(false);
    expect(raycast(world, v(-9, 1, 0), v(1, 0, 0), 99, hit, { characters: true }) && hit.body.data).toBe('at -2');
    expect([world.bodies, world.characters.length]).toEqual([[], 2]);
    right.dispose();
    left.move(v(5, 0, 0));
    expect(left.character.position.x).toBeGreaterThan(4);
  });

  test('stand on each other, and are carried', () => {
    const world = open();
    const [below, above] = [0, 3].map((y) => createMover(world, { position: v(0, y, 0) }));
    repeat(120, (frame) => [below.walk(v(frame < 60 ? 0 : 1, 0, 0), DT), above.walk(STILL, DT)]);
    expect(above.ground).toBe(below.body);
    expect(vec(above.character.position).distanceTo(v(1, 1.806, 0))).toBeLessThan(1e-6);
  });

  test('that start in one place come apart without flying off, whichever capsules stand for them', () => {
    for (const hasOwnBodies of [false, true]) {
      const world = open();
      const all = [0, 0, 0.1].map((x) => createCharacter({ position: v(x, 0, 0) }));
      const bodies = all.map((each) =>
        hasOwnBodies ? world.add({ shape: { kind: 'capsule', radius: 0.3, height: 1.8 } }) : world.addCharacter(each),
      );
      repeat(60, () => [world.step(DT), all.map((each, i) => world.moveCharacter(each, v(0, -0.01, 0), bodies[i]))]);
      all.forEach(({ position }, i) => {
        expect(vec(position).length()).toBeLessThan(1.5);
        expect(vec(position).distanceTo(all[(i + 1) % 3].position)).toBeGreaterThan(0.59);
      });
    }
  });

  test('is not thrown about by a capsule that the game keeps in its place', () => {
    const world = open();
    const mover = createMover(world);
    const capsule = world.add({ shape: { kind: 'capsule', radius: 0.3, height: 1.8 }, gravityScale: 0 });
    repeat(60, () => {
      world.place(capsule, vec(mover.character.position).setY(mover.character.position.y + 0.9));
      mover.walk(v(-1, 0, 0), DT);
    });
    expect(vec(mover.character.position).distanceTo(v(-1, 0.003, 0))).toBeLessThan(1e-6);
  });

  test('push light bodies as far as a wall, and not heavy ones', () => {
    const reach = (mass) => {
      const world = createWorld(buildBsp(merge(floor(), box([4, 0, -9], [5, 9, 9]))), { gravity });
      const body = world.add({ shape: crate, position: v(1, 0.4, 0), mass });
      const mover = createMover(world);
      repeat(180, () => [world.step(DT), mover.walk(v(2, 0, 0), DT)]);
      return [body.position.x, mover.character.position.x];
    };
    expect(reach(10)).toEqual([expect.closeTo(3.6, 4), expect.closeTo(2.897, 4)]);
    for (const mass of [51, undefined]) expect(reach(mass)).toEqual([1, expect.closeTo(0.297, 4)]);
  });
});

test('a mover crouches under a beam, stays down while there is no room, and then stands by itself', () => {
  const mover = createMover(buildBsp(merge(floor(), box([1, 1.3, -9], [3, 2, 9]))));
  const heights = repeat(150, (frame) => {
    mover.crouch = frame < 60;
    mover.walk(v(2, 0, 0), DT);
    expect(mover.character.crushed).toBe(false);
    return mover.character.height;
  });
  expect([heights[0], heights[90], heights[149]]).toEqual([1.08, 1.08, 1.8]);
  expect(mover.character.position.x).toBeCloseTo(5, 1);
  expect(mover.eyeHeight).toBeCloseTo(1.65, 2);
});

test('on stairs the eyes rise far more evenly than the feet', () => {
  const mover = createMover(buildBsp(merge(floor(), stairs(0.3, 0.5, 8))), { position: v(-1, 0, 0) });
  const path = repeat(200, () => {
    mover.walk(v(2, 0, 0), DT);
    return [mover.character.position.y, mover.character.position.y + mover.eyeHeight];
  });
  const largestRise = (part) => Math.max(...path.slice(1).map((now, i) => now[part] - path[i][part]));
  expect(largestRise(1)).toBeLessThan(largestRise(0) / 2.5);
  expect(path.at(-1)[1]).toBeCloseTo(2.403 + 1.65, 3);
});

test('a mover that is rewound makes the same moves again', () => {
  const mover = createMover(buildBsp(merge(floor(), stairs(0.3, 0.5, 8), box([-3, 1.3, -9], [-1, 2, 9]))));
  const play = (seed) => {
    const random = createRandom(seed);
    repeat(100, () => {
      mover.crouch = random() < 0.5;
      mover.walk(v(random() * 20 - 10, 0, random() - 0.5), DT, random() < 0.1);
    });
    return JSON.stringify(mover.saveState());
  };
  play(1);
  const state = structuredClone(mover.saveState());
  const first = play(2);
  mover.restoreState(state);
  expect(play(2)).toBe(first);
});

describe('ground that is a height function', () => {
  const hills = (x, z) => 1 + 0.5 * Math.sin(x) * Math.cos(z);

  test('bears characters and bodies, and stops rays and sweeps', () => {
    const world = createWorld(undefined, { gravity, ground: { heightAt: hills, spacing: 0.1 } });
    const mover = createMover(world, { position: v(0, 3, 0) });
    const ball = world.add({ shape: { kind: 'sphere', radius: 0.2 }, position: v(5, 3, 5) });
    repeat(300, (frame) => {
      world.step(DT);
      mover.walk(v(2, 0, 1), DT);
      const { position, grounded } = mover.character;
      expect(ball.position.y - hills(ball.position.x, ball.position.z)).toBeGreaterThan(0.19);
      if (frame < 60) return;
      expect(grounded).toBe(true);
      expect(Math.abs(position.y - hills(position.x, position.z) - 0.02)).toBeLessThan(0.025);
    });
    expect(mover.character.position.x).toBeCloseTo(10, 2);
    const hit = createWorldHit();
    expect(raycast(world, v(-40, 3, 9), v(1, -0.05, 0.1), Infinity, hit)).toBe(true);
    expect(hit.point.y).toBeCloseTo(hills(hit.point.x, hit.point.z), 2);
    expect(sweepSphere(world, v(0, 9, 0), v(0, -9, 0), 0.01, hit) && hit.triangle).toBe(-1);
    expect(raycast(world, v(0, 3, 0), v(1, 0, 0), Infinity, hit)).toBe(false);
    expect([isSolid(world, v(0, 0.9, 0)), isSolid(world, v(0, 1.1, 0))]).toEqual([true, false]);
  });

  test('lifts what it rises round, but not through a ceiling, and has holes', () => {
    let level = 0;
    const cellar = merge(floor(9, -3), box([4, -1, -1], [8, -0.9, 1]));
    const world = createWorld(buildBsp(cellar), { gravity, ground: { heightAt: (x) => (x < -2 ? NaN : level) } });
    const movers = [v(0, 0, 0), v(6, -3, 0), v(-4, 0, 0)].map((position) => createMover(world, { position }));
    const body = world.add({ shape: crate, position: v(2, 0.4, 0) });
    repeat(120, (frame) => {
      level = frame < 20 ? frame / 100 : 2;
      world.step(DT);
      for (const mover of movers) mover.walk(STILL, DT);
    });
    expect(movers.map(({ character }) => character.position.y)).toEqual(
      [2.003, -2.997, -2.997].map((y) => expect.closeTo(y, 5)),
    );
    expect(body.position.y).toBeCloseTo(2.4, 4);
    expect(codeOf(() => (world.ground = { heightAt: hills, spacing: 0 }))).toBe('BAD_OPTION');
  });
});
