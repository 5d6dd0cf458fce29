import { readFileSync } from 'node:fs';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test, vi } from 'vitest';
import * as babylon from '@engine/audio/babylon';
import * as three from '@engine/audio/three';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { SCENES, withScene } from '@engine/test-kit/scenes';
import { at } from './levels';

const isBlocked = (acoustics, listener, source) => {
  const [path] = acoustics.findPaths(listener, source);
  return path.isThroughWall || path.points.length > 2;
};
const loss = (acoustics, a, b) =>
  -20 * Math.log10(acoustics.hear(a, b).volume * Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z));
const askOften = (acoustics) => Array.from({ length: 30 }, () => acoustics.hear(at(0, 9, 0), at(0, 9, 1)));
/** Asks again and again, as frames would, until a change has been noticed and baked. */
const eventually = (acoustics, check) =>
  vi.waitFor(() => (askOften(acoustics), check()), { timeout: 30_000, interval: 20 });

describe("over the table of Babylon's scenes", () => {
  test.each(Object.entries(SCENES))('%s blocks sound as far as it is drawn', (name, entry) =>
    withScene(entry, async (scene, warnings) => {
      // The lattice is coarse, since only straight lines are asked about.
      const acoustics = await babylon.createAcoustics(scene, { resolution: 1 });
      const heights = Array.from({ length: 601 }, (_, i) => (i - 300) / 101);
      const blocksAt = (x) => heights.some((y) => isBlocked(acoustics, at(x, y, 9), at(x, y, -9)));
      expect(blocksAt(entry.right + 0.03)).toBe(false);
      expect(blocksAt(entry.right - 0.03)).toBe(name !== 'a wireframe' && !name.includes('never given indices'));
      expect(warnings).toHaveLength(entry.differs ? 1 : 0);
    }),
  );
});

test("Babylon's meshes are followed as they are added, moved, hidden and disposed of", () =>
  withScene({ build: () => {} }, async (scene) => {
    const slab = (width, height, depth, ...position) => {
      const mesh = CreateBox('slab', { width, height, depth }, scene);
      mesh.position.set(...position);
      return mesh;
    };
    slab(12, 3, 12, 0, 1.5, 0);
    slab(5.5, 3, 0.2, -3.25, 1.5, 0);
    slab(5.5, 3, 0.2, 3.25, 1.5, 0);
    const door = slab(1, 3, 0.1, 0, 1.5, 0);
    const acoustics = await babylon.createAcoustics(scene);
    const [near, far] = [at(0, 1.5, 3), at(0, 1.5, -3)];
    expect(loss(acoustics, near, far)).toBeGreaterThan(15);
    door.position.y = 9;
    expect(loss(acoustics, near, far)).toBeCloseTo(0, 6);
    await eventually(acoustics, () =>
      expect(acoustics.hear(at(4.5, 1.5, 3.1), at(4.5, 1.5, -3.1)).distance).toBeGreaterThan(9.5),
    );
    door.position.y = 1.5;
    expect(loss(acoustics, near, far)).toBeGreaterThan(15);
    door.setEnabled(false);
    expect(loss(acoustics, near, far)).toBeCloseTo(0, 6);
    const barrier = slab(12, 3, 0.2, 0, 1.5, 1);
    askOften(acoustics);
    expect(loss(acoustics, near, far)).toBeGreaterThan(15);
    barrier.dispose();
    expect(loss(acoustics, near, far)).toBeCloseTo(0, 6);
    await expect(babylon.createAcoustics({ positions: [] })).rejects.toMatchObject({ code: 'BAD_MESH' });
  }));

// Two rooms of the kit, each 12 m by 8 and roofed with floor tiles, with a doorway between them at x = 4.
const PLAN = [
  ...[-4, 0, 4].flatMap((x) => [-6, -2, 2, 6].flatMap((z) => [0, 4].map((y) => ['floor_tile_large', x, y, z, 0]))),
  ...[-4, 0, 4].flatMap((x) => [-8, 8].map((z) => ['wall', x, 0, z, 0])),
  ...[-6, -2, 2, 6].flatMap((z) => [-6, 6].map((x) => ['wall', x, 0, z, Math.PI / 2])),
  ['wall', -4, 0, 0, 0],
  ['wall', 0, 0, 0, 0],
  ['wall_doorway', 4, 0, 0, 0],
  ['Rogue_Hooded', -3, 0, 5, 0],
];
const kitFile = (name) => readFileSync(corpusPath('kit', `${name}.glb`));

