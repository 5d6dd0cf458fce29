import { BoxGeometry, Mesh, Object3D, Scene } from 'three';
// #region glue
import { attachCharacter, buildBspFromMeshes } from '@engine/bsp/three';

const scene = new Scene().add(new Mesh(new BoxGeometry(20, 2, 20)));
const bsp = buildBspFromMeshes(scene); // A scene from GLTFLoader works the same way.

const hero = new Object3D();
hero.position.y = 3;
const mover = attachCharacter(hero, bsp);
for (let frame = 0; frame < 60; frame++) mover.walk({ x: 2, y: 0, z: 0 }, 1 / 60);
console.log(hero.position.x.toFixed(1), hero.position.y.toFixed(1)); // 2.0 1.0
// #endregion glue
