import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows, shadowMaps } from '@engine/render-babylon';

const scene = new Scene(new Engine(document.querySelector('canvas'), true));
new FreeCamera('camera', new Vector3(0, 4, -8)).setTarget(Vector3.Zero());
const sun = new DirectionalLight('sun', new Vector3(1, -2, 1));
const ground = CreateGround('ground', { width: 10, height: 10 });
const statue = CreateSphere('statue', { segments: 64 });
statue.position.y = 1;

// #region choose
const shadows = enableShadows(scene, { receives: () => true, casts: (mesh) => mesh !== ground });
shadows.setCasting(statue, true); // One mesh can overrule `casts`.
// #endregion choose

// #region stand-in
shadows.setStandIn(statue, CreateSphere('simple statue', { segments: 4 }));
// #endregion stand-in

// #region methods
shadows.setMethod(sun, 'volumes');
shadows.setMethod(sun, shadowMaps({ size: 2048 }));
shadows.setMethod(sun, (light, casters) => {
  const generator = new ShadowGenerator(1024, light);
  generator.useContactHardeningShadow = true;
  const map = generator.getShadowMap();
  if (map) map.renderList = casters;
  return generator; // Anything with a dispose method.
});
shadows.setMethod(sun, 'auto');
// #endregion methods

// #region look
sun.radius = 0.02;
shadows.softness = 0.05;
// #endregion look

await scene.whenReadyAsync();
scene.render();

// #region brightness
const isHidden = shadows.brightnessAt(statue.position, { ignore: statue }) < 0.2;
// #endregion brightness
console.log(`${shadows.stats.drawCalls} draw calls for shadows; the statue is ${isHidden ? 'hidden' : 'lit'}`);
