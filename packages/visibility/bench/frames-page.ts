import '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.query.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Engines/Extensions/engine.query.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import '@babylonjs/core/Rendering/boundingBoxRenderer.js';
import type { Vec3Like } from '@engine/math';
import { enableCulling } from '@engine/visibility/babylon';
import { createMazeScene } from '../test/maze-scene';

const PLACES = 12;
const TIMED = 2;

export async function timeFrames(eyes: Vec3Like[]): Promise<(string | number)[][]> {
  const engine = new Engine(document.querySelector('canvas'), false);
  const runs = ['ours', 'frustum alone', 'octree', 'occlusion queries'].map((name) => {
    const parts = createMazeScene(engine, eyes);
    return { name, ...parts, meter: new SceneInstrumentation(parts.scene), time: 0, calls: 0 };
  });
  const [ours, , octree, queries] = runs;
  await enableCulling(ours.scene, { meshes: [ours.level], eyeBounds: ours.bounds, cache: null });
  octree.scene.createOrUpdateSelectionOctree();
  for (const sphere of queries.spheres) {
    sphere.occlusionType = AbstractMesh.OCCLUSION_TYPE_OPTIMISTIC;
    sphere.occlusionQueryAlgorithmType = AbstractMesh.OCCLUSION_ALGORITHM_TYPE_CONSERVATIVE;
  }
  for (const { scene } of runs) await scene.whenReadyAsync();

  for (let place = -1; place < PLACES; place++) {
    for (const run of runs) {
      run.look(eyes[place + 1], place);
      for (let frame = -2; frame < TIMED; frame++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        engine.beginFrame();
        run.scene.render();
        engine.endFrame();
        await engine.readPixels(0, 0, 1, 1);
        if (place < 0 || frame < 0) continue;
        run.time += performance.now() - start;
        run.calls += run.meter.drawCallsCounter.current;
      }
    }
  }
  return runs.map(({ name, time, calls }) => [name, time / PLACES / TIMED, Math.round(calls / PLACES / TIMED)]);
}
