import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { ImportMeshAsync, LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createPose, mapMatrix, parseAse, sampleClip } from '@engine/ase-loader';
import { createModel, registerAseLoader } from '@engine/ase-loader/babylon';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { block, EVERYTHING, file, materials, mesh, object } from './support/ase';
import { expectClose, verticesAt } from './support/geometry';
import { PNG } from './support/images';

const engine = new NullEngine();
const data = parseAse(EVERYTHING);
const bytes = new TextEncoder().encode(EVERYTHING);
const options = (more = {}) => ({
  pluginExtension: '.ase',
  pluginOptions: { ase: { resolveTexture: () => PNG, ...more } },
});
registerAseLoader();
afterEach(() => vi.unstubAllGlobals());

function expectPose(scene, time) {
  for (const node of [...scene.transformNodes, ...scene.meshes]) node.computeWorldMatrix(true);
  for (const skeleton of scene.skeletons) skeleton.prepare(true);
  for (const name of ['plate', 'leaning', 'swelling', 'sleeve.skinned', 'flag']) {
    const drawn = scene.getMeshByName(name);
    const local = drawn.getPositionData(true, true);
    const points = Array.from({ length: local.length / 3 }, (_, i) =>
      Vector3.TransformCoordinates(Vector3.FromArray(local, i * 3), drawn.computeWorldMatrix(true)),
    );
    const sign = scene.useRightHandedSystem ? 1 : -1;
    expectClose(
      points.map(({ x, y, z }) => [x * sign, y, z]),
      verticesAt(data, name.split('.')[0], time),
      1e-3,
    );
  }
}

describe.each([true, false])('right-handed: %s', (useRightHandedSystem) => {
  const createScene = () => Object.assign(new Scene(engine), { useRightHandedSystem });

  test('ImportMeshAsync gives animation groups that play as the data does', async () => {
    const scene = createScene();
    const { animationGroups, lights } = await ImportMeshAsync(
      bytes,
      scene,
      options({ clips: { late: { from: 6, loop: true } } }),
    );
    expectPose(scene, 0);
    const [group] = animationGroups;
    expect([group.name, group.loopAnimation, group.to, lights.length]).toEqual(['late', true, 24, 1]);
    expect(scene.activeCamera).toBeFalsy();
    group.start().pause();
    for (const frame of [3, 18]) {
      group.goToFrame(frame);
      expectPose(scene, (frame + 6) / 30);
    }
  });

  test('applyPose moves nodes, bones and vertex frames, and dispose leaves nothing', async () => {
    const scene = createScene();
    const model = createModel(scene, data, { resolveTexture: () => PNG });
    await model.ready;
    model.applyPose(sampleClip(data.clips[0], 0.7, createPose(data)));
    expectPose(scene, 0.7);
    expect(scene.textures.length).toBeGreaterThan(0);
    model.dispose();
    const kinds = [
      'meshes',
      'transformNodes',
      'materials',
      'multiMaterials',
      'textures',
      'geometries',
      'lights',
      'cameras',
      'skeletons',
      'animationGroups',
    ];
    expect(kinds.filter((kind) => scene[kind].length > 0)).toEqual([]);
  });

  test('an asset container stays out of the scene until it is added, and can be instantiated', async () => {
    const scene = createScene();
    const container = await LoadAssetContainerAsync(bytes, scene, options());
    expect(
      ['meshes', 'transformNodes', 'materials', 'textures', 'lights', 'animationGroups'].filter(
        (kind) => scene[kind].length > 0,
      ),
    ).toEqual([]);
    const [group] = container.instantiateModelsToScene((name) => name).animationGroups;
    group.start().pause();
    group.goToFrame(12);
    expectPose(scene, 0.4);
  });

  test("the file's camera sees its target ahead, and the file's +X on the right", () => {
    const scene = createScene();
    const [camera] = createModel(scene, data).container.cameras;
    const point = new Vector3(useRightHandedSystem ? 1 : -1, 2, 0);
    const seen = Vector3.TransformCoordinates(point, camera.getViewMatrix(true));
    expectClose(seen.asArray(), [1, 2, useRightHandedSystem ? -10 : 10]);
  });
});

test.each([
  [2, 3, 0.7],
  [5, 1, -2],
  [-1, 4, 3],
  [-2, 2, Math.PI / 2],
  [0, 2, 1],
])('a map tiled %d by %d and turned by %d has its matrix, in a copy of the texture too', async (u, v, angle) => {
  const placing = [`*UVW_U_TILING ${u}`, `*UVW_V_TILING ${v}`, `*UVW_ANGLE ${angle}`, '*UVW_U_OFFSET 0.3'];
  const text = file(
    materials(block('MAP_DIFFUSE', '*BITMAP "a.png"', placing)),
    object('a', {}, mesh(), '*MATERIAL_REF 0'),
  );
  const turned = parseAse(text);
  const model = createModel(new Scene(engine), turned, { resolveTexture: () => PNG });
  await model.ready;
  const { m } = model.container.textures[0].clone().getTextureMatrix();
  expectClose(
    [0, 1, 4, 5, 8, 9].map((i) => m[i]),
    mapMatrix(turned.materials[0].maps.diffuse),
  );
});

test('a file that cannot be read rejects with its cause', async () => {
  await expect(ImportMeshAsync(Buffer.from('ASEF'), new Scene(engine), options())).rejects.toThrow(/Adobe/);
});

test('a load that a callback fails leaves nothing in the scene', async () => {
  const fail = () => {
    throw new Error('Not today.');
  };
  for (const callback of ['resolveTexture', 'material']) {
    const scene = new Scene(engine);
    await expect(ImportMeshAsync(bytes, scene, options({ [callback]: fail }))).rejects.toThrow('Not today.');
    expect([scene.meshes.length, scene.transformNodes.length, scene.materials.length]).toEqual([0, 0, 0]);
  }
});

test("no path in a file leads a request out of the model's folder", async () => {
  const requests = [];
  vi.stubGlobal(
    'fetch',
    async (url) => (requests.push(url), new Response('<html>', { headers: { 'content-type': 'text/html' } })),
  );
  const paths = [
    '../up.png',
    'a/../../../up.png',
    '%2e%2e/up.png',
    '.\t./up.png',
    '/root.png',
    '//localhost/a.png',
    '\\\\localhost\\a.png',
    'http://localhost/a.png',
    'data:image/png,a',
    'a.png?b#c',
    '..',
  ];
  const objects = paths.map((_, i) => object(`o${i}`, {}, mesh(), `*MATERIAL_REF ${i}`));
  const guarded = parseAse(
    file(materials(...paths.map((path) => block('MAP_DIFFUSE', `*BITMAP "${path}"`))), ...objects),
  );
  await createModel(new Scene(engine), guarded).ready;
  expect(requests).toEqual([]);
  const model = createModel(new Scene(engine), guarded, { rootUrl: 'models/' });
  await model.ready;
  expect(requests.length).toBeGreaterThan(paths.length);
  expect(
    requests.filter(
      (url) => !/^http:\/\/127\.0\.0\.1\/game\/models\/[^?#]+$/.test(new URL(url, 'http://127.0.0.1/game/').href),
    ),
  ).toEqual([]);
  expect(model.warnings.length).toBeGreaterThan(8);
});
