import { readModelLevel } from '@engine/ase-loader/level';
import { readLevel } from '@engine/math/levels';
import { expect, test } from 'vitest';
import { block, file, materials, mesh, object, uvs } from './support/ase';
import { FOLD_3DS, QUAD_X } from './support/binary';
import { expectClose } from './support/geometry';
import { PNG } from './support/images';

const options = { readModel: readModelLevel };

test('readLevel opens an ASE file with the image beside it', async () => {
  const text = file(
    materials([block('MAP_DIFFUSE', '*BITMAP "C:\\art\\TILE.png"', '*UVW_U_TILING 3')], '*MATERIAL_DIFFUSE 0.5 0 1'),
    object('tiled', {}, mesh(undefined, undefined, uvs(['0 0 0', '1 0 0', '0 1 0'])), '*MATERIAL_REF 0'),
    object('plain', {}, mesh(), '*MATERIAL_REF 1'),
  );
  const files = [
    { name: 'yard.ase', bytes: Buffer.from(text) },
    { name: 'tile.png', bytes: PNG },
  ];
  const { meshes, warnings } = await readLevel(files, options);
  expect([warnings, meshes[0].material.texture.mimeType]).toEqual([[], 'image/png']);
  expectClose(meshes[0].uvs, [-1, 0, 2, 0, -1, 1]);
  expectClose([meshes[0].material.color, meshes[1].material.color], [1, 1, 1, 0.214, 0, 1]);
});

test.each([FOLD_3DS, Buffer.from(QUAD_X)])('it opens the other formats, and names a missing image', async (bytes) => {
  const { meshes, warnings } = await readLevel(bytes, options);
  expect([meshes.at(-1).material.seeThrough, warnings.join()]).toEqual([
    true,
    expect.stringMatching(/LEAF.TGA|red.bmp/),
  ]);
});
