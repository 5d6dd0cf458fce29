import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows } from '@engine/render-babylon';

const engine = new Engine(document.querySelector('canvas'), true);
const scene = new Scene(engine);
new ArcRotateCamera('camera', 1, 1, 12, Vector3.Zero()).attachControl();
new HemisphericLight('sky', Vector3.Up()).intensity = 0.2;
new PointLight('lamp', new Vector3(2, 7, 1)).range = 25;
CreateTorusKnot('knot', { radius: 1, tube: 0.3, radialSegments: 96 }).position.y = 2;
CreateGround('ground', { width: 20, height: 20 });
for (const mesh of scene.meshes) mesh.receiveShadows = true;

const shadows = enableShadows(scene);

await scene.whenReadyAsync();
scene.render();
console.log(`${shadows.stats.shadowedLights} light, ${shadows.stats.casters} casters`);
engine.runRenderLoop(() => scene.render());
