import * as api from '@engine/bsp';
import { createRandom, createVec3, randomDirection } from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { expect, test } from 'vitest';
import { box } from './support/meshes';
import { createYard, SHAPES } from './support/yard';

const world = createYard(12);
const bsp = world.level;
const random = createRandom(10);
const directions = Array.from({ length: 64 }, () => randomDirection(random, createVec3()));
const ends = directions.map(({ x, y, z }) => createVec3(x * 9, y * 9, z * 9));
const paces = directions.map(({ x, y, z }) => createVec3(x / 4, y / 4 - 0.1, z / 4));
const eye = createVec3(-0.5, 1.5, 0.5);
const low = createVec3(0.3, 0.3, 0.5);
const [hit, worldHit, hits, list] = [api.createHit(), api.createWorldHit(), [], []];
const deck = api.buildBsp(box([-1, 0, -1], [1, 0.1, 1]));
world.addPart({ bsp: deck, position: createVec3(-3, 1, 0), scale: createVec3(-1, 2, 1) });
const mover = api.createMover(world, { position: createVec3(-1, 0, 3) });
const character = api.createCharacter({ position: eye });
const { raycast, raycastAny, raycastAll, isSegmentBlocked, sweepSphere, sweepShape, overlapShape } = api;
const { closestPoint, trianglesInShape, isSolid, moveCharacter } = api;

test.each(
  Object.entries({
    raycast: (i) => raycast(bsp, eye, directions[i & 63], 50.5, hit),
    raycastAny: (i) => raycastAny(bsp, eye, directions[i & 63], 2.5),
    raycastAll: (i) => raycastAll(bsp, eye, directions[i & 63], 50.5, hits),
    isSegmentBlocked: (i) => isSegmentBlocked(bsp, eye, ends[i & 63]),
    sweepSphere: (i) => sweepSphere(bsp, eye, ends[i & 63], 0.25, hit),
    sweepShape: (i) => sweepShape(bsp, eye, ends[i & 63], SHAPES[i % 4], hit),
    overlapShape: (i) => overlapShape(bsp, low, SHAPES[i % 4], hit),
    trianglesInShape: (i) => trianglesInShape(bsp, low, SHAPES[i % 4], list),
    closestPoint: (i) => closestPoint(bsp, ends[i & 63], 9.5, hit),
    isSolid: (i) => isSolid(bsp, ends[i & 63]),
    moveCharacter: (i) => moveCharacter(bsp, character, paces[(i >> 3) & 63]),
    'world.raycast': (i) => world.raycast(eye, directions[i & 63], 50.5, worldHit),
    'world.sweep': (i) => world.sweep(eye, ends[i & 63], SHAPES[i % 4], worldHit),
    'world.moveCharacter': (i) => world.moveCharacter(character, paces[(i >> 3) & 63]),
    'mover.walk': (i) => mover.walk(ends[(i >> 3) & 63], 0.015625, i % 50 === 0),
    'world.step': () => world.step(0.015625),
  }),
)('%s allocates nothing', (_, query) => {
  expect(bytesPerCall(query, { calls: 256, batches: 300 })).toBeLessThan(1);
});
