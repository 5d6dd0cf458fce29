import { buildBsp, createCharacter, findSpawns, findStandingPlaces, moveCharacter } from '@engine/bsp';
import { hasCorpus, LEVEL_NAMES, loadLevel } from '@engine/test-kit/corpus';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, flip, floor, merge, ramp, sheet, stairs, v } from './support/meshes';

const find = (mesh, options = {}) => findStandingPlaces(buildBsp(mesh), options);
const range = (places, axis) => [Math.min, Math.max].map((pick) => pick(...places.map((place) => place[axis])));
const storeys = (places) => [...new Set(places.map(({ y }) => Math.round(y) + 0))];

test('fills a room that was modelled from inside, and not its roof', () => {
  const places = find(flip(box([-5.5, 0, -5.5], [5.5, 3, 5.5])), { spacing: 1 });
  expect(storeys(places)).toEqual([0]);
  expect(new Set(places.map(({ x, z }) => `${Math.round(x)} ${Math.round(z)}`)).size).toBe(11 * 11);
  expect(places.length).toBe(11 * 11);
});

test('of given points, those in the open are put on the floor clear of walls, and those in a block or in the air are dropped', () => {
  const yard = merge(box([-9, -1, -9], [9, 0, 9]), box([2, -0.5, -3], [8, 5, 3]));
  const among = [v(-4, 0.2, 0), v(5, 0, 0), v(1.9, 0, 0), v(-4, 3, 0), v(5, 4.9, 0)];
  expect(find(yard, { among }).map(({ x, y }) => [Math.round(10 * x) / 10, Math.round(100 * y)])).toEqual([
    [-4, 0],
    [1.7, 0],
    [5, 500],
  ]);
});

test('spawns lie in opposite corners of a hall, apart and facing inward, in any unit', () => {
  for (const unit of [1, 100]) {
    const hall = buildBsp(flip(box([-12 * unit, 0, -12 * unit], [12 * unit, 4 * unit, 12 * unit])));
    const teams = findSpawns(hall, { perTeam: 3, radius: 0.3 * unit, height: 1.8 * unit });
    expect(teams.map((team) => team.length)).toEqual([3, 3]);
    const apart = ({ position: a }, { position: b }) => Math.hypot(a.x - b.x, a.z - b.z) / unit;
    expect(apart(teams[0][0], teams[1][0])).toBeGreaterThan(26);
    for (const team of teams) {
      for (const [i, { position, yaw }] of team.entries()) {
        expect(apart(team[i], team[(i + 1) % 3])).toSatisfy((metres) => metres > 1.4 && metres < 4);
        expect(position.x * Math.sin(yaw) + position.z * Math.cos(yaw)).toBeGreaterThan(5 * unit);
      }
    }
  }
});

test('spawns keep within range, repeat in a closet, and are missing where nobody can stand', () => {
  const field = findSpawns(buildBsp(box([-20, -1, -20], [20, 0, 20])), { teams: 4, range: 8 });
  expect(field.map(([{ position }]) => Math.abs(Math.hypot(position.x, position.z) - 8) < 1.5)).toEqual(
    Array(4).fill(true),
  );
  const [closet] = findSpawns(buildBsp(flip(box([-0.5, 0, -0.5], [0.5, 3, 0.5]))), { teams: 1, perTeam: 2 });
  expect(closet[1]).toEqual(closet[0]);
  const crawlway = buildBsp(flip(box([0, 0, 0], [9, 1, 9])));
  expect(findSpawns(crawlway)).toEqual([]);
  expect(codeOf(() => findSpawns(crawlway, { teams: 0 }))).toBe('BAD_OPTION');
});

test('takes the larger of two islands, however few places are wanted, unless told where to start', () => {
  const islands = merge(box([0, 0, 0], [4, 1, 4], 6), box([8, 0, 0], [16, 3, 8]));
  expect(storeys(find(islands))).toEqual([3]);
  expect(find(islands, { maxPlaces: 2 })).toEqual(find(islands).slice(0, 2));
  expect(storeys(find(islands, { from: v(2, 9, 2) }))).toEqual([1]);
});

test.each([1, 40])('keeps to the town on a huge sheet of %i cells a side, above it and out of the houses', (cells) => {
  const places = find(merge(floor(5000, 0, cells), box([900, -9, 0], [910, 4, 10]), box([890, -9, -9], [920, -6, 20])));
  expect(storeys(places)).toEqual([0]);
  expect(places.length).toBeGreaterThan(2000);
  expect(places.filter(({ x, z }) => Math.max(Math.abs(x - 905), Math.abs(z - 5)) > 35)).toEqual([]);
  expect(places.filter(({ x, z }) => Math.max(Math.abs(x - 905), Math.abs(z - 5)) < 5.2)).toEqual([]);
});

test('climbs stairs and gentle slopes, and leaves out a drop with no way back', () => {
  const top = (mesh) => range(find(merge(floor(), mesh), { from: v(-2, 0, 0) }), 'y')[1];
  expect(top(stairs(0.2, 0.3, 10))).toBeCloseTo(2, 1);
  expect(top(ramp(30))).toBeGreaterThan(5.4);
  expect(top(ramp(60))).toBeLessThan(0.1);
  const ledge = merge(floor(9), box([-2, 0, -2], [2, 1, 2]));
  expect(storeys(find(ledge, { from: v(0, 1, 0), snapDistance: 2 }))).toEqual([1]);
});

