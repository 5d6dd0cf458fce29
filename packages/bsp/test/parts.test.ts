import * as api from '@engine/bsp';
import {
  buildBsp,
  clipDecal,
  createCharacter,
  createHit,
  createWorld,
  createWorldHit,
  loadWorld,
  moveCharacter,
  raycast,
} from '@engine/bsp';
import { createRandom, randomDirection, transformMesh } from '@engine/math';
import { Matrix4, Quaternion, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, floor, merge, sheet, v } from './support/meshes';
import { vec } from './support/oracle';

const hit = createWorldHit<number>();
const DOWN = v(0, -1, 0);
const yaw = (angle) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);

test('a world of scaled and mirrored parts answers every query as one BSP of the same triangles does', () => {
  const random = createRandom(1);
  const somewhere = (reach = 12) => randomDirection(random, new Vector3()).multiplyScalar(random() * reach);
  const rock = merge(box([-0.5, -0.3, 0], [0.5, 0.3, 1]));
  const bsp = buildBsp(rock, { layers: Array.from({ length: 12 }, (_, i) => i % 2) });
  const base = box([-2, -2, -2], [2, 2, 2]);
  const world = createWorld<number>(buildBsp(base));
  const placed = Array.from({ length: 150 }, (_, data) => {
    const rotation = new Quaternion(random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5).normalize();
    const [position, scale] = [
      somewhere(),
      somewhere(1)
        .addScalar(1.5)
        .multiply(new Vector3(random() < 0.5 ? -1 : 1, 1, 1)),
    ];
    const matrix = new Matrix4().compose(position, rotation, scale).elements;
    const part = world.addPart(data % 2 ? { bsp, matrix, data } : { bsp, position, rotation, scale, data });
    return { part, mesh: transformMesh(matrix, rock) };
  });
  for (const { part } of placed.splice(100)) expect(world.remove(part)).toBe(true);
  const layers = Array.from({ length: 1212 }, (_, i) => (i < 12 ? 0 : i % 2));
  const whole = buildBsp(merge(base, ...placed.map(({ mesh }) => mesh)), { layers });
  const expected = createHit();
  let hits = 0;
  const expectAlike = (ask) => {
    const isHit = ask(whole, expected);
    expect(ask(world, hit)).toBe(isHit);
    if (!isHit) return;
    hits++;
    expect(hit.distance).toBeCloseTo(expected.distance, 3);
    expect(hit.depth).toBeCloseTo(expected.depth, 3);
  };
  const indexOf = (triangle, part) => triangle + (part ? 12 + 12 * part.data : 0);
  for (const level of [world, loadWorld<number>(world.save()), api.flattenWorld(world)]) {
    for (let i = 0; i < 200; i++) {
      const [from, way, mask] = [somewhere(), somewhere(), i % 3 ? -1 : 2];
      expect(raycast(level, from, way, 9, hit, mask)).toBe(raycast(whole, from, way, 9, expected, mask));
      if (!api.raycastAny(level, from, way, 9, mask)) continue;
      expect(indexOf(hit.triangle, 'parts' in level && hit.part)).toBe(expected.triangle);
      expect([hit.backFace, hit.layer]).toEqual([expected.backFace, expected.layer]);
      expect(vec(hit.normal).distanceTo(expected.normal) + vec(hit.point).distanceTo(expected.point)).toBeLessThan(
        1e-3,
      );
    }
  }
  const capsule = { kind: 'capsule', radius: 0.3, height: 1.5, rotation: new Quaternion(0.6, 0, 0, 0.8) } as const;
  for (let i = 0; i < 200; i++) {
    const [from, to, mask] = [somewhere(), somewhere(), i % 3 ? -1 : 2];
    expectAlike((level, out) => api.sweepSphere(level, from, to, 0.2, out, mask));
    expectAlike((level, out) => api.sweepShape(level, from, to, capsule, out, mask));
    expectAlike((level, out) => api.overlapSphere(level, from, 0.7, out, mask));
    expectAlike((level, out) => api.closestPoint(level, from, i % 2 ? 1 : Infinity, out, mask));
    expect(api.isSegmentBlocked(world, from, to, mask)).toBe(api.isSegmentBlocked(whole, from, to, mask));
    expect(api.isSolid(world, from)).toBe(api.isSolid(whole, from));
    const [ours, theirs, owners] = [[], [], []];
    api.raycastAll(world, from, to, 99, ours, mask);
    api.raycastAll(whole, from, to, 99, theirs, mask);
    expect(ours.map(({ triangle, part }) => indexOf(triangle, part))).toEqual(theirs.map(({ triangle }) => triangle));
    const region = { min: from, max: from.clone().addScalar(2) };
    const count = api.trianglesInBox(world, region, ours, mask, owners);
    theirs.length = api.trianglesInBox(whole, region, theirs, mask);
    expect(
      ours
        .slice(0, count)
        .map((triangle, k) => indexOf(triangle, owners[k]))
        .sort(),
    ).toEqual(theirs.sort());
    const results = { distances: new Float64Array(1), owners };
    const batched = api.raycastBatch(world, { origins: from.toArray(), directions: to.toArray(), mask }, results);
    expect([batched, owners[0]]).toEqual(
      raycast(world, from, to, Infinity, hit, mask) ? [1, hit.part] : [0, undefined],
    );
  }
  expect(hits).toBeGreaterThan(400);
});

