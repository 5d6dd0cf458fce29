import * as api from '@engine/bsp';
import { createRandom } from '@engine/math';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, dirtySoup, flip, floor, merge, v } from './support/meshes';

const { buildBsp, createCharacter, raycast, sweepShape, validateMesh } = api;
const bsp = buildBsp(floor());
const hit = api.createHit();
const [HERE, DOWN, NOWHERE] = [v(0, 1, 0), v(0, -1, 0), v(0, NaN, 0)];
const sweep = (shape) => sweepShape(bsp, HERE, DOWN, shape, hit);

test.each<[string, () => unknown]>([
  ['BAD_MESH', () => buildBsp({ positions: [0, 0, 0, 1, NaN, 0, 0, 0, 1] })],
  ['BAD_MESH', () => buildBsp({ positions: [0, 0, 0], indices: [0, 0, 1] })],
  ['BAD_MESH', () => buildBsp(undefined)],
  ['MESH_TOO_LARGE', () => buildBsp({ positions: [0, 0, 0, 1e39, 0, 0, 0, 0, 1] })],
  ['MESH_TOO_LARGE', () => buildBsp({ positions: [0, 0, 0], indices: { length: 3 * api.MAX_TRIANGLES + 3 } })],
  ['BAD_OPTION', () => buildBsp(floor(), { layers: [0] })],
  ['BAD_OPTION', () => buildBsp(floor(), { layers: [0, 32] })],
  ['BAD_OPTION', () => buildBsp(floor(), { air: NaN })],
  ['BAD_DIRECTION', () => raycast(bsp, HERE, v(0, 0, 0), 1, hit)],
  ['BAD_DIRECTION', () => api.raycastAll(bsp, HERE, NOWHERE, 1, [])],
  ['BAD_VECTOR', () => raycast(bsp, NOWHERE, DOWN, 1, hit)],
  ['BAD_VECTOR', () => raycast(bsp, [0, 1, 0], DOWN, 1, hit)],
  ['BAD_OPTION', () => raycast(bsp, HERE, DOWN, NaN, hit)],
  [
    'BAD_OPTION',
    () => api.raycastBatch(bsp, { origins: [0, 0, 0], directions: [1, 0, 0] }, { distances: new Float32Array(0) }),
  ],
  ['BAD_VECTOR', () => api.sweepSphere(bsp, HERE, v(Infinity, 0, 0), 1, hit)],
  ['BAD_OPTION', () => api.sweepSphere(bsp, HERE, DOWN, -1, hit)],
  ['BAD_OPTION', () => api.sweepSphere(bsp, HERE, DOWN, NaN, hit)],
  ['BAD_OPTION', () => sweep({ kind: 'cone' })],
  ['BAD_OPTION', () => sweep({ kind: 'capsule', radius: 1, height: 1 })],
  ['BAD_OPTION', () => sweep({ kind: 'box', halfExtents: DOWN })],
  ['BAD_VECTOR', () => sweep({ kind: 'box', halfExtents: HERE, rotation: { x: 0, y: 0, z: 0, w: 0 } })],
  ['BAD_VECTOR', () => sweep({ kind: 'convex', support: (_, out) => (out.x = NaN) })],
  ['BAD_OPTION', () => api.createHullShape([1, 2])],
  ['BAD_VECTOR', () => api.isSolid(bsp, NOWHERE)],
  ['BAD_VECTOR', () => api.closestPoint(bsp, NOWHERE, 1, hit)],
  ['BAD_OPTION', () => api.readTriangle(bsp, 2, HERE, HERE, HERE)],
  ['BAD_OPTION', () => createCharacter({ radius: 1, height: 1.8 })],
  ['BAD_OPTION', () => createCharacter({ maxSlopeDegrees: 90 })],
  ['BAD_VECTOR', () => api.moveCharacter(bsp, createCharacter(), NOWHERE)],
])('misuse %# gets %s, and harms nothing', (code, misuse) => {
  expect(codeOf(misuse)).toBe(code);
  expect(sweep({ kind: 'sphere', radius: 0.5 }) && hit.distance).toBe(0.5);
});

test.each([[[]], [[1, 1, 1, 2, 2, 2, 3, 3, 3]]])('the mesh %j is an empty world', (positions) => {
  const empty = api.loadBsp(api.saveBsp(buildBsp({ positions })));
  const character = createCharacter();
  api.moveCharacter(empty, character, v(1, 2, 3));
  expect(character.position.z).toBe(3);
  expect(raycast(empty, HERE, DOWN, Infinity, hit)).toBe(false);
  expect(api.sweepSphere(empty, HERE, DOWN, 9, hit)).toBe(false);
  expect(api.closestPoint(empty, HERE, Infinity, hit)).toBe(false);
  expect(api.isSolid(empty, HERE)).toBe(false);
});

test('the leaves fill the bounds, and list every triangle that has an area', () => {
  const mesh = dirtySoup(createRandom(7), 400);
  const built = buildBsp(mesh);
  const volume = ({ min, max }) => (max.x - min.x) * (max.y - min.y) * (max.z - min.z);
  const listed = new Set();
  let filled = 0;
  api.forEachLeaf(built, ({ box, triangles }) => {
    filled += volume(box);
    for (const triangle of triangles) listed.add(triangle);
  });
  expect(filled).toBeCloseTo(volume(built.bounds), 6);
  expect(listed.size).toBe(built.triangleCount - validateMesh(mesh).counts.zeroArea);
});

test('the validator finds nothing in a clean box, and each flaw where it is', () => {
  const cube = box([0, 0, 0], [1, 1, 1]);
  const part = (from, to?) => ({ ...cube, indices: cube.indices.slice(from * 3, to && to * 3) });
  const flaws = (mesh) => Object.fromEntries(Object.entries(validateMesh(mesh).counts).filter(([, count]) => count));
  expect(flaws(cube)).toEqual({});
  expect(flaws(part(1))).toEqual({ openEdge: 3 });
  expect(flaws(merge(flip(part(0, 1)), part(1)))).toEqual({ flippedEdge: 3 });
  expect(flaws(merge(cube, part(0, 1)))).toEqual({ duplicate: 1, crowdedEdge: 3 });
  expect(flaws({ positions: [0, 0, 0, 9, 0, 0, 0, 1e-5, 0] })).toEqual({ sliver: 1, openEdge: 3 });
  const { findings } = validateMesh(merge(cube, { positions: [5, 5, 5, 5, 5, 5, 8, 5, 5] }));
  expect(findings).toEqual([{ kind: 'zeroArea', triangles: [12], point: v(6, 5, 5) }]);
  expect(validateMesh(part(1), { maxFindings: 1 }).findings).toHaveLength(1);
});

test.runIf(hasCorpus())('the validator counts the known flaws of dungeon', async () => {
  const { counts } = validateMesh(await loadLevel('dungeon'));
  expect(counts).toMatchObject({ openEdge: 432, crowdedEdge: 138, duplicate: 0, zeroArea: 0 });
});
