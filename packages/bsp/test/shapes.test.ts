import {
  buildBsp,
  closestPoint,
  createHit,
  createHullShape,
  overlapShape,
  overlapSphere,
  sweepShape,
  sweepSphere,
  trianglesInBox,
  trianglesInShape,
  type ConvexShape,
  type Shape,
} from '@engine/bsp';
import { createBox, createRandom, randomDirection } from '@engine/math';
import { Box3, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, dirtySoup, floor, merge, v } from './support/meshes';
import { Oracle, segmentToTriangle, vec } from './support/oracle';

const hit = createHit();
const soup = dirtySoup(createRandom(5), 150);
const bsp = buildBsp(soup);
const oracle = new Oracle(soup);
const random = createRandom(6);
const somewhere = () => randomDirection(random, new Vector3()).multiplyScalar(random() * 6);
const anyRotation = () => new Quaternion(random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5).normalize();
const sorted = (list) => [...list].sort((a, b) => a - b);
const cornersOf = ({ x, y, z }) => box([-x, -y, -z], [x, y, z]).positions;

const cylinder: ConvexShape = {
  kind: 'convex',
  support({ x, y, z }, out) {
    const scale = 0.5 / (Math.hypot(x, z) || 1);
    Object.assign(out, { x: x * scale, y: y < 0 ? -0.5 : 0.5, z: z * scale });
  },
};

/** The triangles that a box, grown by `grow`, overlaps: by three.js's separating-axis test. */
function overlappedByBox(centre, { halfExtents, rotation }, grow) {
  const half = vec(halfExtents).addScalar(grow);
  const local = new Box3(half.clone().negate(), half);
  const back = rotation.clone().invert();
  return oracle.near(centre, centre, half.length()).filter((index) => {
    const triangle = oracle.triangles[index].clone();
    for (const corner of [triangle.a, triangle.b, triangle.c]) corner.sub(centre).applyQuaternion(back);
    return local.intersectsTriangle(triangle);
  });
}

const anyBox = () => ({
  kind: 'box' as const,
  halfExtents: v(0.05 + random() / 2, 0.05 + random() / 2, 0.25),
  rotation: random() < 0.3 ? new Quaternion() : anyRotation(),
});

test('a sphere meets a face, an edge and a corner where the formulas say', () => {
  const cube = buildBsp(box([0, 0, 0], [1, 1, 1]));
  const drop = (x, z) => sweepSphere(cube, v(x, 3, z), v(x, -3, z), 0.5, hit) && hit.distance;
  expect(drop(0.5, 0.25)).toBeCloseTo(1.5, 12);
  expect(drop(1.3, 0.5)).toBeCloseTo(1.6, 9);
  expect(vec(hit.normal).distanceTo(v(0.6, 0.8, 0))).toBeLessThan(1e-9);
  expect(vec(hit.point).distanceTo(v(1, 1, 0.5))).toBeLessThan(1e-9);
  expect(drop(1.3, 1.3)).toBeCloseTo(2 - Math.sqrt(0.07), 9);
  expect(drop(1.5, 0.5)).toBe(false);
});

test.each<[string, Shape]>([
  ['sphere', { kind: 'sphere', radius: 0.5 }],
  ['capsule', { kind: 'capsule', radius: 0.2, height: 1 }],
  ['box', { kind: 'box', halfExtents: v(0.3, 0.5, 0.4) }],
  ['hull', createHullShape(cornersOf(v(0.3, 0.5, 0.4)))],
  ['cylinder', cylinder],
])('a %s that rests on tiles slides over them and leaves them, and one sunk in them is told how deep', (_, shape) => {
  const tiles = buildBsp(merge(...Array.from({ length: 8 }, (_, i) => box([i - 2, -1, -2], [i - 1, 0, 2], 3))));
  expect(overlapShape(tiles, v(0, 0.5, 0), shape)).toBe(false);
  expect(sweepShape(tiles, v(0, 0.5, 0), v(5, 0.5, 0.7), shape, hit)).toBe(false);
  expect(sweepShape(tiles, v(0, 0.5, 0), v(0, 2, 0), shape, hit)).toBe(false);
  expect(sweepShape(tiles, v(0.1, 3, 0.2), v(0.1, -9, 0.2), shape, hit)).toBe(true);
  expect(hit.distance).toBeCloseTo(2.5, 4);
  expect(hit.normal.y).toBeCloseTo(1, 6);
  expect(hit.point.y).toBeCloseTo(0, 9);
  expect(sweepShape(buildBsp(floor()), v(3, 0.4, 0), v(3, 2, 0), shape, hit)).toBe(true);
  expect(hit).toMatchObject({ distance: 0, normal: { y: 1 } });
  expect(hit.depth).toBeCloseTo(0.1, 4);
});

