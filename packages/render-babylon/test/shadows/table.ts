// A camera looks along a sun's rays, so the shadows on a screen behind a scene must be the scene's own outline.
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { enableShadows } from '@engine/render-babylon';
import { SCENES } from '@engine/test-kit/scenes';
import { capture, createMatte, createScene, photograph } from './page-tools';

const SCREEN_LAYER = 0x10000000;
/** These are drawn, but let light through. */
const CAST_NOTHING = /wireframe|glass/;

async function checkScene(engine: AbstractEngine, name: string) {
  const scene = createScene(engine, [3, 4, -11], [0, 0, 0]);
  const camera = Object.assign(scene.cameras[0], {
    mode: 1,
    orthoLeft: -7.5,
    orthoRight: 7.5,
    orthoTop: 5,
    orthoBottom: -5,
  });
  SCENES[name].build(scene);
  // Babylon tells shaders apart by their plugins' class names, which the table's share. A define keeps them apart.
  const defines = { [name.replaceAll(' ', '_')]: true };
  if (name.includes('shader')) new MaterialPluginBase(scene.meshes[0].material, 'Mark', 600, defines, true, true);
  // Both sides of a face block light.
  for (const { material } of scene.meshes) {
    for (const each of material?.subMaterials ?? [material]) if (each) each.backFaceCulling = false;
  }
  const onBlack = await photograph(scene);
  scene.clearColor = new Color4(1, 1, 1, 1);
  const onWhite = capture(scene);

  const way = new Vector3(-3, -4, 11).normalize();
  new DirectionalLight('sun', way, scene);
  const screen = CreatePlane('screen', { size: 30 }, scene);
  Object.assign(screen, {
    position: way.scale(9),
    material: createMatte(scene),
    receiveShadows: true,
    layerMask: SCREEN_LAYER,
  });
  screen.lookAt(way.scale(20));
  // The scene's own clip planes must not cut the screen.
  for (const key of ['', 2, 3, 4, 5, 6].map((n) => `clipPlane${n}`)) {
    if (scene[key]) screen.material[key] = Object.assign(scene[key].clone(), { d: -1e3 });
  }
  camera.layerMask = SCREEN_LAYER;
  const warnings: string[] = [];
  const log = Logger.Warn;
  Logger.Warn = (message) => void warnings.push(String(message));
  enableShadows(scene, { mapMegabytes: 32 }).setCasting(screen, false);
  const shaded = await photograph(scene).finally(() => (Logger.Warn = log));
  scene.dispose();

  const width = engine.getRenderWidth();
  const through = (pixel: number): number => onWhite[4 * pixel] - onBlack[4 * pixel];
  let [solid, wrong] = [0, 0];
  for (let pixel = 0; pixel < shaded.length / 4; pixel++) {
    const isLit = shaded[4 * pixel] > 100;
    const isEven = [-width, -1, 1, width].every((step) => through(pixel + step) === through(pixel));
    if (isEven && through(pixel) === 0) solid++;
    if (isEven && through(pixel) === 0 && isLit !== CAST_NOTHING.test(name)) wrong++;
    if (isEven && through(pixel) === 255 && !isLit) wrong++;
  }
  return { solid, wrong, warnings };
}

export async function checkTable(engine: AbstractEngine, names = Object.keys(SCENES)) {
  const results = {};
  for (const name of names) results[name] = await checkScene(engine, name);
  return results;
}
