import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { EngineError } from '@engine/math';
import { createCameraMover, type CameraCollision, type CameraOptions } from '../glue/camera-mover';
import type { Level } from '../world/world';
import { toMovableNode } from './movable-node';

/**
 * Keeps a free or universal camera out of the walls, whatever moves it, until the camera or the result is disposed of.
 * @example collideCamera(camera, bsp, { eyeHeight: 1.65 });
 */
export function collideCamera(camera: TargetCamera, level: Level, options: CameraOptions = {}): CameraCollision {
  if ('alpha' in camera) {
    throw new EngineError(
      'BAD_OPTION',
      'An orbiting camera works out its own position at every frame. Shorten its radius with sweepSphere instead.',
    );
  }
  const { update, dispose, ...collision } = createCameraMover(toMovableNode(camera), level, options);
  const observer = camera.onAfterCheckInputsObservable.add(() => update(camera.getEngine().getDeltaTime() / 1000));
  return {
    ...collision,
    dispose() {
      camera.onAfterCheckInputsObservable.remove(observer);
      dispose();
    },
  };
}
