import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.query.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Engines/Extensions/engine.query.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import '@babylonjs/core/Rendering/boundingBoxRenderer.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableCulling } from '@engine/visibility/babylon';
import { createCity, splitCity } from '../test/city';

const NAMES = ['ours', 'frustum alone', 'octree', 'occlusion queries'] as const;
/** Frames that let the occlusion queries catch up with a new place, and frames that are then timed. */
const SETTLING = 2;
const TIMED = 3;

/** One scene takes each way of culling in turn, since four cities would not fit the processor's caches alike. */
export async function timeFrames(places: number): Promise<(string | number)[][]> {
  const engine = new Engine(document.querySelector('canvas'), false);
  const scene = new Scene(engine);
  const camera = Object.assign(new FreeCamera('camera', new Vector3(), scene), {
    minZ: 0.1,
    maxZ: 2000,
    fov: 2 * Math.atan(9 / 16),
  });
  new HemisphericLight('sky', new Vector3(0.3, 1, 0.6), scene);
  const material = new StandardMaterial('concrete', scene);
  const city = createCity(30);
  for (const { positions, indices } of splitCity(city)) {
    // Babylon winds its fronts the other way.
    const data = Object.assign(new VertexData(), { positions, indices: indices.toReversed(), normals: [] });
    VertexData.ComputeNormals(positions, data.indices, data.normals);
    data.applyToMesh(Object.assign(new Mesh('part', scene), { material }).freezeWorldMatrix());
  }
  await scene.whenReadyAsync();
  material.freeze();

  const all = scene.getActiveMeshCandidates;
  const culling = await enableCulling(scene);
  const ours = scene.getActiveMeshCandidates;
  const octree = scene.createOrUpdateSelectionOctree(64, 4);
  const lists = {
    ours,
    'frustum alone': all,
    octree: () => octree.select(scene.frustumPlanes),
    'occlusion queries': all,
  };
  const meter = new SceneInstrumentation(scene);
  const runs = NAMES.map((name) => ({ name, times: [] as number[], calls: 0 }));
  for (let place = -1; place < places; place++) {
    const { x, y, z } = city.eyes[place + 1];
    camera.position.set(x, y, z);
    camera.rotation.y = place;
    for (const run of runs) {
      scene.getActiveMeshCandidates = lists[run.name];
      culling.enabled = run.name === 'ours';
      for (const mesh of scene.meshes) {
        mesh.occlusionType =
          run.name === 'occlusion queries' ? AbstractMesh.OCCLUSION_TYPE_OPTIMISTIC : AbstractMesh.OCCLUSION_TYPE_NONE;
        mesh.occlusionQueryAlgorithmType = AbstractMesh.OCCLUSION_ALGORITHM_TYPE_CONSERVATIVE;
      }
      const times: number[] = [];
      for (let frame = -SETTLING; frame < TIMED; frame++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        engine.beginFrame();
        scene.render();
        engine.endFrame();
        await engine.readPixels(0, 0, 1, 1);
        if (frame >= 0) times.push(performance.now() - start);
      }
      if (place < 0) continue;
      run.times.push(times.sort((a, b) => a - b)[TIMED >> 1]);
      run.calls += meter.drawCallsCounter.current;
    }
  }
  return runs.map(({ name, times, calls }) => [
    name,
    times.reduce((sum, time) => sum + time) / places,
    Math.round(calls / places),
  ]);
}
