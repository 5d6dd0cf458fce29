import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { SCENES, withScene } from '@engine/test-kit/scenes';
import { expect, test } from 'vitest';
import { SceneWatcher } from '../src/babylon';

test('a scene that holds still is watched with no allocation', () =>
  withScene(SCENES['a morphed skin'], (scene) => {
    for (const name of ['thin instances', 'an instance', 'a blended material', "a material's clipPlane3"])
      SCENES[name].build(scene);
    const camera = new FreeCamera('eye', new Vector3(0, 0, -9), scene);
    const watcher = new SceneWatcher(scene);
    expect(bytesPerCall(() => watcher.update(camera))).toBeLessThan(1);
  }));
