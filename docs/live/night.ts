// #region imports
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_lights_punctual.js';
import { createAudio } from '@engine/audio';
import { attachAudio, createAcoustics } from '@engine/audio/babylon';
import { createWorld } from '@engine/bsp';
import { attachCharacter, attachDoor, buildBspFromMeshes, createSphereSweeper } from '@engine/bsp/babylon';
import { enableShadows } from '@engine/render-babylon/shadows';
import { createGame, createSkyBox, createThirdPersonCamera, createTouchControls } from '@engine/render-babylon/shell';
import { addMeshBody, createSandOnMeshes, showSand } from '@engine/sand-heightspan/babylon';
import { enableCulling } from '@engine/visibility/babylon';
// #endregion imports

// #region load
const game = await createGame(document.querySelector('canvas'), { update, autoStart: false });
const { scene, input } = game;
const level = await ImportMeshAsync(new URL('./assets/level.glb', import.meta.url).href, scene);
const figure = await ImportMeshAsync(new URL('./assets/hero.glb', import.meta.url).href, scene);
const [ground, door, bell] = ['ground', 'door', 'bell'].map((name) => scene.getMeshByName(name) as AbstractMesh);
// #endregion load

// #region light
createSkyBox(scene, { daylight: 0.08 });
new HemisphericLight('moon', new Vector3(0.3, 1, 0.5), scene).diffuse.set(0.05, 0.07, 0.14);
enableShadows(scene, { receives: () => true });
await enableCulling(scene);
// #endregion light

// #region snow
const snow = createSandOnMeshes(ground, { material: 'snow', depth: 0.14, cellSize: 0.04 });
showSand(scene, snow);
// #endregion snow

// #region collision
const bsp = buildBspFromMeshes(level.meshes, { include: (mesh) => mesh !== door && mesh.name !== 'needles' });
const world = createWorld(bsp, { ground: snow.groundFor() });
attachDoor(door, world);

const hero = new TransformNode('player', scene);
figure.meshes[0].parent = hero;
hero.position.set(0, 0.2, 5);
hero.rotation.y = Math.PI;
game.interpolate(hero);
const mover = attachCharacter(hero, world, { radius: 0.3, height: 1.8 });
addMeshBody(snow, hero);

const view = createThirdPersonCamera(scene, hero, { input, sweep: createSphereSweeper(world), pitch: -0.2 });
createTouchControls(input);
// #endregion collision

// #region sound
const audio = createAudio();
attachAudio(audio, scene);
audio.acoustics = await createAcoustics(level.meshes, { moving: door });
const step = await audio.load(new URL('./assets/step.wav', import.meta.url).href);
const stroke = await audio.load(new URL('./assets/bell.wav', import.meta.url).href);
audio.play(stroke, { at: bell.getAbsolutePosition(), loop: true, distance: 4 });
// #endregion sound

// #region update
const [idle, walk] = figure.animationGroups;
const doorway = door.getBoundingInfo().boundingBox.centerWorld.clone();
const velocity = new Vector3();
let opening = 0;
let untilStep = 0;

function update(dt: number): void {
  mover.walk(view.move.scaleToRef(2.2, velocity), dt, input.pressed('jump'));
  const isWalking = velocity.length() > 0.1;
  if (isWalking) hero.rotation.y = Math.atan2(velocity.x, velocity.z);
  (isWalking ? idle : walk).stop();
  if (!(isWalking ? walk : idle).isPlaying) (isWalking ? walk : idle).start(true);

  untilStep = isWalking && mover.character.grounded ? untilStep - dt : 0.2;
  if (untilStep <= 0) {
    audio.play(step, { at: hero.position });
    untilStep += 0.4;
  }

  const isNear = Vector3.Distance(hero.position, doorway) < 3;
  opening = Math.min(1.6, Math.max(0, opening + (isNear ? 2 : -2) * dt));
  Quaternion.FromEulerAnglesToRef(0, opening, 0, (door.rotationQuaternion ??= new Quaternion()));

  snow.step(dt);
}

(document.querySelector('p') as HTMLElement).textContent = 'Follow the bell. WASD walks, Space jumps, dragging looks.';
game.start();
// #endregion update
