import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import {
  adaptQuality,
  burst,
  createGame,
  createSkyBox,
  createSprite,
  createText,
  createThirdPersonCamera,
  createTouchControls,
  enableShadows,
} from '@engine/render-babylon';

const game = await createGame(document.querySelector('canvas'), {
  keys: 'focus',
  update(dt, { input, scene, time }) {
    player.position.addInPlace(view.move.scale(4 * dt));
    if (input.pressed('jump')) burst(scene, player.position, { color: '#ffd24a', count: 80, speed: 7, life: 1.2 });
    lamps.forEach(({ position }, i) =>
      position.set(3 * Math.cos(time / 2 + 2.1 * i), 2, 3 * Math.sin(time / 2 + 2.1 * i)),
    );
  },
});
const { scene, input } = game;

const player = CreateCapsule('player', { height: 1.2, radius: 0.3 });
player.position.y = 0.6;
game.interpolate(player);
createText(scene, 'You', { position: { x: 0, y: 0.9, z: 0 }, size: 0.4 }).mesh.parent = player;
const view = createThirdPersonCamera(scene, player, { input, height: 1, distance: 6.5 });
createTouchControls(input, { buttons: [{ action: 'jump', label: 'Sparks' }] });

CreateBox('ground', { size: 200, height: 1 }).position.y = -0.5;
for (let i = 0; i < 14; i++) {
  const [angle, distance] = [0.45 * i, i % 2 ? 4.5 : 8];
  CreateBox('post', { size: 0.5, height: 1.4 }).position.set(
    distance * Math.cos(angle),
    0.7,
    distance * Math.sin(angle),
  );
}

createSkyBox(scene, { daylight: 0.25 });
new HemisphericLight('sky', Vector3.Up()).intensity = 0.12;
const lamps = ['#ff7a45', '#3fd0a8', '#6f8bff'].map((color) => {
  const lamp = new PointLight('lamp', new Vector3());
  [lamp.diffuse, lamp.specular, lamp.range] = [Color3.FromHexString(color), Color3.Black(), 18];
  lamp.intensity = 0.75;
  createSprite(scene, null, { color, additive: true }).mesh.position = lamp.position;
  return lamp;
});
enableShadows(scene, { receives: () => true, casts: ({ name }) => name === 'post' || name === 'player' });
adaptQuality(game);

const hint = document.querySelector('p');
if (hint) hint.textContent = 'Click, then walk with WASD, drag to look round, and press Space for sparks.';
