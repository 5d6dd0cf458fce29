import { writeGlb } from '@engine/ase-loader/gltf';
import { expect, test } from 'vitest';
import { gltfErrors } from './support/gltf';
import { mutate, readDamaged, SAMPLES } from './support/mutate';

test.each(Object.entries(SAMPLES))('damaged %s gives a sound scene or one of our errors', async (_, [bytes, read]) => {
  let loaded = 0;
  for (let seed = 0; seed < 400; seed++) {
    let scene;
    expect(() => (scene = readDamaged(mutate(bytes, seed), read)), `seed ${seed}`).not.toThrow();
    if (scene && loaded++ % 16 === 0) expect(await gltfErrors(await writeGlb(scene)), `seed ${seed}`).toEqual([]);
  }
  expect(loaded).toBeGreaterThan(0);
});
