import { buildBsp, isSegmentBlocked } from '@engine/bsp';
import {
  createRandom,
  createVec3,
  frustumContains,
  frustumFromPortal,
  frustumTouchesBox,
  mergeMeshes,
  randomDirection,
} from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { bakePvs, createView, getChunk, isBoxVisible, isCellVisible, isChunkVisible } from '@engine/visibility';
import { expect, test } from 'vitest';
import { boxAround, randomPoint } from './oracle';
import { EAST, hall, sheet, wall, WEST } from './scenes';

const mesh = mergeMeshes([hall(), wall(-1, 0, 5), wall(1, 1, 6)]);
const pvs = await bakePvs(mesh);
const bsp = buildBsp(mesh);
const view = createView(pvs);

function lookAlongX({ x, y, z } = WEST, sign = 1) {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => ({ x: x + 0.1 * sign, y: y + 0.1 * u, z: z + 0.1 * v }));
  return frustumFromPortal({ x, y, z }, corners);
}

test('a view gives what the single queries and the frustum give together', () => {
  const random = createRandom(1);
  const boxes = Array.from({ length: 200 }, () => boxAround(randomPoint(random, boxAround(WEST, 20)), 4 * random()));
  const flat = boxes.flatMap(({ min, max }) => [min.x, min.y, min.z, max.x, max.y, max.z]);
  const visible = new Uint32Array(boxes.length);
  for (let i = 0; i < 50; i++) {
    const eye = randomPoint(random, pvs.bounds);
    const frustum = lookAlongX(eye, i % 2 ? 1 : -1);
    view.update(eye, frustum);
    const wanted = [...boxes.keys()].filter(
      (j) => isBoxVisible(pvs, eye, boxes[j]) && frustumTouchesBox(frustum, boxes[j]),
    );
    expect([...visible.subarray(0, view.cullBoxes(flat, visible))]).toEqual(wanted);
    const chunks = [...view.chunks.keys()].filter(
      (chunk) => isChunkVisible(pvs, view.cell, chunk) && frustumTouchesBox(frustum, getChunk(pvs, chunk).bounds),
    );
    expect([...view.chunks.subarray(0, view.chunkCount)]).toEqual(chunks);
    expect([...view.chunks.keys()].filter((chunk) => view.isChunkVisible(chunk))).toEqual(chunks);
    expect(isCellVisible(pvs, view.cell, view.cell)).toBe(true);
  }
});

test.each([
  ['a closed hall', [mesh]],
  ['walls under an open sky', [sheet([-12, 0, 0], [0, 0, 6], [24, 0, 0]), wall(-4, 0, 5), wall(0), wall(5, 1, 6)]],
])('boxes that drift through %s get the answers of a fresh query, whatever came before', async (_, level) => {
  const baked = await bakePvs(level, { cellSize: 3 });
  const random = createRandom(4);
  const moving = createView(baked);
  const centres = Array.from({ length: 150 }, () => randomPoint(random, baked.bounds));
  const visible = new Uint32Array(centres.length);
  let [eye, hidden] = [WEST, 0];
  for (let frame = 0; frame < 400; frame++) {
    if (frame % 25 === 0) eye = randomPoint(random, frame % 200 ? baked.bounds : boxAround(WEST, 6));
    const frustum = frame % 7 ? lookAlongX(eye, frame % 50 < 40 ? -Math.sign(eye.x) : Math.sign(eye.x)) : undefined;
    for (const centre of centres) Object.assign(centre, randomPoint(random, boxAround(centre, 0.15)));
    const boxes = centres.slice(0, 100 + (frame >> 3)).map((centre, i) => boxAround(centre, (i % 4) / 8));
    const flat = Float64Array.from(boxes.flatMap(({ min, max }) => [min.x, min.y, min.z, max.x, max.y, max.z]));
    const inFrustum = [...boxes.keys()].filter((i) => !frustum || frustumTouchesBox(frustum, boxes[i]));
    const wanted = inFrustum.filter((i) => isBoxVisible(baked, eye, boxes[i]));
    moving.update(eye, frustum);
    expect(visible.subarray(0, moving.cullBoxes(flat, visible)).join()).toBe(wanted.join());
    hidden += inFrustum.length - wanted.length;
  }
  expect(hidden).toBeGreaterThan(2000);
});

