import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { createGame, createSkyBox, createThirdPersonCamera, enableShadows } from '@engine/render-babylon';

const { scene, input } = await createGame(document.querySelector('canvas'), {
  draw: (dt) => player.position.addInPlace(view.move.scale(4 * dt)), // WASD walks; dragging looks around.
});
const player = CreateBox('player', { size: 0.5, height: 1.4 });
const view = createThirdPersonCamera(scene, player, { input, height: 1 });
CreateBox('ground', { size: 40, height: 1 }).position.y = -1.2;
for (let i = 0; i < 9; i++) CreateBox('post', { size: 0.5, height: 3 }).position.set(i * 2 - 8, 0.8, -3 - (i % 2));
new HemisphericLight('sky', Vector3.Up()).intensity = 0.35;
new PointLight('lamp', new Vector3(-4, 4, 3)).diffuse.set(0.9, 0.6, 0.3);
createSkyBox(scene, { daylight: 0.45 });
enableShadows(scene, { receives: () => true });
console.log(`${scene.meshes.length} meshes under ${scene.lights.length} lights`);
