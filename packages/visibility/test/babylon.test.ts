import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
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
