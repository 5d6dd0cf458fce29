import {
  buildBsp,
  createCharacter,
  createWorld,
  createWorldHit,
  loadWorld,
  overlapShape,
  type ConvexShape,
} from '@engine/bsp';
import { createRandom, randomDirection } from '@engine/math';
import { Ray, Sphere, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, floor, merge, v } from './support/meshes';
import { vec } from './support/oracle';
import { createYard, hashBodies, yardMesh } from './support/yard';

const ball = { kind: 'sphere', radius: 0.5 } as const;
const hit = createWorldHit();
const walled = () => createWorld(buildBsp(merge(floor(), box([5, 0, -9], [6, 9, 9]))));
const yaw = (angle) => ({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) });

function record(world) {
  const log = [];
  world.onCollision(({ body, other, normal, speed }) => log.push([body.data, other?.data, normal.x, speed]));
  return log;
}

test('callbacks tell a wall from a body, and a bounce keeps the rest of the move', () => {
  const world = walled();
  const log = record(world);
  const moving = world.add({ shape: ball, position: v(3, 1, 0), velocity: v(2, 0, 0), bounce: 1, data: 'moving' });
  world.add({ shape: ball, position: v(0, 1, 0), data: 'still' });
  world.step(1);
  expect(moving.position.x).toBeCloseTo(4, 9);
  world.step(2);
  expect(moving.position.x).toBeCloseTo(2, 9);
  expect(log).toEqual([
    ['moving', undefined, -1, 2],
    ['moving', 'still', 1, 2],
  ]);
});

test('move slides along a wall at any speed, and a mask lets a body through', () => {
  const world = walled();
  const body = world.add({ shape: ball, position: v(0, 1, 0) });
  expect(world.move(body, v(1000, 0, 3))).toBe(true);
  expect(vec(body.position).distanceTo(v(4.5, 1, 3))).toBeLessThan(1e-9);
  body.mask = ~1;
  expect(world.move(body, v(5, 0, 0))).toBe(false);
});

