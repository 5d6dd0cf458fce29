import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { attachAudio, forwardOf, positionOf } from '@engine/audio/babylon';
import { during, RATE, rms } from './analysis';
import { createAudio } from '@engine/audio';
import { renderFrames, tone } from './render';

/** A sound on a child node whose parent carries it across the view. Gives its side on screen and by ear, twice. */
export async function crossTheViewInBabylon({ rightHanded, mirrored }) {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = rightHanded;
  const camera = new TargetCamera('eye', new Vector3(0, 1, -3), scene);
  camera.setTarget(new Vector3(0.2, 1, 0));
  if (mirrored) (camera.parent = new TransformNode('mirror', scene)).scaling.x = -1;
  const horn = new TransformNode('horn', scene);
  const car = (horn.parent = new TransformNode('car', scene));
  horn.position.y = 1;
  car.position.x = 4;
  const context = new OfflineAudioContext(2, RATE, RATE);
  const audio = createAudio({ context });
  attachAudio(audio, scene);
  audio.play(tone(), { at: positionOf(horn), loop: true });

  const onScreen = [];
  const { left, right } = await renderFrames(context, (time) => {
    const half = time < 0.5 ? 0 : 1;
    car.position.x = half ? -4 : 4;
    scene.render();
    onScreen[half] = Math.sign(Vector3.TransformCoordinates(horn.getAbsolutePosition(), scene.getTransformMatrix()).x);
  });
  const byEar = [0.3, 0.8].map((from) =>
    Math.sign(rms(during(right, from, from + 0.2)) - rms(during(left, from, from + 0.2))),
  );
  return { onScreen, byEar, facing: [forwardOf(horn).z, horn.forward.z] };
}
