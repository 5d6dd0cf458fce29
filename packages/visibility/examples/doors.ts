import { bakePvs, createView } from '@engine/visibility';

const floor = { positions: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], indices: [0, 1, 2, 0, 2, 3] };
const gate = { positions: [0, 0, -9, 0, 0, 9, 0, 4, 9, 0, 4, -9], indices: [0, 1, 2, 0, 2, 3] };
const eye = { x: -5, y: 1.6, z: 0 };
const crate = { min: { x: 4, y: 0, z: 0 }, max: { x: 5, y: 1, z: 1 } };

// #region doors
const pvs = await bakePvs([floor, { ...gate, door: 'north gate' }]);
const view = createView(pvs);

view.setDoor('north gate', 'shut');
view.update(eye);
console.log(view.isBoxVisible(crate)); // false

view.setDoor('north gate', 'open');
view.update(eye);
console.log(view.isBoxVisible(crate)); // true
// #endregion doors
