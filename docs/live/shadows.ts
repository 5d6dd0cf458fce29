import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows } from '@engine/render-babylon';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLElement;
const engine = new Engine(canvas, true);
const scene = new Scene(engine);
scene.clearColor = new Color4(0.02, 0.02, 0.03, 1);
const camera = new ArcRotateCamera('camera', 1.2, 0.95, 17, new Vector3(0, 0.3, 0));
Object.assign(camera, { upperBetaLimit: 1.5, lowerRadiusLimit: 5, upperRadiusLimit: 30, minZ: 0.2 }).attachControl();
new HemisphericLight('night', Vector3.Up()).intensity = 0.1;

const stone = new StandardMaterial('stone');
stone.specularColor.setAll(0.1);
CreateGround('floor', { width: 200, height: 200 });
const knot = CreateTorusKnot('knot', { radius: 0.9, tube: 0.25, radialSegments: 160, tubularSegments: 24 });
knot.position.y = 1.7;
for (let i = 0; i < 14; i++) {
  const pillar = CreateBox('pillar', { size: 0.45, height: 2.2 });
  pillar.rotation.y = (i / 14) * 2 * Math.PI;
  pillar.position.set(5.5 * Math.sin(pillar.rotation.y), 1.1, 5.5 * Math.cos(pillar.rotation.y));
}
for (const mesh of scene.meshes) Object.assign(mesh, { material: stone, receiveShadows: true });

const lamps = Array.from({ length: 6 }, (_, i) => {
  const light = new PointLight('lamp', Vector3.Zero());
  light.diffuse = light.specular = Color3.FromHSV(i * 60 + 25, 0.65, 1);
  Object.assign(light, { range: 12, intensity: 0.6 });
  const bulb = CreateSphere('bulb', { diameter: 0.2, segments: 6 });
  bulb.material = Object.assign(new StandardMaterial('glow'), { emissiveColor: light.diffuse, disableLighting: true });
  bulb.position = light.position;
  return light;
});

const shadows = enableShadows(scene);

const looks = ['sharp', 'soft', 'silhouettes', 'volumes', 'overdraw'] as const;
let look = 0;
canvas.ondblclick = () => {
  const name = looks[(look = (look + 1) % looks.length)];
  for (const lamp of lamps) lamp.radius = name === 'soft' ? 0.15 : 0;
  shadows.debug = name === 'sharp' || name === 'soft' ? null : name;
};

engine.runRenderLoop(() => {
  const time = performance.now() / 1000;
  knot.rotation.y = time * 0.3;
  lamps.forEach(({ position }, i) => {
    const angle = time * 0.25 + (i * Math.PI) / 3;
    const radius = 3.5 + 0.9 * Math.sin(time * 0.6 + i * 2);
    position.set(radius * Math.cos(angle), 2.2 + 0.9 * Math.sin(time * 0.5 + i), radius * Math.sin(angle));
  });
  scene.render();
  const { shadowedLights, drawCalls } = shadows.stats;
  caption.textContent = `${shadowedLights} lights in ${drawCalls} draw calls. Drag to orbit; double-click to change the view (${looks[look]}).`;
});
addEventListener('resize', () => engine.resize());
