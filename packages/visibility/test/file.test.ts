import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mergeMeshes } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import {
  bakePvs,
  getChunk,
  isBoxVisible,
  loadOrBakePvs,
  loadPvs,
  savePvs,
  type LoadOrBakeOptions,
} from '@engine/visibility';
import { folderCache } from '@engine/visibility/node';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { runCli, toObj } from './command-line';
import { boxAround } from './oracle';
import { EAST, hall, wall, WEST } from './scenes';

const level = [hall(), wall()];
const pvs = await bakePvs(level);
const bytes = savePvs(pvs);
const folder = mkdtempSync(join(tmpdir(), 'visibility-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a file is smaller than the bake, and gives it back', () => {
  expect(bytes.length).toBeLessThan(pvs.byteLength / 3);
  expect(loadPvs(bytes)).toEqual(pvs);
  expect(isBoxVisible(structuredClone(pvs), WEST, boxAround(EAST, 1))).toBe(false);
});

test('a file of version 1 opens', () => {
  const old = loadPvs(readFileSync(new URL('./fixtures/hall-v1.pvs', import.meta.url)));
  expect(old).toMatchObject({ triangleCount: 678, bounds: { min: { x: -12 }, max: { y: 3, z: 6 } } });
  expect(getChunk(old, old.chunkCount - 1)).toMatchObject({ mesh: 1, triangles: Uint32Array.of(0, 1) });
  expect([-0.5, 0.5, 8].map((x) => isBoxVisible(old, WEST, boxAround({ ...WEST, x }, 0.1)))).toEqual([
    true,
    false,
    false,
  ]);
});

test('each kind of bad file has its own error', () => {
  const format = { kind: 'pvs', version: 1 };
  const content = unpackFile(format, bytes);
  const altered = (name: string, array: unknown) =>
    packFile(format, { ...content, arrays: { ...content.arrays, [name]: array as never } });
  const cases = [
    [bytes.subarray(0, 100), 'FILE_TRUNCATED'],
    [bytes.map((byte, i) => (i === 200 ? ~byte : byte)), 'FILE_DAMAGED'],
    [new TextEncoder().encode('<!doctype html>'), 'FILE_FOREIGN'],
    [packFile({ ...format, version: 2 }, content), 'FILE_TOO_NEW'],
    [packFile(format, { ...content, arrays: {} }), 'FILE_DAMAGED'],
    [altered('rows', content.arrays.rows.subarray(1)), 'FILE_DAMAGED'],
    [
      altered(
        'cutChildren',
        content.arrays.cutChildren.map(() => 0),
      ),
      'FILE_DAMAGED',
    ],
  ] as const;
  for (const [file, code] of cases) expect(() => loadPvs(file)).toThrow(expect.objectContaining({ code }));
});

async function load(meshes: typeof level, options: LoadOrBakeOptions) {
  const outcome = { baked: false, warnings: [] as string[] };
  const onWarning = (message: string) => outcome.warnings.push(message);
  const loaded = await loadOrBakePvs(meshes, { ...options, onWarning, onProgress: () => (outcome.baked = true) });
  return { ...outcome, hidden: !isBoxVisible(loaded, WEST, boxAround(EAST, 1)) };
}

test('the cache is used until the level, the options or the file change', async () => {
  const path = join(folder, 'cache');
  const cache = folderCache(path);
  expect(await load(level, { cache })).toEqual({ baked: true, hidden: true, warnings: [] });
  expect(await load(level, { cache, workers: 1 })).toEqual({ baked: false, hidden: true, warnings: [] });
  writeFileSync(join(path, readdirSync(path)[0]), bytes.subarray(0, 50));
  expect(await load(level, { cache })).toEqual({
    baked: true,
    hidden: true,
    warnings: [expect.stringMatching(/ends after/)],
  });
  expect(await load(level, { cache, cellSize: 6 })).toMatchObject({ baked: true });
  expect(await load([hall(), wall(0, 0, 2)], { cache })).toMatchObject({ baked: true, hidden: false });
});

test('a file at a URL is used unless it is stale, and a cache that fails stops nothing', async () => {
  const url = `data:;base64,${Buffer.from(bytes).toString('base64')}`;
  expect(await load(level, { url })).toEqual({ baked: false, hidden: true, warnings: [] });
  const cache = { get: () => undefined, set: () => Promise.reject(new Error('full')) };
  const warnings = [expect.stringMatching(/other meshes/), expect.stringMatching(/not cached: full/)];
  expect(await load([hall()], { url, cache })).toEqual({ baked: true, hidden: false, warnings });
});

test('a frame that may not touch Cache Storage still bakes', async () => {
  Object.defineProperty(globalThis, 'caches', { configurable: true, get: () => expect.fail('sandboxed') });
  onTestFinished(() => void Reflect.deleteProperty(globalThis, 'caches'));
  expect(await load([wall()], {})).toMatchObject({ baked: true });
});

test('the command line bakes an OBJ, says how much is culled, and draws it', () => {
  writeFileSync(join(folder, 'hall.obj'), toObj([mergeMeshes(level)]));
  const { status, stdout, stderr } = runCli(folder, 'hall.obj', '--view', '-8,1.5,3');
  expect(status).toBe(0);
  expect(stderr).toContain('100%');
  expect(stdout).toMatch(/From -8, 1.5, 3: (4\d|50)% culled/);
  expect(isBoxVisible(loadPvs(readFileSync(join(folder, 'hall.pvs'))), WEST, boxAround(EAST, 1))).toBe(false);
  expect(readFileSync(join(folder, 'hall.svg'), 'utf8')).toMatch(/^<svg/);
});

test('the command line replaces its own files, another only when forced, and learns doors by name', () => {
  writeFileSync(join(folder, 'gated.obj'), toObj(level));
  const run = (...args: string[]) => runCli(folder, 'gated.obj', '--grid', '4x1', '--view', '-8,1.5,3', ...args);
  expect(run('--out', 'hall.pvs', '--door', 'mesh1').status).toBe(0);
  expect(loadPvs(readFileSync(join(folder, 'hall.pvs'))).doors).toEqual(['mesh1']);

  writeFileSync(join(folder, 'other.obj'), 'v 0 0 0');
  expect(run('--out', 'other.obj').stderr).toMatch(/--force/);
  expect(run('--picture', 'other.obj').stderr).toMatch(/--force/);
  expect(readFileSync(join(folder, 'other.obj'), 'utf8')).toBe('v 0 0 0');
  expect(run('--force', '--out', 'other.obj').status).toBe(0);
  expect(loadPvs(readFileSync(join(folder, 'other.obj'))).triangleCount).toBe(678);
});

test.each([
  [['missing.obj'], /NO_SUCH_FILE/],
  [['hall.obj', '--out', 'nowhere/hall.pvs'], /OUTPUT_UNWRITABLE/],
  [['hall.obj', '--door', 'gate'], /no mesh "gate"/],
  [['hall.obj', '--grid', 'ten'], /like 10x10/],
  [['hall.obj', '--cell-size', '0.001'], /larger --cell-size/],
  [['hall.obj', '--out', 'hall.obj'], /name of their own/],
])('the command line refuses %j in a line', (args, message) => {
  const { status, stderr } = runCli(folder, ...args);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
});