test.each([
  ['a level', () => buildBsp(yardMesh())],
  ['no level', () => undefined],
])('with %s, rays and overlaps agree with brute force as bodies come, move and go', (_, level) => {
  const random = createRandom(8);
  const somewhere = () => randomDirection(random, new Vector3()).multiplyScalar(random() * 9);
  const world = createWorld(level());
  const found = [];
  const filter = { mask: 2 };
  const sphereOf = ({ position, shape }) => new Sphere(vec(position), shape.radius);
  let hits = 0;
  for (let i = 0; i < 3000; i++) {
    const body = world.bodies[Math.floor(random() * world.bodies.length)];
    if (!body || random() < (i < 1500 ? 0.5 : 0.1)) {
      world.add({ shape: { kind: 'sphere', radius: i % 97 ? random() * 0.3 : 2 }, position: somewhere(), layer: 1 });
    } else if (random() < 0.3) expect(world.remove(body)).toBe(true);
    else world.place(body, somewhere());
    if (i % 5) continue;
    const ray = new Ray(somewhere(), randomDirection(random, new Vector3()));
    const touching = world.bodies.filter((other) => sphereOf(other).distanceToPoint(ray.origin) < 0.5);
    const count = world.overlap(ray.origin, ball, found, filter);
    expect(found.slice(0, count).map(({ id }) => id)).toEqual(touching.map(({ id }) => id));
    const distanceTo = (other) =>
      sphereOf(other).containsPoint(ray.origin)
        ? 0
        : (ray.intersectSphere(sphereOf(other), new Vector3())?.distanceTo(ray.origin) ?? Infinity);
    const least = Math.min(...world.bodies.map(distanceTo));
    expect(world.raycast(ray.origin, ray.direction, Infinity, hit, filter)).toBe(least < Infinity);
    if (least === Infinity) continue;
    expect(hit.distance).toBeCloseTo(least, 5);
    expect(distanceTo(hit.body)).toBe(least);
    hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('what a step costs grows with the bodies, in whatever order and place they start', () => {
  // Each body's support function counts how often the narrow phase looks at it.
  let calls = 0;
  const shape: ConvexShape = {
    kind: 'convex',
    radius: 0.2,
    support: (_, out) => void Object.assign(out, v(0, 0, 0), void calls++),
  };
  const random = createRandom(3);
  for (const [place, mask] of [
    [(i) => v(i, 1, 0), -1],
    [() => v(0, 1, 0), 1],
    [() => v(0, 1, 0), -1],
  ] as const) {
    const world = createWorld(buildBsp(floor(1e4)));
    for (let i = 0; i < 10_000; i++)
      world.add({ shape, position: place(i), velocity: v(random(), random(), random()), layer: 1, mask });
    calls = 0;
    world.step(1 / 60);
    expect(calls).toBeLessThan(10_000);
    expect(world.overlap(place(9999), { kind: 'sphere', radius: 0.1 }, [])).toBe(
      mask === -1 && place(1).x ? 1 : 10_000,
    );
  }
});

test('a layer that is changed in play is met by the masks that have it', () => {
  const world = createYard(30);
  const body = world.bodies[7];
  body.layer = 9;
  expect(world.raycast(v(body.position.x, 5, body.position.z), v(0, -1, 0), 9, hit, { mask: 1 << 9 }) && hit.body).toBe(
    body,
  );
});

test('rays and sweeps name the body or the level, and can pass through one', () => {
  const world = walled();
  const crate = world.add({
    shape: { kind: 'box', halfExtents: v(1, 1, 1) },
    position: v(2, 2, 0),
    rotation: yaw(Math.PI / 4),
  });
  expect(world.raycast(v(-1, 2, 0.2), v(1, 0, 0), 99, hit) && hit.body).toBe(crate);
  expect(hit.distance).toBeCloseTo(3.2 - Math.SQRT2, 6);
  expect(world.sweep(v(-1, 2, 0), v(9, 2, 0), ball, hit) && hit.body).toBe(crate);
  expect(hit.distance).toBeCloseTo(2.5 - Math.SQRT2, 5);
  expect(world.raycast(v(-1, 2, 0), v(1, 0, 0), 99, hit, { ignore: crate }) && hit).toMatchObject({
    body: undefined,
    distance: 6,
  });
  expect(world.raycast(v(9, 2, 0), v(-1, 0, 0), 99, hit) && hit).toMatchObject({ body: undefined, distance: 3 });
});

test('bodies of every shape, thrown about a room, never sink into it or each other', () => {
  const world = createYard(100);
  const log = record(world);
  for (let frame = 1; frame <= 240; frame++) {
    world.step(1 / 60);
    for (const body of frame % 20 ? [] : world.bodies) {
      const { position, shape } = body;
      expect(Math.max(Math.abs(position.x), Math.abs(position.y - 3) * 2, Math.abs(position.z))).toBeLessThan(6);
      expect(world.sweep(position, position, shape, hit, { ignore: body }) ? hit.depth : 0).toBeLessThan(1e-5);
    }
  }
  expect(log.filter(([, other]) => other).length).toBeGreaterThan(100);
});

test('a listener may remove bodies in the middle of a step, and may not step', () => {
  const world = walled();
  for (let z = -4; z <= 4; z += 2) world.add({ shape: ball, position: v(4, 1, z), velocity: v(1, 0, 0), data: z });
  const met = [];
  const stop = world.onCollision(({ body }) => met.push([body.data, world.remove(body), codeOf(() => world.step(1))]));
  const first = world.bodies[0];
  world.step(1);
  expect(met).toEqual([-4, -2, 0, 2, 4].map((z) => [z, true, 'WORLD_BUSY']));
  expect(world.bodies).toEqual([]);
  expect(world.remove(first)).toBe(false);
  expect(codeOf(() => world.place(first, v(0, 0, 0)))).toBe('BODY_NOT_IN_WORLD');
  stop();
  world.add({ shape: ball, position: v(4, 1, 0), velocity: v(1, 0, 0) });
  world.step(1);
  expect(met).toHaveLength(5);
});

test('bad bodies and velocities are refused, and nothing has moved', () => {
  const world = walled();
  for (const options of [
    {},
    { shape: ball, bsp: world.level },
    { shape: ball, layer: 32 },
    { shape: ball, bounce: 2 },
  ]) {
    expect(codeOf(() => world.add(options))).toBe('BAD_OPTION');
  }
  expect(codeOf(() => world.add({ shape: ball, rotation: yaw(NaN) }))).toBe('BAD_VECTOR');
  const good = world.add({ shape: ball, position: v(0, 1, 0), velocity: v(1, 0, 0) });
  world.add({ shape: ball }).velocity.x = NaN;
  expect(codeOf(() => world.step(1))).toBe('BAD_VECTOR');
  expect(good.position.x).toBe(0);
});

describe('doors and platforms', () => {
  const deck = buildBsp(box([-3, -0.2, -3], [3, 0, 3]));
  const FALL = v(0, -0.05, 0);

  test.each([v(3, 0, 1), v(0, 4, 0), v(0, -40, 0), v(30, 90, 0)])(
    'one moving at %j carries a character',
    (velocity) => {
      const world = createWorld();
      const platform = world.add({ bsp: deck, position: v(0, 50, 0), velocity });
      const character = createCharacter({ position: v(1, 50, 0) });
      world.moveCharacter(character, FALL);
      for (let frame = 0; frame < 60; frame++) {
        world.step(1 / 60);
        expect(world.moveCharacter(character, v(0, -0.05, 0.01))).toBe(platform);
      }
      expect(
        vec(character.position)
          .sub(platform.position)
          .distanceTo(v(1, 0.003, 0.6)),
      ).toBeLessThan(1e-6);
    },
  );

  test('a turntable carries a character round, but not one that was teleported', () => {
    const world = createWorld();
    const table = world.add({ bsp: deck });
    const character = createCharacter({ position: v(2, 0, 0) });
    for (let frame = 0; frame <= 30; frame++) {
      world.place(table, table.position, yaw((frame * Math.PI) / 60));
      world.moveCharacter(character, FALL);
    }
    expect(vec(character.position).distanceTo(v(0, 0.003, -2))).toBeLessThan(1e-6);
    Object.assign(character.position, v(20, 0, 0));
    world.place(table, v(1, 0, 0));
    expect(world.moveCharacter(character, FALL)).toBeUndefined();
    expect(character.position.x).toBe(20);
  });

  test('a wall sweeps a rider off its platform', () => {
    const world = createWorld(buildBsp(box([2, 0.5, -9], [3, 9, 9])));
    world.add({ bsp: deck, velocity: v(1, 0, 0) });
    const character = createCharacter();
    for (let frame = 0; frame < 40; frame++) {
      world.moveCharacter(character, FALL);
      world.step(0.1);
    }
    expect(character.position.x).toBeCloseTo(1.697, 6);
  });

  test('a shut door stops a character and a ray, an open one does not, and a moving one pushes', () => {
    const world = createWorld(buildBsp(floor()));
    const door = world.add({ bsp: buildBsp(box([-0.05, 0, 0], [0.05, 2.5, 2])), position: v(2, 0, -1) });
    const character = createCharacter();
    const self = world.add({ shape: { kind: 'capsule', radius: 0.3, height: 1.8 }, mask: 0 });
    world.moveCharacter(character, v(3, 0, 0), self);
    expect(character.position.x).toBeCloseTo(1.647, 4);
    expect(world.raycast(v(0, 1, 0), v(1, 0, 0), 9, hit) && hit.body).toBe(self);
    expect(world.raycast(v(0, 1, 0), v(1, 0, 0), 9, hit, { ignore: self }) && hit.body).toBe(door);
    expect(hit.distance).toBeCloseTo(1.95, 6);
    const crate = world.add({ shape: { kind: 'box', halfExtents: v(0.2, 0.2, 0.2) }, position: v(1.5, 0.2, 0.7) });
    door.velocity.x = -1;
    for (let frame = 0; frame < 20; frame++) {
      world.step(0.05);
      world.moveCharacter(character, FALL, self);
    }
    expect(character.position.x).toBeCloseTo(0.647, 4);
    expect(crate.position.x).toBeCloseTo(0.75, 4);
    expect(overlapShape(world.level, crate.position, crate.shape)).toBe(false);
    world.place(door, door.position, yaw(Math.PI / 2));
    world.moveCharacter(character, v(3, 0, 0), self);
    expect(character.position.x).toBeCloseTo(3.647, 4);
  });
});

describe('saving', () => {
  test('a restored world goes on exactly as the first does', () => {
    const world = createYard(100);
    world.add({ bsp: buildBsp(box([0, 0, 0], [1, 2, 1])), position: v(-4, 0, 3), velocity: v(1, 0, 0) });
    for (let frame = 0; frame < 60; frame++) world.step(1 / 60);
    world.remove(world.bodies[3]);
    const restored = loadWorld(world.save());
    for (const each of [world, restored]) for (let frame = 0; frame < 90; frame++) each.step(1 / 60);
    expect(hashBodies(restored)).toBe(hashBodies(world));
    expect(restored.bodies[3]).toMatchObject({ id: 4, data: { name: 'body 4' } });
    expect(restored.add({ shape: ball }).id).toBe(101);
  });

  test('bodies that were added from one reused shape keep their own sizes, when turned and when saved', () => {
    const world = createWorld();
    const shape = { kind: 'box' as const, halfExtents: v(1, 1, 1) };
    const first = world.add({ shape });
    shape.halfExtents.y = 3;
    world.add({ shape, position: v(9, 0, 0) });
    const top = (each) => each.raycast(v(0, 9, 0), v(0, -1, 0), 99, hit) && hit.point.y;
    expect(top(loadWorld(world.save()))).toBeCloseTo(1, 4);
    world.place(first, first.position, yaw(1));
    expect(top(world)).toBeCloseTo(1, 4);
  });

  test('a world still loads after a body has fallen out of it for a day', () => {
    const world = createWorld(undefined, { gravity: v(0, -9.8, 0) });
    world.add({ shape: ball });
    world.add({ bsp: buildBsp(floor()), position: v(99, 0, 0), velocity: v(1e5, 0, 0) });
    for (let hour = 0; hour < 24; hour++) world.step(3600);
    expect(loadWorld(world.save()).bodies.map(({ position }) => position)).toEqual([v(0, -1e9, 0), v(1e9, 0, 0)]);
  });

  test('a layer that could not be loaded is not saved', () => {
    const world = createWorld();
    world.add({ shape: ball }).layer = 32;
    expect(codeOf(() => world.save())).toBe('BAD_OPTION');
  });

  test('data and shapes that JSON would lose are refused until the options say how to keep them', () => {
    const dot: ConvexShape = { kind: 'convex', radius: 1, support: (_, out) => void Object.assign(out, v(0, 0, 0)) };
    const world = createWorld<Set<string>>();
    world.add({ shape: dot, data: new Set(['key']) });
    const saveData = (data) => [...data];
    expect(codeOf(() => world.save({ saveData }))).toBe('CANNOT_SAVE');
    expect(codeOf(() => world.save({ shapes: { dot } }))).toBe('CANNOT_SAVE');
    const bytes = world.save({ saveData, shapes: { dot } });
    expect(codeOf(() => loadWorld(bytes))).toBe('MISSING_SHAPE');
    const [body] = loadWorld(bytes, { shapes: { dot }, loadData: (saved: string[]) => new Set(saved) }).bodies;
    expect([body.shape, body.data]).toEqual([dot, new Set(['key'])]);
  });
});
