import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { SCENES, withScene } from '@engine/test-kit/scenes';
import { expect, test } from 'vitest';
import { SceneWatcher } from '../src/babylon';

// V8 boxes a fraction that one of Babylon's getters returns wherever it does not inline that getter, which varies from run
// to run. So every number that is read through one is whole here, and what is left is the reader's own doing.
test('a scene that holds still is watched with no allocation', () =>
  withScene(SCENES['a morphed skin'], (scene) => {
    for (const name of ['thin instances', 'an instance', 'an alpha test', "a material's clipPlane3"])
      SCENES[name].build(scene);
    scene.meshes[0].morphTargetManager.getTarget(0).influence = 1;
    scene.meshes.at(-1).material.clipPlane3.normal = new Vector3(1, 1, 1);
    const camera = new FreeCamera('eye', new Vector3(0, 0, -9), scene);
    const watcher = new SceneWatcher(scene);
    expect(bytesPerCall(() => watcher.update(camera))).toBeLessThan(1);
  }));
