import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { block, file, materials, mesh, object, uvs } from '../support/ase';
import { BMP, PNG, TGA } from '../support/images';

const FRONT = ['0 1 2', '0 2 3'];
const square = ({ path = 'tile.png', matrix = undefined, faces = FRONT, more = [], map = [] }) =>
  file(
    materials([block('MAP_DIFFUSE', `*BITMAP "${path}"`, map), ...more]),
    object(
      'square',
      { matrix },
      mesh(['-1 0 -1', '1 0 -1', '1 0 1', '-1 0 1'], faces, uvs(['0 0', '1 0', '1 1', '0 1'], faces)),
      '*MATERIAL_REF 0',
    ),
  );
const UPRIGHT = ['r', 'g', 'b', 'rgb'];

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";

describe.runIf(hasChromium())('in Chromium, under a strict Content-Security-Policy', () => {
  let site;
  beforeAll(async () => {
    site = await openPage(new URL('page.ts', import.meta.url), { viewport: { width: 64, height: 64 } });
    await site.call('enforce', POLICY);
    mkdirSync(join(site.folder, 'models'));
    for (const [name, bytes] of Object.entries({ png: PNG, tga: TGA, bmp: BMP }))
      writeFileSync(join(site.folder, `models/tile.${name}`), bytes);
  });
  afterAll(() => site?.close());

  test.each(
    [
      ['a PNG by its drive path', square({ path: 'C:\\art\\tile.png' }), UPRIGHT],
      ['a TGA in the wrong case', square({ path: '..\\TILE.TGA' }), UPRIGHT],
      [
        'a BMP on a mirrored node',
        square({ path: 'tile.bmp', matrix: ['-1 0 0', '0 1 0', '0 0 1', '0 0 0'] }),
        UPRIGHT,
      ],
      ['a map turned clockwise', square({ map: [`*UVW_ANGLE ${Math.PI / 2}`] }), ['b', 'r', 'rgb', 'g']],
      ['nothing of a back', square({ faces: ['0 2 1', '0 3 2'] }), ['', '', '', '']],
      [
        'the lit back of a two-sided material',
        square({ faces: ['0 2 1', '0 3 2'], more: ['*MATERIAL_TWOSIDED'] }),
        UPRIGHT,
      ],
      ['a file large enough for the worker', square({}) + ' '.repeat(9_000_000), UPRIGHT],
    ].map((row, i) => [...row, i]),
  )('ImportMeshAsync draws %s, in both handednesses', async (_, text, colors, i) => {
    writeFileSync(join(site.folder, `models/${i}.ase`), text);
    for (const rightHanded of [true, false])
      expect(await site.call('quarters', `models/${i}.ase`, rightHanded)).toEqual(colors);
    expect(site.errors.filter((error) => !error.includes('404'))).toEqual([]);
  });

  test('a model that is disposed while its image is decoded still becomes ready', { timeout: 10_000 }, async () => {
    expect(await site.call('disposeEarly', square({}))).toBe(0);
  });

  test('a large file still loads, with its image, where workers are forbidden too', async () => {
    await site.call('enforce', "default-src 'self'");
    writeFileSync(join(site.folder, 'models/large.ase'), square({}) + ' '.repeat(9_000_000));
    expect(await site.call('quarters', 'models/large.ase', true)).toEqual(UPRIGHT);
  });
});
