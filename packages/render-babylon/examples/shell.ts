import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import {
  adaptQuality,
  burst,
  createBursts,
  createGame,
  createSkyBox,
  createSprite,
  createText,
  createThirdPersonCamera,
  createTouchControls,
  describeControl,
  makeMirror,
  makeTransparent,
  meshFromPolygons,
  navigateMenus,
  onFileDrop,
  polygonsFromMesh,
} from '@engine/render-babylon';

const canvas = document.querySelector('canvas');

// #region game
const game = await createGame(canvas, {
  actions: { fire: ['MouseLeft', 'KeyF', 'PadRT'] },
  update(dt, { input, scene }) {
    player.position.addInPlace(view.move.scale(4 * dt));
    if (input.pressed('fire')) burst(scene, player.position, { color: '#f0a', speed: 6 });
  },
});
const { scene, input } = game;
const player = CreateBox('player', { size: 0.6 }, scene);
game.interpolate(player);
// #endregion game

// #region camera
const FLOOR = -0.3;
const view = createThirdPersonCamera(scene, player, {
  input,
  shoulder: 0.4,
  // How far the sphere gets before it touches something: here, only the floor.
  sweep: (from, to, radius) => (to.y < FLOOR + radius ? (from.y - FLOOR - radius) / view.direction.y : Infinity),
});
// #endregion camera

// #region input
createTouchControls(input, { buttons: [{ action: 'fire', label: 'Fire' }] });
navigateMenus(() => document.querySelector('dialog[open]'));

const saved = localStorage.getItem('keys');
if (saved) input.loadBindings(saved);

export async function rebind(action: string, button: HTMLButtonElement): Promise<void> {
  const control = await input.nextControl();
  if (!control) return;
  input.bind(action, [control]);
  button.textContent = describeControl(control);
  localStorage.setItem('keys', input.saveBindings());
}
// #endregion input

// #region effects
const sky = createSkyBox(scene, { clouds: 0.6 });
scene.fogColor = sky.horizonColor;
createText(scene, 'Hello', { font: 'italic 64px serif', position: { x: 0, y: 2, z: -3 }, size: 0.5 });
createSprite(scene, null, { position: { x: 2, y: 1, z: -3 }, color: '#fc6', opacity: 0.8 });
const smoke = createBursts(scene, { softness: 1, gravity: -1, speed: 0.3, size: 0.2, endSize: 1, life: 3 });
smoke.emit({ x: -2, y: 0, z: -3 }, { color: '#999', opacity: 0.4 });
// #endregion effects

// #region polygons
const floor = meshFromPolygons(scene, [{ positions: [-9, FLOOR, 9, 9, FLOOR, 9, 9, FLOOR, -9, -9, FLOOR, -9] }]);
makeMirror(floor, { strength: 0.4 });

const sides = polygonsFromMesh(player).filter(({ attributes }) => attributes?.normals[1] === 0);
const showcase = meshFromPolygons(scene, sides);
showcase.position.x = 1.5;
makeTransparent(showcase, 0.3);
// #endregion polygons

// #region page
adaptQuality(game);
onFileDrop(document.body, { accept: ['.glb'], onFile: ({ name, bytes }) => console.log(name, bytes.length) });
// #endregion page

new HemisphericLight('sky', new Vector3(0.3, 1, 0.5), scene).intensity = 0.8;
console.log(`Press ${describeControl(input.bindings.fire[1])} to fire. The showcase has ${sides.length} triangles.`);
