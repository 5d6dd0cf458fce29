import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Ray } from '@babylonjs/core/Culling/ray.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createSand } from '@engine/sand-heightspan';
import { addMeshBody, showSand } from '@engine/sand-heightspan/babylon';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const hint = document.querySelector('p') as HTMLElement;
const engine = new Engine(canvas, true);
const scene = new Scene(engine);
scene.clearColor.set(0.6, 0.76, 0.88, 1);
const camera = new FreeCamera('eye', new Vector3(0, 0.95, -0.95), scene);
camera.setTarget(new Vector3(0, 0, -0.05));
camera.minZ = 0.05;
new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.45;
new DirectionalLight('sun', new Vector3(0.7, -0.6, -0.2), scene).intensity = 2.6;

const sand = createSand({ columns: 320, rows: 200, depth: 0.1, origin: { x: -1.6, y: -0.1, z: -0.8 } });
showSand(scene, sand);

const ball = CreateSphere('ball', { diameter: 0.16, segments: 8 }, scene);
const paint = new PBRMaterial('paint', scene);
paint.albedoColor.set(0.7, 0.03, 0.02);
paint.metallic = 0;
ball.material = paint;
ball.position.y = 0.055;
addMeshBody(sand, ball);

// The ball wanders by itself until a pointer takes over.
const goal = Vector3.Zero();
const ray = Ray.Zero();
let isSteered = false;
let isPouring = false;
let time = 0;
canvas.style.touchAction = 'none';
canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY, buttons }) => {
  const [view, projection] = [camera.getViewMatrix(), camera.getProjectionMatrix()];
  ray.update(offsetX, offsetY, canvas.clientWidth, canvas.clientHeight, Matrix.IdentityReadOnly, view, projection);
  ray.origin.addToRef(ray.direction.scale(-ray.origin.y / ray.direction.y), goal);
  isSteered = true;
  isPouring = buttons > 0;
};
canvas.onpointerup = () => (isPouring = false);
canvas.onpointerleave = () => (isSteered = isPouring = false);

engine.runRenderLoop(() => {
  const dt = Math.min(engine.getDeltaTime() / 1000, 1 / 20);
  time += dt;
  if (!isSteered) goal.set(0.6 * Math.sin(0.9 * time), 0, 0.3 * Math.sin(1.4 * time));
  if (isPouring) {
    sand.pour({ x: goal.x, y: 0.4, z: goal.z }, 0.0015 * dt);
  } else {
    ball.position.x += (goal.x - ball.position.x) * 6 * dt;
    ball.position.z += (goal.z - ball.position.z) * 6 * dt;
  }
  sand.step(dt);
  scene.render();
  hint.textContent = `Move to plough, hold to pour. ${(1000 * sand.volume).toFixed(3)} litres, ${sand.stats.awakeTiles} tiles awake.`;
});
window.addEventListener('resize', () => engine.resize());
