import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createRandom, mergeMeshes, transformMesh, type MeshLike } from '@engine/math';
import { bakePvs, findCell, isBoxVisible, loadOrBakePvs, loadPvs, savePvs } from '@engine/visibility';
import { enableCulling, type Culling, type CullingOptions } from '@engine/visibility/babylon';
import { expect, test } from 'vitest';
import { runCli, toObj } from './command-line';
import { boxAround, randomPoint } from './oracle';
import { hall, sheet, wall } from './scenes';

const level = [hall(), wall(2), sheet([-7, 0, 0], [0, 3, 0], [3, 0, 5])];
const folder = mkdtempSync(join(tmpdir(), 'visibility-'));
writeFileSync(join(folder, 'hall.obj'), toObj(level));
runCli(folder, 'hall.obj', '--cell-size', '4');
const bytes = readFileSync(join(folder, 'hall.pvs'));
rmSync(folder, { recursive: true });

const urlOf = (file: Uint8Array) => `data:;base64,${Buffer.from(file).toString('base64')}`;

/** The level as another loader might give it: its meshes in another order, wound the other way, and rounded. */
function createScene(signOfX = 1, meshes: MeshLike[] = level) {
  const scene = new Scene(new NullEngine());
  new FreeCamera('camera', new Vector3(), scene);
  const place = Matrix.RotationY(0.7).multiply(Matrix.Translation(3.3, 1.1, -7.7));
  const built = meshes.toReversed().map((source) => {
    const { positions, indices } = transformMesh(Matrix.Invert(place).asArray(), source);
    const mesh = new Mesh('part', scene);
    mesh.setVerticesData('position', new Float32Array(positions));
    mesh.setIndices(indices.map((_, i) => indices[i + [2, 0, -2][i % 3]]));
    return mesh.setPreTransformMatrix(place.multiply(Matrix.Scaling(signOfX, 1, 1)));
  });
  return { scene, divider: built[1] };
}

/** Gives the culling if the file is used, and the warning if a bake begins. */
async function cullFromFile(scene: Scene, options: CullingOptions = {}) {
  let warning = '';
  const onProgress = () => expect.fail('baking');
  const onWarning = (text: string) => (warning = text);
  return enableCulling(scene, { url: urlOf(bytes), onProgress, onWarning, ...options }).catch(() => warning);
}

test.each([1, -1])("the command line's file is used by URL, with X times %i", async (sign) => {
  const { scene, divider } = createScene(sign);
  const culling = await cullFromFile(scene, { live: false });
  if (typeof culling === 'string') expect.fail(culling.slice(-80));

  const file = loadPvs(bytes);
  const random = createRandom(1);
  const answers = new Set<boolean>();
  for (let i = 0; i < 2000; i++) {
    const [eye, point] = [file.bounds, boxAround({ x: 0, y: 1.5, z: 3 }, 4)].map((box) => randomPoint(random, box));
    const [ourEye, ourPoint] = [eye, point].map(({ x, y, z }) => ({ x: sign * x, y, z }));
    const isVisible = isBoxVisible(file, eye, boxAround(point, 0.3));
    expect(findCell(culling.pvs, ourEye)).toBe(findCell(file, eye));
    expect(isBoxVisible(culling.pvs, ourEye, boxAround(ourPoint, 0.3))).toBe(isVisible);
    answers.add(isVisible);
  }
  expect(answers.size).toBe(2);

  scene.cameras[0].position.set(sign * 8, 1.5, 3);
  (scene.cameras[0] as FreeCamera).rotation.y = (-sign * Math.PI) / 2;
  scene.render();
  expect(scene.getActiveMeshes().length).toBe(2);
  divider.isVisible = false;
  scene.render();
  expect([culling.displaced === divider, scene.getActiveMeshes().length]).toEqual([true, 2]);
});

test('a mirrored bake can be saved and served, and is not taken for the original', async () => {
  const { pvs } = await enableCulling(createScene(-1).scene, { pvs: loadPvs(bytes) });
  const url = urlOf(savePvs(pvs));
  expect(await cullFromFile(createScene(-1).scene, { url })).toHaveProperty('pvs');
  const original = await bakePvs(level, { grid: { x: 2, z: 1 } });
  const mirrored = savePvs((await enableCulling(createScene(-1).scene, { pvs: original })).pvs);
  const loaded = await loadOrBakePvs(level, { url: urlOf(mirrored), grid: { x: 2, z: 1 }, onWarning: () => {} });
  expect(loaded).toEqual(original);
});

test('a level whose box is symmetrical is mirrored by what is in it', async () => {
  const corner = mergeMeshes([sheet([-12, 0, 0], [0, 0, 6], [24, 0, 0]), wall(5)]);
  const url = urlOf(savePvs(await bakePvs(corner, { cellSize: 6 })));
  for (const sign of [1, -1]) {
    const { pvs } = (await cullFromFile(createScene(sign, [corner]).scene, { url })) as Culling;
    const seen = [2, 8].map((x) => isBoxVisible(pvs, { x: 0, y: 1, z: 3 }, boxAround({ x: sign * x, y: 1, z: 3 }, 0)));
    expect(seen).toEqual([true, false]);
  }
});

test('the file is stale once the level, what hides, or an option that is given has changed', async () => {
  const dented = hall();
  dented.positions[3 * 402 + 2] += 0.1;
  const glazed = createScene();
  glazed.divider.material = Object.assign(new StandardMaterial('glass', glazed.scene), { alpha: 0.5 });
  const eyeBounds = boxAround({ x: 0, y: 1.5, z: 3 }, 1);
  const cases: [Scene, CullingOptions?][] = [
    [createScene(1, level.with(0, dented)).scene],
    // Half of the wall is folded on the other half, and its box stays the same.
    [createScene(1, level.with(1, { ...wall(2), indices: [0, 1, 2, 0, 2, 1] })).scene],
    [createScene(1, level.with(1, wall(2.1))).scene],
    [createScene(1, level.slice(0, 2)).scene],
    [createScene(1, [...level, wall(5)]).scene],
    [glazed.scene],
    [createScene().scene, { cellSize: 5 }],
    [createScene().scene, { eyeBounds }],
  ];
  for (const [scene, options] of cases) expect(await cullFromFile(scene, options)).toMatch(/other meshes or options/);
  expect(await cullFromFile(createScene().scene, { cellSize: 4 })).toHaveProperty('pvs');
});
