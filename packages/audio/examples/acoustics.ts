import { createAcoustics } from '@engine/audio/acoustics';

/** An upright rectangle in the plane z = 0. */
function panel(left: number, right: number, height: number): { positions: number[]; indices: number[] } {
  return { positions: [left, 0, 0, right, 0, 0, right, height, 0, left, height, 0], indices: [0, 1, 2, 0, 2, 3] };
}
const ground = { positions: [-30, 0, -30, -30, 0, 30, 30, 0, 30, 30, 0, -30], indices: [0, 1, 2, 0, 2, 3] };
const walls = [panel(-30, 4, 20), panel(5, 30, 20)];
const guard = { x: 0, y: 1.5, z: 3 };
const player = { x: 0, y: 1.5, z: -3 };

// #region materials
const acoustics = await createAcoustics([{ ...ground, acousticMaterial: 'earth' }, ...walls], { material: 'brick' });
// #endregion materials

// #region hear
const { volume, direction, distance } = acoustics.hear(guard, player);
if (volume > 0.03) console.log('The guard turns toward', direction);
// #endregion hear
console.log(Math.round(distance)); // 10

// #region door
const hinge = { x: 4, y: 0, z: 0 };
const door = acoustics.addBody({ ...panel(0, 1, 2.1), acousticMaterial: 'wood' }, { position: hinge });
door.moveTo(hinge, { x: 0, y: Math.sin(0.4), z: 0, w: Math.cos(0.4) }); // Whenever it moves.
// #endregion door
