import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
// #region glue
import { createWorld } from '@engine/bsp';
import { attachCharacter, attachDoor, buildBspFromMeshes, collideCamera } from '@engine/bsp/babylon';

const scene = new Scene(new NullEngine());
CreateGround('ground', { width: 20, height: 20 }, scene);
CreateBox('wall', { width: 1, height: 6, depth: 20 }, scene).position.x = 5;
const world = createWorld(buildBspFromMeshes(scene.meshes));

// Make doors and characters after the build, or leave them out of it with `include`.
const gate = CreateBox('gate', { size: 2 }, scene);
gate.position.z = 5;
attachDoor(gate, world); // Animate the mesh as you like: its collision follows.

const hero = CreateBox('hero', { size: 0.6 }, scene);
attachCharacter(hero, world, { height: 0.6, anchorHeight: 0.3 }).move(new Vector3(9, 0, 0));
console.log(hero.position.x.toFixed(1)); // 4.2

const camera = new FreeCamera('eye', new Vector3(0, 1.65, 0), scene);
collideCamera(camera, world, { eyeHeight: 1.65 }); // Its own keys now walk it, with steps and gravity.
// #endregion glue
scene.getEngine().dispose();
