import { buildBsp, createCharacter, createHit, moveCharacter, raycast } from '@engine/bsp';

// A floor, and a wall at x = 5. Any triangles will do: they need not be closed or clean.
const bsp = buildBsp({
  positions: [-9, 0, -9, -9, 0, 9, 5, 0, 9, 5, 0, -9, 5, 3, 9, 5, 3, -9],
  indices: [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5],
});

const hit = createHit();
if (raycast(bsp, { x: 0, y: 1, z: 0 }, { x: 1, y: 0, z: 0 }, 100, hit)) console.log(hit.distance); // 5

const player = createCharacter({ position: { x: 0, y: 0, z: 0 }, radius: 0.3, height: 1.8 });
moveCharacter(bsp, player, { x: 8, y: -1, z: 2 }); // It slides along the wall.
console.log(player.position.x.toFixed(1), player.position.z.toFixed(1), player.grounded); // 4.7 2.0 true
