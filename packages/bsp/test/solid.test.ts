import { airOf, buildBsp, createHit, isSolid, raycast } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, flip, floor, merge, v } from './support/meshes';
import { Oracle } from './support/oracle';

const solidity = (mesh, points, options?) => {
  const bsp = buildBsp(mesh, options);
  return points.map((point) => isSolid(bsp, point));
};
const cube = box([-1, -1, -1], [1, 1, 1], 4);
const POINTS = [v(0, 0, 0), v(0.9, -0.9, 0.3), v(1.1, 0, 0), v(50, 9, 0)];

test('a block is solid, and a room is empty with solid round it', () => {
  expect(solidity(cube, POINTS)).toEqual([true, true, false, false]);
  expect(solidity(flip(cube), POINTS)).toEqual([false, false, true, true]);
  const furnished = merge(flip(box([-9, -9, -9], [9, 9, 9])), cube);
  expect(solidity(furnished, POINTS)).toEqual([true, true, false, true]);
});

test('holes, flipped faces and duplicates change nothing away from them', () => {
  const holed = { ...cube, indices: cube.indices.slice(0, -60) };
  const mixed = merge(
    { ...cube, indices: cube.indices.slice(24) },
    flip({ ...cube, indices: cube.indices.slice(0, 24) }),
  );
  for (const mesh of [holed, mixed, merge(cube, cube, cube)]) {
    expect(solidity(mesh, POINTS)).toEqual([true, true, false, false]);
    expect(solidity(flip(mesh), POINTS)).toEqual([false, false, true, true]);
  }
});

test.each([1, 1.2])('tiles %d wide on a grid of 1, with their hidden faces left in, are one solid', (size) => {
  const tiles = Array.from({ length: 108 }, (_, i) => {
    const [x, y, z] = [i % 6, Math.floor(i / 36), Math.floor(i / 6) % 6];
    return box([x, y, z], [x + size, y + size, z + size]);
  });
  const points = [v(2.5, 1.5, 2.5), v(3, 1.5, 2.5), v(3, 1, 3), v(3, 3.3, 3), v(-0.1, 1, 1)];
  expect(solidity(merge(...tiles), points)).toEqual([true, true, true, false, false]);
});

test('under a ground sheet, and in a house with no floor, is solid', () => {
  const house = box([0, 0, 0], [4, 3, 4]);
  const town = merge(floor(1000), { ...house, indices: house.indices.filter((_, i) => i < 6 || i >= 12) });
  const points = [v(9, -1, 9), v(2, 1.5, 2), v(9, 1, 9), v(2, 3.1, 2), v(0, 5000, 0)];
  expect(solidity(town, points)).toEqual([true, true, false, false, false]);
  expect(airOf(buildBsp(town))).toBe(-0.5);
});

test('a face at -0 repeats one at 0', () => {
  const { positions, indices } = floor(1000, 0, 8);
  const copy = { positions: positions.map((value) => (value === 0 ? -0 : value)), indices };
  expect(airOf(buildBsp(merge({ positions, indices }, copy)))).toBe(-0.5);
});

test('the air option overrides what the level suggests', () => {
  expect(solidity(flip(cube), POINTS, { air: 0 })).toEqual([false, false, false, false]);
});

function exactWinding({ triangles, real }: Oracle, point: Vector3) {
  let angle = 0;
  for (const index of real) {
    const [a, b, c] = ['a', 'b', 'c'].map((corner) => triangles[index][corner].clone().sub(point).normalize());
    angle += 2 * Math.atan2(a.dot(b.clone().cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return angle / (4 * Math.PI);
}

test.runIf(hasCorpus()).each([
  ['nav_test', 0],
  ['dungeon', -1],
  ['oa_dm2', -1],
  ['truck-town', -0.5],
] as const)('in %s air is %d, and the answers follow the exact winding number', async (name, air) => {
  const mesh = await loadLevel(name);
  const [bsp, oracle, random, hit] = [buildBsp(mesh), new Oracle(mesh), createRandom(name), createHit()];
  expect(airOf(bsp)).toBe(air);
  const answers = new Set();
  for (let i = 0; i < 40; i++) {
    const triangle = oracle.triangles[oracle.real[Math.floor(random() * oracle.real.length)]];
    const normal = triangle.getNormal(new Vector3()).multiplyScalar(i % 2 ? 0.05 : -0.05);
    const point = triangle.getMidpoint(new Vector3()).add(normal);
    const above = exactWinding(oracle, point) - air;
    if (Math.abs(above - 0.53) < 0.08 || raycast(bsp, point, normal, 1e-3, hit)) continue;
    expect(isSolid(bsp, point)).toBe(above > 0.5);
    answers.add(above > 0.5);
  }
  expect(answers.size).toBe(2);
});
