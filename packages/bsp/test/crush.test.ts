import {
  buildBsp,
  copyCharacter,
  createCharacter,
  createWorld,
  hasRoomToStand,
  loadWorld,
  moveCharacter,
} from '@engine/bsp';
import { describe, expect, test } from 'vitest';
import { box, flip, floor, merge, sheet, v } from './support/meshes';
import { playInSealedRooms } from './support/sealed-rooms';

const FALL = v(0, -0.01, 0);
const ball = { kind: 'sphere', radius: 0.2 } as const;

describe('growing', () => {
  test.each([
    ['a table', box([-1, 1.2, -1], [1, 1.25, 1]), 1.2],
    ['a sheet', floor(9, 0.9), 0.9],
    ['a ceiling that is just too low', box([-9, 1.75, -9], [9, 2, 9]), 1.75],
    ['a thick ceiling', box([-9, 1.5, -9], [9, 6, 9]), 1.5],
    ['the top of a box that faces out', box([-9, 0, -9], [9, 1.3, 9]), 1.3],
  ])('under %s, a character stays, fits what room there is, and is told', (_, ceiling, room) => {
    const bsp = buildBsp(merge(floor(), ceiling));
    for (const growth of [0.03, 2]) {
      const character = createCharacter({ height: 0.8 });
      for (let frame = 0; frame < 40; frame++) {
        character.height = Math.min(1.8, character.height + growth);
        moveCharacter(bsp, character, FALL);
      }
      expect(character.position).toEqual(v(0, expect.closeTo(0.003, 6), 0));
      expect(character).toMatchObject({ crushed: true, crushedBy: [], fittedHeight: expect.closeTo(room - 0.006, 5) });
      expect(character.crushTriangle).toBeGreaterThan(1);
      expect([hasRoomToStand(bsp, character, room - 0.01), hasRoomToStand(bsp, character, room)]).toEqual([
        true,
        false,
      ]);
    }
  });

  test('it walks out from under a table, and is then its whole height', () => {
    const bsp = buildBsp(merge(floor(), box([-1, 1.2, -1], [1, 1.25, 1])));
    const character = createCharacter();
    for (let frame = 0; frame < 20; frame++) moveCharacter(bsp, character, v(0.1, -0.01, 0));
    expect(character).toMatchObject({ crushed: false, fittedHeight: 1.8, position: { y: expect.closeTo(0.003, 6) } });
    expect(character.position.x).toBeGreaterThan(1.9);
  });

  test('in the air under a ceiling, and sideways in a shaft, it crosses nothing', () => {
    const high = createCharacter({ position: v(0, 50, 0), height: 0.8 });
    high.height = 1.8;
    moveCharacter(buildBsp(floor(9, 50.9)), high, v(0, 0, 0));
    expect(high.position.y + high.fittedHeight).toBeLessThan(50.9);
    const small = createCharacter({ position: v(0, 50, 0), radius: 0.2, height: 0.4 });
    Object.assign(small, { radius: 0.45, height: 1.4 });
    moveCharacter(buildBsp(floor(9, 50.44)), small, v(0, 0, 0));
    expect(small.position.y + small.fittedHeight).toBeLessThan(50.44);
    const wide = createCharacter({ position: v(0, 0.003, 0) });
    wide.radius = 0.9;
    moveCharacter(buildBsp(flip(box([-0.4, 0, -0.4], [0.4, 9, 0.4]))), wide, FALL);
    expect(wide).toMatchObject({ crushed: true, fittedRadius: 0.3, position: { x: 0, z: 0 } });
  });

  test('a spawn in a pole does not come out beyond the thin wall beside it', () => {
    const bsp = buildBsp(
      merge(floor(), box([-0.5, 0, -0.5], [0.02, 9, 0.5]), sheet([0.35, 0, -9], [0, 9, 0], [0, 0, 18])),
    );
    const character = createCharacter();
    moveCharacter(bsp, character, FALL);
    expect(character.position.x).toBeLessThan(0.35);
  });
});

