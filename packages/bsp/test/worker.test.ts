import { buildBsp, buildBspInWorker } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { expect, test } from 'vitest';
import { dirtySoup, floor } from './support/meshes';

test('a worker builds what buildBsp does, reports on the way, and leaves the mesh with its owner', async () => {
  const mesh = dirtySoup(createRandom(15), 600);
  const options = { layers: Array.from({ length: mesh.indices.length / 3 }, (_, i) => i % 32), air: -1 };
  const shares = [];
  const built = await buildBspInWorker(mesh, { ...options, onProgress: (share) => shares.push(share) });
  expect(built).toEqual(buildBsp(mesh, options));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(new Set(shares.map((share) => Math.floor(share * 10))).size).toBe(11);
  expect(shares.at(-1)).toBe(1);
});

test('a worker builds an empty level, and a bad mesh is refused', async () => {
  expect(await buildBspInWorker({ positions: [] })).toEqual(buildBsp({ positions: [] }));
  await expect(buildBspInWorker({ positions: [NaN] })).rejects.toMatchObject({ code: 'BAD_MESH' });
});

test('a signal cancels a build, in the middle or before it starts', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const shares = [];
  const onProgress = (share) => {
    shares.push(share);
    controller.abort('enough');
  };
  for (let i = 0; i < 2; i++)
    await expect(buildBspInWorker(floor(9, 0, 30), { signal, onProgress })).rejects.toBe('enough');
  expect(shares).toHaveLength(1);
  expect(shares[0]).toBeLessThan(0.1);
});
