import { enableCulling } from '@engine/visibility/three';
import { BoxGeometry, Mesh, Scene } from 'three';

const scene = new Scene().add(new Mesh(new BoxGeometry(20, 6, 0.5)));

// #region enable
const culling = await enableCulling(scene); // From now on, renderer.render(scene, camera) leaves out what is hidden.
// #endregion enable

console.log(culling.enabled); // true