async function checkKit(acoustics, openDoor, pine) {
  const [near, far] = [at(0, 1.5, 3), at(0, 1.5, -3)];
  const shut = loss(acoustics, near, far);
  expect(shut).toBeGreaterThan(20);
  expect(acoustics.roomAt(near).enclosure).toBeGreaterThan(0.9);
  // A character does not muffle its own voice, nor a tree's needles what is behind them.
  expect(loss(acoustics, near, at(-3, 1.2, 5))).toBeLessThan(0.1);
  expect(loss(acoustics, at(pine + 1, 3, 9), at(pine + 1, 3, -9))).toBeLessThan(0.1);
  openDoor();
  await eventually(acoustics, () => expect(acoustics.hear(near, far).direction.x).toBeGreaterThan(0.7));
  expect(loss(acoustics, near, far)).toBeLessThan(shut - 8);
  expect(acoustics.hear(near, far).distance).toBeCloseTo(9, -0.3);
}

describe.runIf(hasCorpus())('on the kit', () => {
  test('in Babylon, with instances whose sources are in containers', () =>
    withScene({ build: () => {} }, async (scene, warnings) => {
      const containers = {};
      for (const [name, x, y, z, angle] of [...PLAN, ['pine', 20, 0, 0, 0]]) {
        const options = { pluginExtension: '.glb' };
        containers[name] ??= await LoadAssetContainerAsync(new Uint8Array(kitFile(name)), scene, options);
        const holder = new TransformNode(name, scene);
        containers[name].instantiateModelsToScene((each) => each, false, {
          doNotInstantiate: false,
        }).rootNodes[0].parent = holder;
        holder.position.set(x, y, z);
        holder.rotation.y = angle;
        if (name === 'pine') holder.scaling.setAll(0.1);
      }
      const door = scene.meshes.find(({ name }) => name.endsWith('_door'));
      await checkKit(await babylon.createAcoustics(scene), () => door.addRotation(0, 1.6, 0), 20);
      expect(warnings).toEqual([]);
    }));

  test('in three.js, loaded by GLTFLoader, with instanced and skinned meshes', async () => {
    // Node decodes no images, and acoustics reads none.
    const loader = new GLTFLoader().register(() => ({
      name: 'no images',
      loadTexture: async () => new THREE.Texture(),
    }));
    const load = async (name) => (await loader.parseAsync(new Uint8Array(kitFile(name)).buffer, '')).scene;
    const scene = new THREE.Scene();
    for (const name of new Set(PLAN.map(([name]) => name))) {
      const model = await load(name);
      const matrices = PLAN.filter(([each]) => each === name).map(([, x, y, z, angle]) =>
        new THREE.Matrix4().makeRotationY(angle).setPosition(x, y, z),
      );
      if (matrices.length === 1) model.applyMatrix4(matrices[0]);
      const { geometry, material } = model.getObjectByProperty('isMesh', true);
      const copies = new THREE.InstancedMesh(geometry, material, matrices.length);
      matrices.forEach((matrix, i) => copies.setMatrixAt(i, matrix));
      scene.add(matrices.length === 1 ? model : copies);
    }
    const pine = await load('pine');
    pine.position.x = 20;
    pine.scale.setScalar(0.1);
    scene.add(pine);
    const door = scene.getObjectByName('wall_doorway_door');
    await checkKit(await three.createAcoustics(scene, { moving: door }), () => door.rotateY(1.6), 20);

    // The caller's choice of material overrules the guess, and a skin counts in its pose.
    const rogue = scene.getObjectByProperty('isSkinnedMesh', true).parent;
    const statue = await three.createAcoustics(rogue, { material: (mesh) => (mesh.isSkinnedMesh ? 'stone' : null) });
    expect(isBlocked(statue, at(-3, 0.8, 9), at(-3, 0.8, 1))).toBe(true);
    rogue.getObjectByProperty('isBone', true).position.y += 5;
    await eventually(statue, () => expect(loss(statue, at(-3, 0.8, 9), at(-3, 0.8, 1))).toBeCloseTo(0, 6));
    await eventually(statue, () => expect(loss(statue, at(-3, 5.8, 9), at(-3, 5.8, 1))).toBeGreaterThan(0.5));
  });
});
