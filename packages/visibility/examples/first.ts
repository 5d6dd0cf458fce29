import { bakePvs, isBoxVisible } from '@engine/visibility';

// A floor, and a wall across it at x = 0, 4 m high. Any triangles will do: they need not be closed or clean.
const pvs = await bakePvs({
  positions: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9, 0, 0, -9, 0, 0, 9, 0, 4, 9, 0, 4, -9],
  indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
});

const crate = { min: { x: 4, y: 0, z: 0 }, max: { x: 5, y: 1, z: 1 } };
console.log(isBoxVisible(pvs, { x: -5, y: 1.6, z: 0 }, crate)); // false: it is behind the wall
console.log(isBoxVisible(pvs, { x: 2, y: 1.6, z: 6 }, crate)); // true
