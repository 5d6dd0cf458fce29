import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { parseAse } from '@engine/ase-loader';
import { createModel, registerAseLoader } from '@engine/ase-loader/babylon';

registerAseLoader();
const engine = new Engine(document.querySelector('canvas'), false, { preserveDrawingBuffer: true });

/** From now on, the page obeys this Content-Security-Policy too. */
export function enforce(content) {
  document.head.append(
    Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
  );
}

/** Looks at a model from +Z, lit from there, and names the colour in each quarter: the top two, then the bottom two. */
export async function quarters(url, useRightHandedSystem) {
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem });
  scene.clearColor.set(0, 0, 0, 1);
  new TargetCamera('eye', new Vector3(0, 0, 2), scene).setTarget(Vector3.Zero());
  new DirectionalLight('sun', new Vector3(0, 0, -1), scene).specular.set(0, 0, 0);
  const { meshes } = await ImportMeshAsync(url, scene);
  // A copy of a material copies its textures.
  if (!useRightHandedSystem) meshes[1].material = meshes[1].material.clone('copy');
  await scene.whenReadyAsync();
  scene.render();
  const colors = [];
  for (const [x, y] of [
    [12, 52],
    [52, 52],
    [12, 12],
    [52, 12],
  ]) {
    const pixel = await engine.readPixels(x, y, 1, 1);
    colors.push([...'rgb'].filter((_, i) => pixel[i] > 180).join(''));
  }
  scene.dispose();
  return colors;
}

/** Disposes a model while its image is being decoded, and gives the textures that are left once it is `ready`. */
export async function disposeEarly(text) {
  const scene = new Scene(engine);
  const model = createModel(scene, parseAse(text), { rootUrl: 'models/' });
  const add = model.container.textures.push;
  model.container.textures.push = function (texture) {
    queueMicrotask(model.dispose);
    return add.call(this, texture);
  };
  await model.ready;
  const left = scene.textures.length;
  scene.dispose();
  return left;
}