describe('a door', () => {
  const shaft = buildBsp(flip(box([-1, 0, -1], [1, 6, 1])));

  test.each([
    ['a lift that comes down', box([-1, 0, -1], [1, 2.4, 1]), v(0, 3, 0), v(0, -1, 0), 0],
    ['a lift that goes up', box([-1, -0.2, -1], [1, 0, 1]), v(0, 3, 0), v(0, 1, 0), 3],
    ['a piston', box([-3, 0, -1], [0, 6, 1]), v(-0.9, 0, 0), v(0.6, 0, 0), 0],
  ])('%s crushes a character where it is, and lets it go on turning back', (_, mesh, position, velocity, y) => {
    const world = createWorld(shaft);
    const door = world.add({ bsp: buildBsp(mesh), position, velocity });
    const character = createCharacter({ position: v(0.2, y + 0.003, 0.1) });
    const crushers = new Set();
    world.onCrush((crush) => crushers.add(crush.character === character && crush.by));
    const play = () => {
      for (let frame = 0; frame < 175; frame++) {
        world.moveCharacter(character, FALL);
        world.step(1 / 60);
        const { x, y, z } = character.position;
        expect(Math.max(Math.abs(x), Math.abs(z), Math.abs(y - 2.1) / 3)).toBeLessThan(0.7001);
      }
    };
    play();
    expect(character).toMatchObject({ crushed: true, crushedBy: [door.id] });
    expect([...crushers]).toEqual([world.findBody(door.id)]);
    Object.assign(door.velocity, v(-velocity.x, -velocity.y, 0));
    play();
    expect(character).toMatchObject({ crushed: false, crushedBy: [], grounded: true });
    expect(character.position.y).toBeCloseTo(y + 0.003, 3);
  });

  test.each([0.1, 0.7, 5])('that slides %d m in a frame pushes characters and bodies ahead of it', (pace) => {
    for (const isPlaced of [false, true]) {
      const world = createWorld(buildBsp(floor()), { gravity: v(0, -9.8, 0) });
      const door = world.add({
        bsp: buildBsp(sheet([0, 0, -2], [0, 3, 0], [0, 0, 4])),
        velocity: v(isPlaced ? 0 : pace, 0, 0),
      });
      const character = createCharacter({ position: v(1, 0, 0) });
      const body = world.add({ shape: ball, position: v(1, 0.2, 1) });
      world.moveCharacter(character, FALL);
      while (door.position.x < 4) {
        if (isPlaced) world.place(door, v(door.position.x + pace, 0, 0));
        world.step(1);
        world.moveCharacter(character, FALL);
      }
      expect(character.position.x - door.position.x).toBeCloseTo(0.303, 5);
      expect(body.position.x - door.position.x).toBeCloseTo(0.2, 5);
      expect([character.crushed, body.crushedBy]).toEqual([false, []]);
    }
  });

  test('that swings a quarter turn in a frame leaves nobody behind it', () => {
    const world = createWorld(buildBsp(floor()));
    const door = world.add({ bsp: buildBsp(box([0, 0, -0.05], [6, 3, 0.05])) });
    const character = createCharacter({ position: v(1, 0, -1) });
    world.moveCharacter(character, FALL);
    world.place(door, door.position, { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 });
    expect(character.position.x).toBeCloseTo(-0.353, 3);
  });

  test('that goes through a wall in one long frame leaves its victims at the wall, and says so', () => {
    const world = createWorld(shaft);
    const door = world.add({
      bsp: buildBsp(box([-0.1, 0, -1], [0, 6, 1])),
      position: v(-0.9, 0, 0),
      velocity: v(5, 0, 0),
    });
    const character = createCharacter({ position: v(0, 0, 0.5) });
    const body = world.add({ shape: ball, position: v(0, 1, -0.5) });
    const crushed = [];
    world.onCrush((crush) => crushed.push([crush.body ?? crush.character, crush.by]));
    world.moveCharacter(character, FALL);
    world.step(1);
    world.moveCharacter(character, FALL);
    expect([character.position.x, body.position.x]).toEqual([expect.closeTo(0.697, 5), expect.closeTo(0.8, 5)]);
    expect(crushed.map((pair) => [pair[0] === body, pair[1] === door])).toEqual([
      [true, true],
      [false, true],
    ]);
    world.moveCharacter(character, FALL);
    expect(character.crushed).toBe(false);
  });

  test('pushes a row of crates, and a teleport pushes nothing on the way', () => {
    const world = createWorld();
    const door = world.add({ bsp: buildBsp(box([-0.1, -1, -1], [0, 1, 1])) });
    const crates = [1, 2, 3].map((x) =>
      world.add({ shape: { kind: 'box', halfExtents: v(0.3, 0.3, 0.3) }, position: v(x, 0, 0) }),
    );
    for (let frame = 0; frame < 40; frame++) world.move(door, v(0.1, 0, 0));
    const places = () => crates.map(({ position }) => position.x);
    expect(places()).toEqual([4.3, 4.9, 5.5].map((x) => expect.closeTo(x, 4)));
    const before = places();
    world.place(door, v(9, 0, 0), undefined, { teleport: true });
    world.place(door, v(-99, 0, 0));
    expect(places()).toEqual(before);
  });

  test('a crush survives a save and a rewind, bit for bit', () => {
    const world = createWorld(shaft, { gravity: v(0, -9.8, 0) });
    world.add({ bsp: buildBsp(box([-1, 0, -1], [1, 2.4, 1])), position: v(0, 2, 0), velocity: v(0, -1, 0) });
    world.add({ shape: ball, position: v(0.6, 0.2, 0.6) });
    const play = (each, character, frames) => {
      for (let frame = 0; frame < frames; frame++) {
        each.moveCharacter(character, v(0.002, -0.01, 0));
        each.step(1 / 30);
      }
      return JSON.stringify([character, each.bodies.map(({ position, crushedBy }) => [position, crushedBy])]);
    };
    const character = createCharacter();
    play(world, character, 58);
    expect(world.bodies[1].crushedBy).toEqual([0]);
    const [bytes, saved] = [world.save(), copyCharacter(character, createCharacter())];
    expect(play(loadWorld(bytes), structuredClone(saved), 60)).toBe(play(world, character, 60));
  });
});

test('in sealed rooms full of machines and crowds, nobody gets outside or stays stuck', () => {
  const { crushes, rides, outside, inLevel, stuck } = playInSealedRooms(30_000, 1);
  expect({ outside, inLevel, stuck }).toEqual({ outside: [], inLevel: [], stuck: [] });
  expect(Math.min(crushes, rides)).toBeGreaterThan(1000);
});
