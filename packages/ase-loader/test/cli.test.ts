import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { animation, block, EVERYTHING, file, helper, materials, mesh, object, positions } from './support/ase';
import { FOLD_3DS, QUAD_X } from './support/binary';
import { gltfErrors } from './support/gltf';
import { PNG, TGA } from './support/images';

const CLI = fileURLToPath(new URL('../bin/ase-convert.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'ase-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
const run = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: 'utf8' });
const read = (name) => readFileSync(join(folder, name));

test('converts one file, with scale, merge, clips and its texture', async () => {
  write({
    'one/doll.ase': EVERYTHING,
    'one/WOOD.TGA': TGA,
    'one/wave.ase': file(helper('swelling', {}, animation(positions('0 0 0 0', '4800 0 0 1')))),
  });
  const result = run(
    'one/doll.ase',
    '-o',
    'doll.gltf',
    '--scale',
    '0.5',
    '--merge',
    '--clip',
    'walk=0-15:loop',
    '--clip',
    'wave=one/wave.ase:6-30',
  );
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(await gltfErrors(read('doll.gltf').toString())).toEqual([]);
  const { animations, meshes, images, nodes, accessors } = JSON.parse(read('doll.gltf').toString());
  const lengths = animations.map(({ name, samplers }) => [
    name,
    Math.max(...samplers.map(({ input }) => accessors[input].max[0])).toFixed(2),
  ]);
  expect(lengths).toEqual([
    ['walk', '0.50'],
    ['wave', '0.80'],
  ]);
  expect([meshes.map(({ name }) => name).sort(), images.length]).toEqual([['flag', 'merged', 'path'], 1]);
  expect(nodes.find(({ name }) => name === 'arm').translation).toEqual([0.5, 1.5, -1]);
});

test('converts a folder, keeps its layout and equal names apart, and goes on after a bad file', async () => {
  write({ 'many/a.ASE': EVERYTHING, 'many/a.3ds': FOLD_3DS, 'many/b.ase': 'ASEF', 'many/sub/c.x': QUAD_X });
  const { status, stderr } = run('many', '--out', 'out');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/b\.ase: error: .*Adobe[^]*1 of 4 models failed/)]);
  for (const name of ['a.ASE.glb', 'a.3ds.glb', 'sub/c.glb']) expect(await gltfErrors(read(`out/${name}`))).toEqual([]);
});

test('replaces its own output, and any other file only with --force', () => {
  write({ 'own/a.x': QUAD_X, 'own/a.gltf': '{"asset": {"generator": "Blender"}}' });
  expect([run('own/a.x').status, run('own/a.x').status]).toEqual([0, 0]);
  expect(run('own/a.x', '-f', 'gltf')).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
  expect(read('own/a.gltf').toString()).toContain('Blender');
  expect(run('own/a.x', '-f', 'gltf', '--force').status).toBe(0);
  expect(read('own/a.gltf').toString()).toContain('@engine/ase-loader');
});

test("checks the output's folder before it reads the model", () => {
  write({ 'early/bad.ase': 'ASEF', 'early/file': 'text' });
  expect(run('early/bad.ase', '-o', 'early/file/a.glb').stderr).toMatch(/^(?!.*Adobe).*early\/file/);
});

test.runIf(process.platform !== 'win32')('a write that fails leaves the old file', () => {
  write({ 'full/a.ase': EVERYTHING, 'full/a.glb': 'the old file' });
  const limited = ['-c', 'ulimit -f 1; "$@"', 'sh', process.execPath, CLI, 'full/a.ase', '--force'];
  expect(spawnSync('sh', limited, { cwd: folder }).status).toBe(1);
  expect([read('full/a.glb').toString(), readdirSync(join(folder, 'full'))]).toEqual([
    'the old file',
    ['a.ase', 'a.glb'],
  ]);
});

test('prints a summary and writes nothing', () => {
  write({ 'summary/quad.x': QUAD_X });
  expect(run('summary/quad.x', '--summary').stdout).toMatch(
    /1 helper, 1 mesh\s+triangles +2\s+size +0 x 1 x 1[^]*"Red"/,
  );
  expect(existsSync(join(folder, 'summary/quad.glb'))).toBe(false);
});

test("reads no image outside the model's folder unless told to", () => {
  const outside = join(folder, 'guard/private/outside.png');
  const paths = ['../private/outside.png', '..\\private\\outside.png', outside, 'link.png', 'linked/outside.png'];
  const objects = paths.map((_, i) => object(`o${i}`, {}, mesh(), `*MATERIAL_REF ${i}`));
  write({
    'guard/private/outside.png': PNG,
    'guard/model/m.ase': file(materials(...paths.map((path) => block('MAP_DIFFUSE', `*BITMAP "${path}"`))), ...objects),
  });
  symlinkSync(outside, join(folder, 'guard/model/link.png'));
  symlinkSync(dirname(outside), join(folder, 'guard/model/linked'));
  const imagesWith = (...args) => {
    run('guard/model/m.ase', '-f', 'gltf', ...args);
    return JSON.parse(read('guard/model/m.gltf').toString()).images?.length ?? 0;
  };
  expect([imagesWith(), imagesWith('--textures', 'guard/private')]).toEqual([0, 4]);
});

test.each([
  [[], 2, /Name a model/],
  [['a.ase', '--scale', '0,5'], 2, /Give a number/],
  [['a.ase', '--clip', 'walk'], 2, /walk=0-30/],
  [['a.ase', '--encoding', 'klingon'], 2, /euc-kr/],
  [['a.ase', '--wat'], 2, /--wat/],
  [['gone.ase'], 1, /no file gone\.ase/],
])('explains the command line %j', (args, status, message) => {
  expect(run(...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
