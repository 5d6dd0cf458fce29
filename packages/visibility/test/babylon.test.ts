import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { bakePvs } from '@engine/visibility';
import { enableCulling } from '@engine/visibility/babylon';
import { expect, test } from 'vitest';
import { hall } from './scenes';

function createScene() {
  const scene = new Scene(new NullEngine());
  const camera = new FreeCamera('camera', new Vector3(-8, 1.5, 3), scene);
  camera.rotation.y = Math.PI / 2;
  const level = new Mesh('hall', scene);
  level.setVerticesData('position', [...hall().positions]);
  level.setIndices(hall().indices);
  const wall = CreateBox('wall', { width: 0.2, height: 4, depth: 7 }, scene);
  wall.position.set(0, 1.5, 3);
  const crate = CreateBox('crate', {}, scene);
  crate.position.set(8, 1, 3);
  const drawn = () => {
    scene.render();
    return scene.meshes.filter((mesh) => camera.isActiveMesh(mesh as Mesh)).map(({ name }) => name);
  };
  return { scene, camera, level, wall, crate, drawn };
}

test('one line culls meshes and chunks, touches no flag, and is undone by dispose', async () => {
  const { scene, level, crate, drawn } = createScene();
  const culling = await enableCulling(scene);
  await expect(enableCulling(scene)).rejects.toMatchObject({ code: 'ALREADY_CULLED' });
  expect(drawn()).toEqual(['hall', 'wall']);
  const runs = scene.getActiveSubMeshCandidates(level);
  const corners = runs.data.slice(0, runs.length).reduce((sum, run) => sum + run.indexCount, 0);
  expect(corners).toBeGreaterThan(300);
  expect(corners).toBeLessThan(level.getTotalIndices() / 2);
  expect([crate.isVisible, crate.isEnabled(), level.subMeshes.length]).toEqual([true, true, 1]);

  culling.enabled = false;
  expect(drawn()).toContain('crate');
  culling.enabled = true;
  culling.dispose();
  expect(drawn()).toContain('crate');
  expect(level.getIndices()).toEqual(hall().indices);
});

test('what moves is followed, and a wall that moves or is hidden pauses the culling', async () => {
  const { scene, level, wall, crate, drawn } = createScene();
  const warnings: string[] = [];
  const culling = await enableCulling(scene, { meshes: [level, wall], onWarning: (text) => warnings.push(text) });
  const isCrateDrawnAfter = (change: () => unknown) => (change(), drawn().includes('crate'));
  expect(isCrateDrawnAfter(() => (crate.position.x = -3))).toBe(true);
  expect(isCrateDrawnAfter(() => (crate.position.x = 3))).toBe(false);
  expect(isCrateDrawnAfter(() => wall.setEnabled(false))).toBe(true);
  expect(culling.displaced).toBe(wall);
  expect(isCrateDrawnAfter(() => wall.setEnabled(true))).toBe(false);
  expect(isCrateDrawnAfter(() => (wall.position.y = 9))).toBe(true);
  expect(warnings).toEqual([expect.stringContaining('"wall"')]);
});

test('a hidden caster counts when its shadow is seen, and a frozen view stays put', async () => {
  const { scene, camera, level, wall, crate, drawn } = createScene();
  const culling = await enableCulling(scene, { meshes: [level, wall] });
  drawn();
  const light = new PointLight('light', new Vector3(11, 1, 3), scene);
  expect([culling.isLightVisible(light), culling.isShadowVisible(light, crate)]).toEqual([true, true]);
  light.range = 5;
  expect([culling.isLightVisible(light), culling.isShadowVisible(light, crate)]).toEqual([false, false]);
  culling.frozen = true;
  camera.position.x = 4;
  expect(drawn()).toContain('culled');
  expect(drawn()).not.toContain('crate');
  culling.frozen = false;
  expect(drawn()).toEqual(['hall', 'crate']);
});

test('a see-through wall hides nothing, and a bake of other meshes is refused', async () => {
  const { scene, wall, drawn } = createScene();
  await expect(enableCulling(scene, { pvs: await bakePvs(hall()) })).rejects.toMatchObject({ code: 'PVS_MISMATCH' });
  wall.material = Object.assign(new StandardMaterial('glass', scene), { alpha: 0.5 });
  await enableCulling(scene);
  expect(drawn()).toContain('crate');
});

test('a mesh with thin instances no longer counts as standing where it was baked', async () => {
  const { scene, level, wall, crate, drawn } = createScene();
  const culling = await enableCulling(scene, { meshes: [level, wall, crate], onWarning: () => {} });
  expect(drawn()).not.toContain('crate');
  scene.getEngine().getCaps().instancedArrays = true;
  crate.thinInstanceAdd(Matrix.Translation(-11, 0, 0));
  expect(drawn()).toContain('crate');
  expect(culling.displaced).toBe(crate);
});

test('glass hides nothing where it shares a mesh that has no indices', async () => {
  const { scene, level, wall, drawn } = createScene();
  wall.convertToUnIndexedMesh().setIndices([]);
  const glass = Object.assign(new StandardMaterial('glass', scene), { alpha: 0.5 });
  wall.material = Object.assign(new MultiMaterial('both', scene), { subMaterials: [glass, scene.defaultMaterial] });
  wall.subMeshes = [];
  new SubMesh(0, 0, 24, 0, 0, wall);
  new SubMesh(1, 24, 12, 0, 0, wall);
  await enableCulling(scene, { meshes: [level, wall] });
  expect(drawn()).toContain('crate');
});

test('a view that is frozen before the first frame keeps that frame, and outlines in three colours', async () => {
  const { scene, camera, level, wall, drawn } = createScene();
  const culling = await enableCulling(scene, { meshes: [level, wall] });
  culling.frozen = true;
  drawn();
  camera.position.x = 4;
  expect(drawn()).not.toContain('crate');
  const [positions, colours] = ['position', 'color'].map((kind) => scene.getMeshByName('culled').getVerticesData(kind));
  const spans = new Map<number, number[]>();
  for (let i = 0; 3 * i < positions.length; i++) {
    const [low, high] = spans.get(colours[4 * i + 1]) ?? [Infinity, -Infinity];
    spans.set(colours[4 * i + 1], [Math.min(low, positions[3 * i]), Math.max(high, positions[3 * i])]);
  }
  // By how green they are: red behind the wall, grey behind the eye, and yellow from the eye forward.
  const [red, grey, yellow] = [...spans].sort(([a], [b]) => a - b).map(([, span]) => span);
  expect([red[0] >= 0, red[1], grey[0], yellow[0], yellow[1] > -8]).toEqual([true, 12, -12, -8, true]);
});

test.runIf(hasChromium())(
  'in a page, the picture is the same with culling as without, and the bake is cached',
  async () => {
    const { call, errors, close } = await openPage(new URL('./page.ts', import.meta.url));
    try {
      const result = await call<Record<string, number>>('comparePictures');
      expect(errors).toEqual([]);
      expect(result).toMatchObject({ bakes: 1, changedPixels: 0 });
      expect(result.colours).toBeGreaterThan(20);
      expect(result.culledIndices).toBeLessThan(result.allIndices / 2);
    } finally {
      await close();
    }
  },
);