test('a swept box stops where it first overlaps, and so does the hull of its corners', () => {
  let hits = 0;
  for (let i = 0; i < 600; i++) {
    const [shape, from, to] = [anyBox(), somewhere(), somewhere()];
    if (overlappedByBox(from, shape, 1e-4).length > 0) continue;
    const isHit = sweepShape(bsp, from, to, shape, hit);
    const { distance, triangle } = hit;
    const end = isHit ? from.clone().lerp(to, distance / from.distanceTo(to)) : to;
    for (let k = 1; k <= 20; k++) expect(overlappedByBox(from.clone().lerp(end, k / 20), shape, -1e-5)).toEqual([]);
    const hull = { ...createHullShape(cornersOf(shape.halfExtents)), rotation: shape.rotation };
    expect(sweepShape(bsp, from, to, hull, hit)).toBe(isHit);
    if (!isHit) continue;
    expect(overlappedByBox(end, shape, 1e-6)).toContain(triangle);
    expect(hit.distance).toBeCloseTo(distance, 2);
    expect(oracle.distanceToPoint(hit.triangle, vec(hit.point))).toBeLessThan(1e-7);
    hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('a ball given by its support function sweeps like a sphere', () => {
  const ball: ConvexShape = {
    kind: 'convex',
    support: (way, out) => void Object.assign(out, vec(way).multiplyScalar(0.3)),
  };
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const [from, to] = [somewhere(), somewhere()];
    const expected = sweepSphere(bsp, from, to, 0.3, hit) ? hit.distance : -1;
    expect(sweepShape(bsp, from, to, ball, hit) ? hit.distance : -1).toBeCloseTo(expected, 2);
    if (expected > 0) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('overlaps list the triangles that brute force finds, and their depth clears the deepest', () => {
  const list = [];
  let total = 0;
  for (let i = 0; i < 400; i++) {
    const [centre, shape] = [somewhere(), anyBox()];
    const expected = overlappedByBox(centre, shape, 0);
    const count = trianglesInShape(bsp, centre, shape, list);
    expect(sorted(list.slice(0, count))).toEqual(expected);
    expect(overlapShape(bsp, centre, shape, hit)).toBe(count > 0);
    if (count > 0) {
      const pushed = (share) =>
        overlappedByBox(centre.clone().addScaledVector(hit.normal, hit.depth * share), shape, -1e-5);
      expect(pushed(1)).not.toContain(hit.triangle);
      if (hit.depth > 1e-3) expect(pushed(0.9)).toContain(hit.triangle);
    }
    const half = new Vector3(0, 0.4, 0).applyQuaternion(shape.rotation);
    const ends = [centre.clone().sub(half), centre.clone().add(half)] as const;
    const inCapsule = oracle
      .near(centre, centre, 1)
      .filter((index) => segmentToTriangle(...ends, oracle.triangles[index]) < 0.3);
    const found = trianglesInShape(
      bsp,
      centre,
      { kind: 'capsule', radius: 0.3, height: 1.4, rotation: shape.rotation },
      list,
    );
    expect(sorted(list.slice(0, found))).toEqual(inCapsule);
    total += count;
  }
  expect(total).toBeGreaterThan(150);
});

test('trianglesInBox counts a triangle that only touches it, and each once', () => {
  const list = [];
  expect(trianglesInBox(buildBsp(floor(1, 0, 2)), { min: v(0.2, 0, 0.2), max: v(0.8, 1, 0.8) }, list)).toBe(2);
  expect(sorted(list)).toEqual([6, 7]);
  expect(trianglesInBox(bsp, createBox(), list)).toBe(0);
  trianglesInBox(bsp, bsp.bounds, list);
  expect(sorted(list)).toEqual(oracle.real);
});

test('the closest point is the one that brute force finds', () => {
  for (let i = 0; i < 200; i++) {
    const point = somewhere().multiplyScalar(i % 10 ? 1 : 20);
    const least = Math.min(...oracle.real.map((index) => oracle.distanceToPoint(index, point)));
    expect(closestPoint(bsp, point, Infinity, hit)).toBe(true);
    expect(hit.distance).toBeCloseTo(least, 9);
    expect(vec(hit.point).addScaledVector(hit.normal, least).distanceTo(point)).toBeLessThan(1e-8);
    expect(closestPoint(bsp, point, least * 0.999, hit)).toBe(false);
    expect(overlapSphere(bsp, point, least + 1e-4)).toBe(true);
    expect(overlapSphere(bsp, point, least)).toBe(false);
  }
});

test('shapes meet only the layers in their mask', () => {
  const layered = buildBsp(merge(floor(9, 0), floor(9, -1)), { layers: [2, 2, 5, 5] });
  expect(sweepSphere(layered, v(1, 2, 0), v(1, -2, 0), 0.5, hit, 1 << 5) && hit).toMatchObject({
    layer: 5,
    distance: 2.5,
  });
  expect(closestPoint(layered, v(1, 2, 0), 9, hit, 1 << 5) && hit).toMatchObject({ layer: 5, distance: 3 });
  expect([1 << 2, 1 << 5].map((mask) => overlapSphere(layered, v(1, 0, 0), 0.5, hit, mask))).toEqual([true, false]);
});
