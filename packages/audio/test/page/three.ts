import { Object3D, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { createAudio } from '@engine/audio';
import { attachAudio, forwardOf, positionOf } from '@engine/audio/three';
import { during, RATE, rms } from './analysis';
import { renderFrames, tone } from './render';

/** As in Babylon's test, but with a second camera that draws a rear view in every frame. */
export async function crossTheViewInThree({ mirrored }) {
  const renderer = new WebGLRenderer();
  renderer.setSize(2, 2);
  const [scene, camera, rearView] = [new Scene(), new PerspectiveCamera(), new PerspectiveCamera()];
  const [mount, car, horn] = [new Object3D(), new Object3D(), new Object3D()];
  scene.add(mount.add(camera), car.add(horn));
  camera.position.set(0, 1, -3);
  camera.lookAt(0.2, 1, 0);
  if (mirrored) mount.scale.x = -1;
  horn.position.y = 1;
  const context = new OfflineAudioContext(2, RATE, RATE);
  const audio = createAudio({ context });
  attachAudio(audio, scene);
  audio.play(tone(), { at: positionOf(horn), loop: true });

  // The frames of an offline render come faster than any screen's.
  const { now } = performance;
  performance.now = () => 1000 * context.currentTime;
  const onScreen = [];
  const { left, right } = await renderFrames(context, (time) => {
    const half = time < 0.5 ? 0 : 1;
    car.position.x = half ? -4 : 4;
    renderer.render(scene, camera);
    renderer.render(scene, rearView);
    onScreen[half] = Math.sign(camera.worldToLocal(horn.getWorldPosition(new Vector3())).x);
  });
  performance.now = now;
  renderer.dispose();
  const byEar = [0.3, 0.8].map((from) =>
    Math.sign(rms(during(right, from, from + 0.2)) - rms(during(left, from, from + 0.2))),
  );
  return { onScreen, byEar, facing: [forwardOf(horn).z, horn.getWorldDirection(new Vector3()).z] };
}