test.each([0, 0.15, 0.3, 0.45, 0.6, 0.75])('passes a door at z = %f only if the character fits it', (z) => {
  const wall = [box([0, 0, -9], [0.3, 4, z]), box([0, 0, z + 1], [0.3, 4, 9]), box([0, 2, -9], [0.3, 4, 9])];
  const passes = (size) => range(find(merge(floor(4), ...wall), { from: v(-2, 0, 0), ...size }), 'x')[1] > 2;
  expect([{}, { radius: 0.55 }, { height: 2.4 }].map(passes)).toEqual([true, false, false]);
});

/** Whether the places spread from one platform to another, 4 m east, over what lies between. */
function crosses(between, options = {}) {
  const platforms = [box([-4, -1, -4], [0, 0, 4]), box([4, -1, -4], [13, 0, 4])];
  return range(find(merge(...platforms, ...between), { from: v(-2, 0, 0), ...options }), 'x')[1] > 5;
}

test.each([0.9, 2, 6])('at a spacing of %f, crosses a grating, a slanted beam and a winding passage', (spacing) => {
  const bars = Array.from({ length: 14 }, (_, i) => box([i * 0.3 + 0.1, -0.1, -4], [i * 0.3 + 0.15, 0, 4]));
  const beam = sheet([0, 0, -3], [0, 0, 0.2], [4, 0, 5.3]);
  const baffles = [box([0.5, 0, -9], [0.6, 3, 1]), box([1.35, 0, -1], [1.45, 3, 9]), box([2.2, 0, -9], [2.3, 3, 1])];
  expect([bars, [beam], [floor(4), ...baffles]].map((way) => crosses(way, { spacing }))).toEqual([true, true, true]);
});

test.each([0.9, 2, 6])('at a spacing of %f, does not float over a gap', (spacing) => {
  expect(crosses([box([0, -1, -4], [1, 0, 4]), box([1.8, -1, -4], [4, 0, 4])], { spacing })).toBe(false);
});

test('keeps within a box, and takes the largest area of those in it', () => {
  const storeyed = merge(box([-9, -1, -9], [9, 0, 9]), box([-3, 3, -3], [3, 4, 3]));
  const within = { min: v(-1.2, 2, -9), max: v(9, 9, 9) };
  for (const from of [undefined, v(0, 9, 0)]) {
    const places = find(storeyed, { within, from, spacing: 1 });
    expect(storeys(places)).toEqual([4]);
    expect(range(places, 'x').map(Math.round)).toEqual([-1, 3]);
  }
  expect(find(storeyed, { within, from: v(0, 1, 0) })).toEqual([]);
  expect(find(storeyed, { within: { min: v(20, 0, 0), max: v(30, 9, 9) } })).toEqual([]);
});

test('stops at its limit, finds nothing where nothing is, and refuses nonsense', () => {
  expect(find(floor(5000), { from: v(0, 0, 0), maxPlaces: 50 }).length).toBe(50);
  expect(find({ positions: [] })).toEqual([]);
  expect(find(floor(), { from: v(0, -5, 0) })).toEqual([]);
  for (const options of [{ spacing: 0 }, { maxPlaces: Infinity }, { radius: NaN }, { within: { min: v(0, NaN, 0) } }]) {
    expect(codeOf(() => find(floor(), options))).toBe('BAD_OPTION');
  }
  expect(codeOf(() => find(floor(), { from: v(NaN, 0, 0) }))).toBe('BAD_VECTOR');
});

describe.runIf(hasCorpus())('in the corpus', () => {
  test('a character that can climb the half-metre stairs of oa_dm2 gets past its broken floor, to every storey', async () => {
    const places = findStandingPlaces(buildBsp(await loadLevel('oa_dm2')), { stepHeight: 0.6, from: v(70, 1, 4) });
    expect(range(places, 'y')).toEqual([expect.closeTo(-5, 1), expect.closeTo(5.5, 1)]);
  });

  test.each(LEVEL_NAMES)('%s has room and ground at its places, and a way back', { timeout: 120_000 }, async (name) => {
    const mesh = await loadLevel(name);
    const bsp = buildBsp(mesh);
    const places = findStandingPlaces(bsp);
    expect(places.length).toBeGreaterThan(200);
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(mesh.positions, 3));
    const peer = new MeshBVH(geometry.setIndex([...mesh.indices]));
    const walker = createCharacter();
    for (let i = 1; i < places.length; i += Math.ceil(places.length / 100)) {
      const { x, y, z } = places[i];
      for (const up of [0.3, 0.9, 1.5]) {
        expect(peer.closestPointToPoint(new Vector3(x, y + up, z)).distance).toBeGreaterThan(0.299);
      }
      // Some places lie exactly on the edge of a bar, where rounding decides whether one ray meets it.
      const [ground] = [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]
        .map(([u, w]) => new Ray(new Vector3(x + u * 1e-6, y + 0.3, z + w * 1e-6), new Vector3(0, -1, 0)))
        .flatMap((ray) => peer.raycastFirst(ray, DoubleSide) ?? [])
        .sort((a, b) => a.distance - b.distance);
      expect(ground.distance).toBeLessThan(0.85);
      expect(Math.abs(ground.face.normal.y)).toBeGreaterThan(0.7);
      const walksTo = (to) => {
        if (Math.hypot(to.x - x, to.z - z) > 2) return false;
        Object.assign(walker.position, places[i]);
        moveCharacter(bsp, walker, v(to.x - x, 0, to.z - z));
        return new Vector3().copy(walker.position).distanceTo(to) < 0.2;
      };
      expect(places.slice(0, i).some(walksTo)).toBe(true);
    }
  });
});
