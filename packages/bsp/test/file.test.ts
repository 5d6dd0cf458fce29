import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as api from '@engine/bsp';
import { airOf, buildBsp, createHit, createWorldHit, loadBsp, loadWorld, raycast, saveBsp } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { dirtySoup, floor, v } from './support/meshes';
import { Oracle } from './support/oracle';
import { rayTrials } from './support/trials';
import { createYard } from './support/yard';

const mesh = dirtySoup(createRandom(9), 100);
const layers = Array.from({ length: mesh.indices.length / 3 }, (_, i) => i % 32);
const bsp = buildBsp(mesh, { layers, air: -1 });
const bytes = saveBsp(bsp);
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

test.each([false, true])('a BSP comes back whole (compress: %s), and rays do not change its file', (compress) => {
  const loaded = loadBsp(saveBsp(bsp, { compress }), { mesh, layers, air: -1 });
  expect(loaded).toEqual(bsp);
  expect(rayTrials(loaded, new Oracle(mesh), 400, 1).failures).toEqual([]);
  expect(saveBsp(loaded)).toEqual(bytes);
});

test('each kind of bad file has its own error', () => {
  expect(codeOf(() => loadBsp(bytes.subarray(0, 500)))).toBe('FILE_TRUNCATED');
  expect(codeOf(() => loadBsp(bytes.with(500, bytes[500] ^ 1)))).toBe('FILE_DAMAGED');
  expect(codeOf(() => loadBsp(createYard(1).save()))).toBe('FILE_FOREIGN');
  expect(codeOf(() => loadBsp(packFile({ kind: 'bsp', version: 2 }, { meta: {}, arrays: {} })))).toBe('FILE_TOO_NEW');
  expect(codeOf(() => loadBsp(bytes, { mesh: floor() }))).toBe('FILE_STALE');
  expect(codeOf(() => loadBsp(bytes, { mesh, layers }))).toBe('FILE_STALE');
});

test.each<[string, (arrays) => unknown]>([
  ['a loop', ({ nodes }) => (nodes[0] = 0)],
  ['a child past the end', ({ nodes }) => (nodes[0] = nodes.length << 2)],
  ['a triangle that is not there', ({ members }) => (members[0] = 1e6)],
  ['a NaN', ({ corners }) => (corners[4] = NaN)],
  ['an array missing', (arrays) => delete arrays.box],
])('a file with a right checksum and %s is damaged', (_, spoil) => {
  const format = { kind: 'bsp', version: 1 };
  const content = unpackFile(format, bytes);
  spoil(content.arrays);
  expect(codeOf(() => loadBsp(packFile(format, content)))).toBe('FILE_DAMAGED');
});

test('a world file with no world in it is damaged', () => {
  const file = packFile({ kind: 'world', version: 1 }, { meta: { bodies: [{}] }, arrays: { bsp0: bytes } });
  expect(codeOf(() => loadWorld(file))).toBe('FILE_DAMAGED');
});

test('a BSP saved in version 1 opens', () => {
  const yard = loadBsp(fixture('yard.v1.bsp'));
  const hit = createHit();
  expect([yard.triangleCount, airOf(yard)]).toEqual([174, -1]);
  expect(raycast(yard, v(0.6, 5, 1), v(0, -1, 0), 9, hit) && hit.layer).toBe(3);
  expect(hit.point.y).toBeCloseTo(0.4, 6);
});

test('a world saved in version 1 opens', () => {
  const world = loadWorld(fixture('yard.v1.world'));
  const hit = createWorldHit();
  expect(world.gravity).toEqual(v(0, -9.8, 0));
  expect(world.bodies.map(({ shape }) => shape?.kind)).toEqual(['sphere', 'capsule', 'box', 'convex', undefined]);
  expect(world.bodies[1]).toMatchObject({ position: v(-3.5, 3.5, -4.5), bounce: 0.5, rotation: { x: 0.6, w: 0.8 } });
  expect(world.raycast(v(-3, 5, 3), v(0, -1, 0), 9, hit) && hit.body.data).toEqual({ name: 'lift' });
  expect(hit.distance).toBeCloseTo(4, 6);
});

test('a world saved in version 2 opens, with its parts', () => {
  const world = loadWorld(fixture('yard.v2.world'));
  const hit = createWorldHit();
  expect(world.bodies.map(({ mass }) => mass)).toEqual([Infinity, 5]);
  expect(world.raycast(v(-3, 5, 3), v(0, -1, 0), 9, hit) && hit).toMatchObject({
    part: { data: 'shelf' },
    layer: 4,
    backFace: false,
  });
  expect(hit.distance).toBeCloseTo(2, 6);
});

test.each([
  ['no WebAssembly', 'delete globalThis.WebAssembly;'],
  ['no room for another memory', 'WebAssembly.Memory = function () { throw new RangeError(); };'],
])('with %s, a BSP is built and answers as ever', (_, spoil) => {
  const ask = ({ buildBsp, createCharacter, createHit, moveCharacter, raycast }, mesh) => {
    const [bsp, hit, character] = [buildBsp(mesh), createHit(), createCharacter()];
    return Array.from({ length: 500 }, (_, i) => {
      const way = { x: (i % 7) - 3, y: (i % 5) - 2.5, z: (i % 11) - 5 };
      moveCharacter(bsp, character, { x: way.x / 9, y: way.y / 9, z: way.z / 9 });
      return [
        raycast(bsp, { x: 0.5, y: i / 100 - 2, z: 1 }, way, 9, hit) && hit.distance,
        hit.triangle,
        character.position.x,
      ];
    });
  };
  const plain = { positions: [...mesh.positions], indices: [...mesh.indices] };
  const script = `import * as api from '@engine/bsp'; ${spoil} console.log(JSON.stringify((${ask})(api, ${JSON.stringify(plain)})));`;
  const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8', input: script } as const;
  expect(execFileSync(process.execPath, ['--input-type=module'], options).trim()).toBe(JSON.stringify(ask(api, plain)));
});
