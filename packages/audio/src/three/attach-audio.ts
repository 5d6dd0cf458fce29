import type { Camera, Scene } from 'three';
import { createVec3, determinantMat4, readVec3, scaleVec3, type Vec3Like } from '@engine/math';
import type { GameAudio } from '../game-audio';
import type { AudioLink } from '../scene/audio-link';

/** Options of {@link attachAudio}. */
export interface AttachAudioOptions {
  /** The camera that hears. @defaultValue the camera that draws the scene; of several, the first, for as long as it draws */
  camera?: Camera;
  /** Hears from here, facing as the camera does. In a third-person game, give the player's head. */
  at?: Vec3Like;
}

/** Another camera takes over once the one that hears has missed this many of its draws. */
const MISSED_DRAWS = 8;
/** Draws this many milliseconds apart or less are passes of one frame. */
const SAME_FRAME = 2;

/**
 * Makes the listener follow the camera, and calls `audio.update` after each frame. It takes over `scene.onBeforeRender`
 * and `scene.onAfterRender`, and goes on calling what you had put there.
 * @example attachAudio(audio, scene);
 */
export function attachAudio(audio: GameAudio, scene: Scene, options: AttachAudioOptions = {}): AudioLink {
  const { listener } = audio;
  // Vectors of our own, since the listener's may be the caller's.
  const eye = createVec3();
  const forward = (listener.forward = createVec3(0, 0, -1));
  const up = (listener.up = createVec3(0, 1, 0));
  listener.position = options.at ?? eye;
  let hearing = options.camera;
  let missed = 0;
  let depth = 0;
  let last = -Infinity;
  let isAttached = true;

  const follow = (camera: Camera): void => {
    camera.updateWorldMatrix(true, false);
    const m = camera.matrixWorld.elements;
    readVec3(m, 12, eye);
    readVec3(m, 4, up);
    scaleVec3(readVec3(m, 8, forward), -1, forward);
    listener.leftHanded = determinantMat4(m) < 0;
  };
  if (hearing) follow(hearing);

  const { onBeforeRender, onAfterRender } = scene;
  const before = (scene.onBeforeRender = (...args) => {
    depth++;
    onBeforeRender.apply(scene, args);
  });
  const after = (scene.onAfterRender = (...args) => {
    onAfterRender.apply(scene, args);
    const camera = args[2];
    // A mirror draws the scene from within the main draw, and a reflection probe through a cube of cameras.
    depth = Math.max(0, depth - 1);
    if (!isAttached || depth > 0 || camera.parent?.type === 'CubeCamera') return;
    if (!options.camera && camera !== hearing && hearing && ++missed < MISSED_DRAWS) return;
    hearing = options.camera ?? camera;
    missed = 0;
    const now = performance.now();
    follow(hearing);
    if (now - last <= SAME_FRAME) return;
    audio.update((now - last) / 1000);
    last = now;
  });
  return {
    dispose() {
      isAttached = false;
      if (scene.onBeforeRender === before) scene.onBeforeRender = onBeforeRender;
      if (scene.onAfterRender === after) scene.onAfterRender = onAfterRender;
    },
  };
}
