import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { addMeshBody, createSandOnMeshes, showSand } from '@engine/sand-heightspan/babylon';

const scene = new Scene(new NullEngine());
const terrain = CreateGround('hill', { width: 200, height: 200 }, scene);
terrain.rotation.x = 0.2;
const hero = CreateBox('boot', { width: 0.12, height: 0.1, depth: 0.25 }, scene);
hero.bakeTransformIntoVertices(hero.getWorldMatrix().clone().setTranslationFromFloats(0, 0.05, 0));
hero.position.y = 0.5;
const dt = 1 / 60;

// #region lay
const snow = createSandOnMeshes(terrain, {
  layers: [
    { material: 'mud', depth: 0.1 },
    { material: 'snow', depth: 0.15 },
  ],
  refillRate: 0.002, // Snowfall fills tracks by 2 mm a second.
});
showSand(scene, snow);
// #endregion lay

// #region stand
addMeshBody(snow, hero);
const ground = snow.groundFor({ mass: 70, position: hero.position });

// In each frame, after you have moved the hero:
hero.position.y = ground.heightAt(hero.position.x, hero.position.z);
snow.step(dt);
// #endregion stand

console.log(`The boot has gone down to the ${snow.layerAt({ x: 0, y: hero.position.y - 0.03, z: 0 })?.name}.`);
scene.dispose();
