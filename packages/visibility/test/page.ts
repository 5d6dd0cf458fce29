import { Engine } from '@babylonjs/core/Engines/engine.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { createRandom } from '@engine/math';
import { mazeMesh } from '@engine/test-kit/maze';
import { enableCulling } from '@engine/visibility/babylon';
import { createMazeScene } from './maze-scene';

export async function comparePictures() {
  const random = createRandom(1);
  const places = Array.from({ length: 60 }, () => ({ x: 44 * random() - 22, y: 1.6, z: 52 * random() - 26 }));
  const engine = new Engine(document.querySelector('canvas'), false);
  const { scene, level, bounds, look } = createMazeScene(engine, places);
  const materials = ['first', 'second'].map((name) => new StandardMaterial(name, scene));
  level.material = Object.assign(new MultiMaterial('both', scene), { subMaterials: materials });
  level.subMeshes = [];
  new SubMesh(0, 0, level.getTotalVertices(), 0, 6000, level);
  new SubMesh(1, 0, level.getTotalVertices(), 6000, level.getTotalIndices() - 6000, level);

  const result = { bakes: 0, changedPixels: 0, colours: 0, allIndices: 0, culledIndices: 0 };
  const options = {
    meshes: [level],
    eyeBounds: bounds,
    onProgress: (share: number) => (result.bakes += +(share === 0)),
  };
  const draw = async (counter: 'allIndices' | 'culledIndices') => {
    await scene.whenReadyAsync();
    const pixels: number[] = [];
    for (const [i, spawn] of mazeMesh().spawns.entries()) {
      look({ ...spawn, y: 1.6 }, 2 * i);
      scene.render();
      result[counter] += scene.getActiveIndices();
      const { buffer } = await engine.readPixels(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
      for (const pixel of new Uint32Array(buffer)) pixels.push(pixel);
    }
    return pixels;
  };

  (await enableCulling(scene, options)).dispose();
  const culling = await enableCulling(scene, options);
  scene.render();
  // A change that needs a new shader must reach the chunks too.
  materials[1].disableLighting = true;
  materials[1].emissiveColor.set(0.2, 0.6, 0.2);
  const culled = await draw('culledIndices');
  // The triangles keep their order, so that ties in depth fall the same way.
  const { getActiveMeshCandidates, getActiveSubMeshCandidates } = scene;
  scene.setDefaultCandidateProviders();
  const whole = await draw('allIndices');
  Object.assign(scene, { getActiveMeshCandidates, getActiveSubMeshCandidates });
  culling.dispose();
  return {
    ...result,
    colours: new Set(whole).size,
    changedPixels: whole.filter((pixel, i) => pixel !== culled[i]).length,
  };
}
