// #region imports
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { createAudio } from '@engine/audio';
import { attachAudio, createAcoustics } from '@engine/audio/babylon';
import { attachCharacter, buildBspFromMeshes, createSphereSweeper } from '@engine/bsp/babylon';
import {
  burst,
  createGame,
  createSkyBox,
  createSprite,
  createThirdPersonCamera,
  enableShadows,
} from '@engine/render-babylon';
import { enableCulling } from '@engine/visibility/babylon';
// #endregion imports

// #region level
const game = await createGame(document.querySelector('canvas'), { update, autoStart: false });
const { scene, input } = game;

// A # is a wall, an o a crate, and a * a lantern. Each square is 2 m wide.
// prettier-ignore
const MAP = [
  '###########',
  '#*  #   o*#',
  '# o # ### #',
  '#   o * o #',
  '# ### o # #',
  '#* #    #*#',
  '###########',
];
const squares = (mark: string): Vector3[] =>
  MAP.flatMap((row, z) => [...row].flatMap((each, x) => (each === mark ? [new Vector3(2 * x, 0.5, 2 * z)] : [])));

CreateBox('ground', { size: 60, height: 1 }).position.y = -0.5;
for (const at of squares('#')) CreateBox('wall', { size: 2, height: 5 }).position = at;
for (const at of squares('o')) CreateBox('crate', { size: 0.8, height: 1 }).position = at;
const level = [...scene.meshes];
// #endregion level

// #region player
const bsp = buildBspFromMeshes(level);
const player = CreateCapsule('player', { radius: 0.3, height: 1.4 });
player.position.set(5.8, 0.7, 6.4);
game.interpolate(player);
const mover = attachCharacter(player, bsp, {
  radius: 0.3,
  height: 1.4,
  anchorHeight: 0.7,
  gravity: 15,
  jumpHeight: 1.2,
});

const view = createThirdPersonCamera(scene, player, {
  input,
  height: 1.2,
  yaw: -Math.PI / 2,
  sweep: createSphereSweeper(bsp),
});

const velocity = new Vector3();
function walk(dt: number): void {
  mover.walk(velocity.set(4 * view.move.x, 0, 4 * view.move.z), dt, input.pressed('jump'));
}
// #endregion player

// #region light
createSkyBox(scene, { daylight: 0.1 });
new HemisphericLight('moon', new Vector3(0.3, 1, 0.5)).diffuse.set(0.16, 0.19, 0.3);
enableShadows(scene, { receives: () => true });
await enableCulling(scene);
// #endregion light

// #region sound
const audio = createAudio();
attachAudio(audio, scene);
audio.acoustics = await createAcoustics(level);
const chime = new AudioBuffer({ length: 96000, sampleRate: 48000 });
chime.getChannelData(0).forEach((_, i, samples) => (samples[i] = 0.2 * Math.sin(i / 12) * Math.exp(-i / 9000)));
// #endregion sound

// #region rules
const lanterns = squares('*').map((position, i) => {
  position.y = 1.3;
  const color = Color3.FromHSV(30 + 66 * i, 0.55, 1);
  const light = Object.assign(new PointLight('lantern', position), {
    diffuse: color,
    specular: Color3.Black(),
    range: 9,
  });
  const glow = createSprite(scene, null, { position, color, size: 0.9, additive: true });
  const voice = audio.play(chime, { at: position, loop: true, pitch: 1 + i / 4, offset: 0.4 * i, distance: 3 });
  return { position, color, light, glow, voice };
});

const caption = document.querySelector('p') as HTMLElement;
caption.textContent = 'Find the five lanterns by their light and sound. WASD walks, Space jumps, dragging looks.';

function update(dt: number): void {
  walk(dt);
  const index = lanterns.findIndex(({ position }) => Vector3.Distance(position, player.position) < 1.2);
  if (index < 0) return;
  const [{ position, color, light, glow, voice }] = lanterns.splice(index, 1);
  burst(scene, position, { color });
  light.dispose();
  glow.dispose();
  voice.stop(0.5);
  caption.textContent = lanterns.length > 0 ? `${lanterns.length} to go.` : `All found, in ${game.time.toFixed(1)} s.`;
}

game.start();
// #endregion rules
