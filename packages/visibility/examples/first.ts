import { createCuller } from '@engine/visibility';

const culler = createCuller();
// A wall 5 m in front of the camera, and a crate behind it. Any triangles will do: they need not be closed or clean.
const wall = culler.add({ positions: [-4, -2, -5, 4, -2, -5, 4, 2, -5, -4, 2, -5], indices: [0, 1, 2, 0, 2, 3] });
const crate = culler.addBox({ min: { x: 0, y: 0, z: -9 }, max: { x: 1, y: 1, z: -8 } });

// The camera's projection matrix times its view matrix. This camera stands at the origin and looks along -Z.
const viewProjection = [1, 0, 0, 0, 0, 1.8, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0];
const screen = { width: 1280, height: 720 };
culler.update(viewProjection, screen);
console.log(crate.isVisible); // false: it is behind the wall

wall.setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 6, 0, 0, 1]); // The wall slides 6 m to the right.
culler.update(viewProjection, screen);
console.log(crate.isVisible); // true