describe.each([0, 10_000])('a floor of a thousand turned and mirrored tiles, %d m out', (offset) => {
  const tile = buildBsp(box([-1, -0.2, -1], [1, 0, 1], 2));
  const world = createWorld();
  for (let i = 0; i < 1024; i++) {
    const position = v(offset + (i % 32), 0, offset + (i >> 5));
    world.addPart({
      bsp: tile,
      position,
      rotation: yaw(((i % 4) * Math.PI) / 2),
      scale: v(i % 3 ? 0.5 : -0.5, 1, 0.5),
    });
  }

  test('lets no ray through a seam, and a character crosses it at full speed', () => {
    const random = createRandom(2);
    for (let i = 0; i < 3000; i++) {
      const target = new Vector3(offset + 0.5 + (i % 30), 0, offset + 0.5 + (i % 2 ? i % 29 : random() * 29));
      const from = target.clone().add(i % 5 ? v(random() - 0.5, 1, random() - 0.5) : v(0, 1, 0));
      expect(raycast(world, from, target.sub(from), 9, hit) && Math.abs(hit.point.y)).toBeLessThan(1e-9);
    }
    const character = createCharacter({ position: v(offset, 0, offset) });
    for (let frame = 0; frame < 200; frame++) {
      moveCharacter(world, character, v(0.1, -0.01, 0.07));
      expect(character).toMatchObject({ grounded: true, hitWall: false });
    }
    expect(vec(character.position).distanceTo(v(offset + 20, 0.003, offset + 14))).toBeLessThan(1e-6);
  });

  test('has places to stand', () => {
    expect(api.findStandingPlaces(world, { from: v(offset + 5, 1, offset + 5), maxPlaces: 50 })).toHaveLength(50);
  });

  test('takes a decal across its seams, whole and with its UVs', () => {
    const position = v(offset + 4.4, 0, offset + 7.6);
    const { positions, normals, uvs, indices } = clipDecal(world, {
      position,
      normal: v(0, 2, 0),
      width: 3,
      height: 2,
      angle: 0.5,
    });
    const corner = (i) => new Vector3().fromArray(positions, i * 3).sub(position);
    let area = 0;
    for (let i = 0; i < indices.length; i += 3) {
      const triangle = new Triangle(corner(indices[i]), corner(indices[i + 1]), corner(indices[i + 2]));
      area += triangle.getArea() * triangle.getNormal(new Vector3()).y;
    }
    expect(area).toBeCloseTo(6, offset ? 1 : 4);
    for (let i = 0; i * 3 < positions.length; i++) {
      const flat = corner(i).applyQuaternion(yaw(-0.5));
      expect([uvs[2 * i], uvs[2 * i + 1], normals[3 * i + 1], flat.y]).toEqual(
        [0.5 + flat.x / 3, 0.5 - flat.z / 2, 1, 0.002].map((value) => expect.closeTo(value, offset ? 2 : 5)),
      );
    }
  });
});

test('a decal goes round a corner, leaves the far side of a wall alone, and refuses nonsense', () => {
  const bsp = buildBsp(merge(floor(), box([0, 0, -9], [0.1, 3, 9])));
  const options = { position: v(0, 0, 0), normal: v(-1, 1, 0), width: 1 };
  const { normals } = clipDecal(bsp, options);
  const facings = new Set(
    Array.from({ length: normals.length / 3 }, (_, i) => normals.subarray(3 * i, 3 * i + 3).join()),
  );
  expect([...facings].sort()).toEqual(['-1,0,0', '0,1,0']);
  const behind = { position: v(0, 0, 0), normal: DOWN, width: 1 };
  expect(
    [false, true].map((backFaces) => clipDecal(buildBsp(floor()), { ...behind, backFaces }).indices.length > 0),
  ).toEqual([false, true]);
  expect(codeOf(() => clipDecal(bsp, { ...options, width: -1 }))).toBe('BAD_OPTION');
  expect(codeOf(() => clipDecal(bsp, { ...options, normal: v(0, 0, 0) }))).toBe('BAD_DIRECTION');
});

test('a tile that is taken away during play lets a character and a body fall, and a bad part is refused', () => {
  const world = createWorld(undefined, { gravity: v(0, -9.8, 0) });
  const bsp = buildBsp(sheet([-2, 0, -2], [0, 0, 4], [4, 0, 0]));
  const part = world.addPart({ bsp, layer: 3 });
  const [character, met] = [createCharacter(), new Set()];
  const body = world.add({ shape: { kind: 'sphere', radius: 0.2 }, position: v(1, 0.2, 0) });
  world.onCollision((collision) => met.add(collision.part));
  const play = () => [
    world.step(0.1),
    world.moveCharacter(character, DOWN),
    character.grounded,
    body.position.y > 0.19,
  ];
  expect(play()).toEqual([undefined, undefined, true, true]);
  expect([met.has(part), raycast(world, v(-1, 1, 0), DOWN, 9, hit) && hit.layer]).toEqual([true, 3]);
  expect(codeOf(() => world.place(part as never, DOWN))).toBe('BAD_OPTION');
  world.remove(part);
  expect(play().slice(2)).toEqual([false, false]);
  for (const bad of [{ scale: 0 }, { scale: NaN }, { matrix: [1, 2, 3] }, { layer: 40 }, { bsp: undefined }]) {
    expect(codeOf(() => world.addPart({ bsp, ...bad }))).toBe('BAD_OPTION');
  }
});
