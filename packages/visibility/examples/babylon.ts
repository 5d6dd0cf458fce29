import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableCulling } from '@engine/visibility/babylon';

const engine = new NullEngine();
const scene = new Scene(engine);
new FreeCamera('camera', new Vector3(0, 0, -5), scene);
CreateBox('wall', { width: 20, height: 6, depth: 0.5 }, scene);
CreateBox('crate', {}, scene).position.z = 5;

// The level is what stands still. The eye is outside its box here, so say where it may go.
const eyeBounds = { min: { x: -8, y: -2, z: -8 }, max: { x: 8, y: 2, z: 8 } };
await enableCulling(scene, { eyeBounds });

scene.render();
console.log(scene.getActiveMeshes().length); // 1: only the wall is drawn
engine.dispose();
