import type { Scene } from '@babylonjs/core/scene.js';
import { driveAnimations } from '@engine/scene-reader/internals/clock';

/** What the scene's clock follows. */
export interface GameClock {
  /** Seconds since the last frame. */
  readonly frameTime: number;
  readonly paused: boolean;
}

/**
 * Makes a scene keep to the game's clock, also when that is driven by hand. A pause stops animations and particles, and
 * leaves the engine's own time running, so that cameras can still be turned.
 */
export function followGameClock(scene: Scene, clock: GameClock): void {
  const ratio = scene.getAnimationRatio.bind(scene);
  driveAnimations(scene, () => (clock.paused ? 0 : clock.frameTime * 1000 * scene.animationTimeScale));
  scene.getEngine().getDeltaTime = () => clock.frameTime * 1000;
  scene.getAnimationRatio = () => (clock.paused ? 0 : ratio());
}