test('a light that reaches a seen point counts, and so does a caster between the two', () => {
  const random = createRandom(2);
  let hiddenCasters = 0;
  for (let i = 0; i < 30_000; i++) {
    const [eye, point, position] = [0, 1, 2].map(() => randomPoint(random, pvs.bounds));
    const frustum = lookAlongX(eye, i % 2 ? 1 : -1);
    if (!frustumContains(frustum, point) || isSegmentBlocked(bsp, eye, point)) continue;
    view.update(eye, frustum);
    const [x, y, z] = [point.x - position.x, point.y - position.y, point.z - position.z];
    const t = random();
    const caster = boxAround({ x: position.x + t * x, y: position.y + t * y, z: position.z + t * z }, random() ** 4);
    const blockedByLevel = !isSegmentBlocked(bsp, position, point);
    if (!view.isBoxVisible(caster)) hiddenCasters++;
    for (const light of [
      { position },
      { position, range: Math.hypot(x, y, z) + 1e-6, blockedByLevel },
      { direction: { x, y, z } },
    ]) {
      if (!view.isLightVisible(light) || !view.isShadowVisible(light, caster))
        expect.fail(JSON.stringify({ eye, point, light }));
    }
  }
  expect(hiddenCasters).toBeGreaterThan(100);
});

test('lights and shadows that stay behind the walls do not count', () => {
  view.update(WEST, lookAlongX());
  expect(view.isLightVisible({ position: EAST, range: 3 })).toBe(false);
  expect(view.isLightVisible({ position: EAST, range: 30 })).toBe(true);
  expect(view.isLightVisible({ position: { x: 11, y: 2, z: 5 }, range: 10.5, blockedByLevel: true })).toBe(false);
  expect(view.isShadowVisible({ position: EAST }, boxAround({ ...EAST, x: 6 }, 0.2))).toBe(true);
  expect(view.isShadowVisible({ position: EAST }, boxAround({ ...EAST, x: 10 }, 0.2))).toBe(false);
  expect(view.isShadowVisible({ direction: { x: 0.1, y: -1, z: 0 } }, boxAround(EAST, 0.2))).toBe(false);
});

test('a frame allocates nothing', () => {
  const random = createRandom(3);
  const eyes = Array.from({ length: 16 }, () => randomPoint(random, pvs.bounds));
  const frustum = lookAlongX();
  const box = boxAround(EAST, 0.5);
  const lights = [
    { position: eyes[0], range: 7.5, blockedByLevel: true },
    { direction: randomDirection(random, createVec3()) },
  ];
  const [boxes, visible] = [Float32Array.of(0.5, 1, 1, 2, 2, 2.5), new Uint32Array(1)];
  const frame = (i: number) => {
    view.update(eyes[i % 16], frustum);
    view.cullBoxes(boxes, visible);
    view.isBoxVisible(box);
    view.isLightVisible(lights[0]);
    view.isShadowVisible(lights[i % 2], box);
    isBoxVisible(pvs, eyes[i % 16], box);
  };
  expect(bytesPerCall(frame, { calls: 500, batches: 150 })).toBeLessThan(1);
});

test('mistaken arguments are named', () => {
  expect(() => isBoxVisible(Promise.resolve(pvs) as never, WEST, pvs.bounds)).toThrow(/await bakePvs/);
  expect(() => getChunk(pvs, pvs.chunkCount)).toThrow(/chunk is \d+/);
  expect(() => view.cullBoxes([0, 0, 0, 1, 1], new Uint32Array(1))).toThrow(/six numbers/);
  expect(() => view.update(WEST, [] as never)).toThrow(/not a frustum/);
});
