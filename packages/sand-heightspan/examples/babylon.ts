import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createSand } from '@engine/sand-heightspan';
import { addMeshBody, showSand } from '@engine/sand-heightspan/babylon';

const scene = new Scene(new NullEngine());
const ball = CreateSphere('ball', { diameter: 0.2, segments: 12 }, scene);
ball.position.set(0.5, 0.3, 0.5);

// #region show
const sand = createSand({ columns: 128, material: 'snow' });
const view = showSand(scene, sand);
addMeshBody(sand, ball);

ball.position.y = 0.16;
sand.step(1 / 60); // The body follows its mesh.
// #endregion show

view.update();
console.log(`The snow under the ball is ${sand.heightAt(0.5, 0.5).toFixed(2)} m deep.`);
scene.dispose();
