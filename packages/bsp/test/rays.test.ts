import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import {
  buildBsp,
  createHit,
  isSegmentBlocked,
  measureBsp,
  raycast,
  raycastAll,
  raycastAny,
  raycastBatch,
  readTriangle,
} from '@engine/bsp';
import { createRandom, randomDirection } from '@engine/math';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, dirtySoup, floor, merge, sheet, v } from './support/meshes';
import { Oracle } from './support/oracle';

const hit = createHit();
const DOWN = v(0, -1, 0);
const soup = dirtySoup(createRandom(3), 300);

/** Rays from lattice points, often along it, so that many meet edges and several triangles at once. */
function latticeRays(count, seed) {
  const random = createRandom(seed);
  const whole = (size) => Math.floor(random() * (2 * size + 1)) - size;
  return Array.from({ length: count }, () => [
    v(whole(8) / 2, whole(8) / 2, whole(8) / 2),
    v(whole(1), whole(2), whole(1) || 0.5),
  ]);
}

const cast = (bsp, rays) => rays.map(([from, way]) => raycast(bsp, from, way, Infinity, hit) && JSON.stringify(hit));

test('a hit has its distance, point, normal, triangle and side, whatever the length of the direction', () => {
  const bsp = buildBsp(floor(1));
  expect(raycast(bsp, v(0.5, 2, -0.25), v(0, -7, 0), 2, hit)).toBe(true);
  expect(hit).toEqual({
    distance: 2,
    point: v(0.5, 0, -0.25),
    normal: v(0, 1, 0),
    triangle: 1,
    layer: 0,
    backFace: false,
    depth: 0,
  });
  expect(raycast(bsp, v(-0.5, -3, 0.25), v(0, 1e-3, 0), Infinity, hit)).toBe(true);
  expect(hit).toMatchObject({ distance: 3, normal: v(0, -1, 0), triangle: 0, backFace: true });
  expect(raycast(bsp, v(0, 2, 0), DOWN, 1.999, hit)).toBe(false);
  expect(hit.distance).toBe(3);
  const corners = [v(0, 0, 0), v(0, 0, 0), v(0, 0, 0)] as const;
  readTriangle(bsp, 0, ...corners);
  expect(corners).toEqual([v(-1, 0, -1), v(-1, 0, 1), v(1, 0, 1)]);
});

test.each([0, 10_000])('no ray slips out of a box with T-junctions, %d m from the origin', (offset) => {
  const [min, max] = [offset - 3, offset + 3];
  const coarse = box([min, min, min], [max, max, max], 3);
  const fine = box([min, min, min], [max, max, max], 4);
  // Three sides of each.
  const mesh = merge(
    { ...coarse, indices: coarse.indices.slice(0, 162) },
    { ...fine, indices: fine.indices.slice(288) },
  );
  const bsp = buildBsp(mesh);
  const { triangles } = new Oracle(mesh);
  const random = createRandom(offset);
  let leaks = 0;
  for (let i = 0; i < 30_000; i++) {
    const { a, b, c } = triangles[i % triangles.length];
    const target = a.clone().lerp(random() < 0.5 ? b : c, random() < 0.2 ? 0 : random());
    const from = randomDirection(random, new Vector3()).addScalar(offset);
    if (!raycast(bsp, from, target.clone().sub(from), Infinity, hit) || target.distanceTo(hit.point) > 1e-9) leaks++;
  }
  expect(leaks).toBe(0);
});

test.each([
  ['a soup', soup],
  ['a soup on a vast sheet', merge(soup, floor(1e8, -3))],
])('%s gives the same bits for its first rays, which JavaScript traces, as for later ones', (_, mesh) => {
  const bsp = buildBsp(mesh);
  const rays = latticeRays(3000, 1);
  const fresh = structuredClone(bsp);
  const early = Array.from({ length: 100 }, (_, i) =>
    cast(structuredClone(fresh), rays.slice(i * 30, i * 30 + 30)),
  ).flat();
  expect(cast(bsp, rays)).toEqual(early);
  expect(early.filter(Boolean).length).toBeGreaterThan(1000);
  // The kernel has a copy of it now.
  expect(measureBsp(bsp).bytes).toBeGreaterThan(measureBsp(fresh).bytes);
});

test('any number of BSPs use the kernel at once, and none is changed by it', () => {
  const rays = latticeRays(100, 2);
  const expected = cast(buildBsp(soup), rays);
  const many = Array.from({ length: 150 }, () => buildBsp(soup));
  const [arrays, idle] = [{ ...many[0].data }, measureBsp(many[0]).bytes];
  for (const bsp of [...many, ...many]) expect(cast(bsp, rays)).toEqual(expected);
  expect(Math.min(...many.map((bsp) => measureBsp(bsp).bytes))).toBeGreaterThan(idle);
  for (const name in arrays) expect(many[0].data[name]).toBe(arrays[name]);
});

