import {
  buildBsp,
  buildBspInWorker,
  createCharacter,
  createHit,
  createHullShape,
  createMover,
  createWorld,
  measureBsp,
  raycast,
  type Shape,
} from '@engine/bsp';
import { createRandom, randomDirection } from '@engine/math';
import { hashData } from '@engine/math/file';
import { box, flip, merge, sheet, stairs, v } from './meshes';

export const SHAPES: Shape[] = [
  { kind: 'sphere', radius: 0.2 },
  { kind: 'capsule', radius: 0.15, height: 0.8, rotation: { x: 0.6, y: 0, z: 0, w: 0.8 } },
  { kind: 'box', halfExtents: v(0.2, 0.1, 0.3), rotation: { x: 0.1, y: 0.7, z: 0.1, w: 0.7 } },
  createHullShape([0.3, 0, 0, -0.2, 0.2, 0, -0.2, -0.2, 0.2, -0.2, -0.2, -0.2]),
];

/** A closed room with stairs and a slope. It is made with no trigonometry, so its bits are the same everywhere. */
export const yardMesh = () =>
  merge(flip(box([-6, 0, -6], [6, 6, 6], 3)), stairs(0.2, 0.4, 4), sheet([-2, 0, -6], [-4, 3, 0], [0, 0, 5], 3, 3));

export function createYard(count: number) {
  const random = createRandom(11);
  const world = createWorld<{ name: string }>(buildBsp(yardMesh()), { gravity: v(0, -9.8, 0) });
  for (let i = 0; i < count; i++) {
    const position = v((i % 10) - 4.5, 3.5 + Math.floor(i / 100), (Math.floor(i / 10) % 10) - 4.5);
    const { x, y, z } = randomDirection(random, v(0, 0, 0));
    const velocity = v(x * 8, y * 8, z * 8);
    world.add({ shape: SHAPES[i % 4], position, velocity, bounce: (i % 3) / 2, data: { name: `body ${i}` } });
  }
  return world;
}

export const hashBodies = (world) => hashData(world.bodies.map(({ position, velocity }) => [position, velocity]));

/** Plays a fixed scene, and hashes where everything went. */
export function playYard() {
  const world = createYard(40);
  const random = createRandom(12);
  const character = createCharacter({ position: v(-1, 0, 2), maxSlopeDegrees: 40 });
  const heading = v(0, 0, 0);
  const path: number[] = [];
  for (let frame = 0; frame < 300; frame++) {
    if (frame % 30 === 0) randomDirection(random, heading);
    world.step(1 / 60);
    world.moveCharacter(character, v(heading.x / 4, frame % 50 < 4 ? 0.2 : -0.1, heading.z / 4));
    path.push(character.position.x, character.position.y, character.position.z);
  }
  return hashData(path, hashBodies(world));
}

/** Walks a few characters among each other, over stairs, a lift and a turning beam, and hashes where they went. */
export function walkYard() {
  const world = createYard(0);
  const lift = world.add({ bsp: buildBsp(box([-1, -0.2, -1], [1, 0, 1])), position: v(-2, 0, 2) });
  const beam = world.add({ bsp: buildBsp(box([-2, 0, -0.1], [2, 1, 0.1])), position: v(-3, 0, 4) });
  const random = createRandom(14);
  const movers = [-4, -3, -2, -1].map((x) => ({
    mover: createMover(world, { position: v(x, 0, 2) }),
    heading: v(0, 0, 0),
  }));
  const path: number[] = [];
  for (let frame = 0; frame < 400; frame++) {
    lift.velocity.y = frame % 200 < 100 ? 1 : -1;
    world.place(beam, beam.position, { x: 0, y: frame / 50 - 4, z: 0, w: 1 });
    world.step(1 / 60);
    for (const { mover, heading } of movers) {
      if (frame % 40 === 0) Object.assign(heading, v(random() * 10 - 5, 0, random() * 10 - 5));
      mover.crouch = frame % 90 > 60;
      mover.walk(heading, 1 / 60, random() < 0.02);
      path.push(...Object.values(mover.character.position), mover.eyeHeight);
    }
  }
  return hashData(path);
}

/** Plays the fixed scene in a page that has no room for another WebAssembly memory. */
export function playYardWithoutMemory() {
  const memories: WebAssembly.Memory[] = [];
  try {
    while (memories.length < 10_000) memories.push(new WebAssembly.Memory({ initial: 1 }));
  } catch {
    return { hash: playYard(), hasRunOut: memories.length > 0 };
  }
  return { hasRunOut: false };
}

/** Casts enough rays for the kernel to take over. */
export async function castInYard() {
  const bsp = await buildBspInWorker(yardMesh());
  const random = createRandom(13);
  const hit = createHit();
  const hits = Array.from({ length: 1000 }, () => {
    return raycast(bsp, v(-1, 2, 1), randomDirection(random, v(0, 0, 0)), Infinity, hit) && JSON.stringify(hit);
  });
  return { hash: hashData(hits), bytes: measureBsp(bsp).bytes };
}
