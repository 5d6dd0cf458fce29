import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createVec3, determinantMat4, readVec3, scaleVec3, type Vec3Like } from '@engine/math';
import type { GameAudio } from '../game-audio';
import type { AudioLink } from '../scene/audio-link';

/** Options of {@link attachAudio}. */
export interface AttachAudioOptions {
  /** The camera that hears. @defaultValue the scene's active camera, whichever that is at the time */
  camera?: Camera;
  /** Hears from here, facing as the camera does. In a third-person game, give the player's head. */
  at?: Vec3Like;
}

/**
 * Makes the listener follow the camera, and calls `audio.update` after each frame.
 * @example attachAudio(audio, scene);
 */
export function attachAudio(audio: GameAudio, scene: Scene, options: AttachAudioOptions = {}): AudioLink {
  const { camera, at } = options;
  const { listener } = audio;
  // Vectors of our own, since the listener's may be the caller's.
  const eye = createVec3();
  const forward = (listener.forward = createVec3(0, 0, -1));
  const up = (listener.up = createVec3(0, 1, 0));
  listener.position = at ?? eye;

  const follow = (): void => {
    const m = (camera ?? scene.activeCameras?.[0] ?? scene.activeCamera)?.getWorldMatrix().m;
    if (!m) return;
    readVec3(m, 12, eye);
    readVec3(m, 4, up);
    scaleVec3(readVec3(m, 8, forward), scene.useRightHandedSystem ? -1 : 1, forward);
    // A mirrored parent, such as the root of a glTF file, swaps the camera's left and right once more.
    listener.leftHanded = scene.useRightHandedSystem === determinantMat4(m) < 0;
  };
  follow();
  const observer = scene.onAfterRenderObservable.add(() => {
    follow();
    audio.update(scene.getEngine().getDeltaTime() / 1000);
  });
  return { dispose: () => void scene.onAfterRenderObservable.remove(observer) };
}