test('a BSP that is in use crosses to a worker as it is', async () => {
  const bsp = buildBsp(soup);
  const rays = latticeRays(500, 3);
  const expected = cast(bsp, rays);
  const worker = new Worker(
    `const { parentPort, workerData: { bsp, rays, entry } } = require('node:worker_threads');
    const { createHit, raycast } = require(entry);
    const hit = createHit();
    parentPort.postMessage(rays.map(([from, way]) => raycast(bsp, from, way, Infinity, hit) && JSON.stringify(hit)));`,
    { eval: true, workerData: { bsp, rays, entry: fileURLToPath(new URL('../dist/index.cjs', import.meta.url)) } },
  );
  expect(await new Promise((resolve, reject) => worker.on('message', resolve).on('error', reject))).toEqual(expected);
});

test('raycastAll lists every crossing once, nearest first', () => {
  const bsp = buildBsp(soup);
  const oracle = new Oracle(soup);
  const random = createRandom(4);
  const hits = [];
  let total = 0;
  for (let i = 0; i < 500; i++) {
    const [from, to] = [0, 1].map(() => randomDirection(random, new Vector3()).multiplyScalar(5));
    const expected = oracle.crossings(from, to);
    const count = raycastAll(bsp, from, to.clone().sub(from), from.distanceTo(to), hits);
    const found = hits.slice(0, count);
    expect(found.map(({ triangle }) => triangle).sort()).toEqual(expected.map(({ triangle }) => triangle).sort());
    found.forEach(({ distance }, k) => expect(distance).toBeCloseTo(expected[k].distance, 7));
    expect(isSegmentBlocked(bsp, from, to)).toBe(expected.length > 0);
    total += count;
  }
  expect(total).toBeGreaterThan(500);
});

test('a batch gives what single rays give', () => {
  const bsp = buildBsp(soup);
  const rays = latticeRays(2500, 5);
  const [origins, directions] = [0, 1].map((part) => rays.flatMap((ray) => Object.values(ray[part])));
  const results = { distances: new Float64Array(2500), triangles: new Int32Array(2500) };
  for (const isShared of [false, true]) {
    const count = raycastBatch(
      bsp,
      { origins: isShared ? origins.slice(0, 3) : origins, directions, maxDistance: 3 },
      results,
    );
    const singles = rays.map(([from, way]) =>
      raycast(bsp, isShared ? rays[0][0] : from, way, 3, hit) ? [hit.distance, hit.triangle] : [Infinity, -1],
    );
    expect(rays.map((_, i) => [results.distances[i], results.triangles[i]])).toEqual(singles);
    expect(count).toBe(singles.filter(([, triangle]) => triangle >= 0).length);
  }
  directions.fill(0, 6000, 6003);
  expect(codeOf(() => raycastBatch(bsp, { origins, directions }, results))).toBe('BAD_DIRECTION');
});

test('a mask chooses the layers that a ray meets', () => {
  const sheets = Array.from({ length: 32 }, (_, layer) => floor(1, -layer, 2));
  const bsp = buildBsp(merge(...sheets), { layers: sheets.flatMap((_, layer) => Array(8).fill(layer)) });
  const from = v(0.3, 1, 0.1);
  for (let i = 0; i < 320; i++) {
    expect(raycast(bsp, from, DOWN, 99, hit, -1 << (i % 32))).toBe(true);
    expect(hit).toMatchObject({ layer: i % 32, distance: expect.closeTo(1 + (i % 32), 12) });
  }
  expect(raycastAny(bsp, from, DOWN, 99, 0)).toBe(false);
  expect(raycastAll(bsp, from, DOWN, 99, [], 0b1011)).toBe(3);
});

test('a heap of triangles in one place, and long slanted ones, build in bounded memory and are all found', () => {
  const heap = merge(...Array.from({ length: 200 }, () => floor(1)), box([5, 0, 0], [6, 1, 1]));
  const planks = merge(...Array.from({ length: 2000 }, (_, i) => sheet([i / 100, 0, 0], [50, 50, 50], [0.004, 0, 0])));
  const [heaped, slanted] = [buildBsp(heap), buildBsp(planks)];
  expect(measureBsp(slanted).bytes / slanted.triangleCount).toBeLessThan(100);
  for (let i = 0; i < 400; i++) {
    expect(raycast(heaped, v(0.5, 1, 0), DOWN, 9, hit) && hit.triangle).toBe(1);
    expect(raycast(slanted, v(20.002 + i / 100, 30, 20), DOWN, 99, hit) && hit.triangle >> 1).toBe(i);
  }
});

test('a ray that skims the plane of a triangle, beside it, does not hit it', () => {
  const mesh = { positions: [0, 0, 0, 1, 1, 0, 2, 0, 0], indices: [0, 1, 2] };
  const [bsp, oracle, random] = [buildBsp(mesh), new Oracle(mesh), createRandom(14)];
  let hits = 0;
  for (let i = 0; i < 20_000; i++) {
    const direction = new Vector3(1, random() - 0.5, 10 ** (-6 - random() * 9));
    const from = new Vector3(random() * 2, random() * 1.4 - 0.2, 0).addScaledVector(direction, -50);
    if (!raycast(bsp, from, direction, 99, hit)) continue;
    hits++;
    expect(oracle.distanceToPoint(0, new Vector3().copy(hit.point))).toBeLessThan(1e-8);
  }
  expect(hits).toBeGreaterThan(2000);
});
