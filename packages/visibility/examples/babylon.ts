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
const door = CreateBox('door', { width: 20, height: 6, depth: 0.5 }, scene);
const crate = CreateBox('crate', {}, scene);
crate.position.z = 5;

// #region enable
const culling = await enableCulling(scene);

scene.render();
console.log(culling.isVisible(crate)); // false: the door is in the way, so the crate is not drawn

door.position.y = 6;
scene.render();
console.log(culling.isVisible(crate)); // true, in the very frame in which the door moved
// #endregion enable
engine.dispose();
