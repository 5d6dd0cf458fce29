import { addMeshBody, createSandOnMeshes, showSand } from '@engine/sand-heightspan/three';
import { Mesh, PlaneGeometry, Scene, SphereGeometry } from 'three';

const scene = new Scene();
const terrain = new Mesh(new PlaneGeometry(50, 50).rotateX(-Math.PI / 2));
const ball = new Mesh(new SphereGeometry(0.3));
ball.position.y = 1;
scene.add(terrain, ball);

// #region show
const snow = createSandOnMeshes(terrain, { material: 'snow', depth: 0.2 });
const view = showSand(scene, snow);
addMeshBody(snow, ball);

ball.position.y = 0.4;
snow.step(1 / 60);
// #endregion show

console.log(`The snow under the ball is ${snow.groundAt(0, 0).toFixed(2)} m deep.`);
view.dispose();
