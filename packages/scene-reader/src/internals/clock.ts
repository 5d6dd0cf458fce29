import type { Scene } from '@babylonjs/core/scene.js';
import { requireInternals } from './check';

/** Makes a scene's animations advance by `elapsed()` milliseconds a frame. Left alone, they read the wall clock. */
export function driveAnimations(scene: Scene, elapsed: () => number): void {
  const prototype = Object.getPrototypeOf(scene) as Scene;
  requireInternals(scene.getEngine(), "The game's clock", {
    'Scene._animate': () => typeof prototype._animate === 'function',
  });
  // The method is looked up late, because importing animations replaces it.
  scene._animate = (milliseconds = elapsed()) => prototype._animate.call(scene, milliseconds);
}
