import type { Scene } from '@babylonjs/core/scene.js';

/** The seconds by which effects advance in this frame. Like Babylon's own particles, they stand still in a paused game. */
export function effectTime(scene: Scene): number {
  return scene.getAnimationRatio() === 0 ? 0 : scene.getEngine().getDeltaTime() / 1000;
}
