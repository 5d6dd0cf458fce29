import {
  buildBsp,
  buildBspInWorker,
  clipDecal,
  closestPoint,
  createCharacter,
  createHit,
  createMover,
  createWorld,
  createWorldHit,
  isSolid,
  loadBsp,
  loadWorld,
  moveCharacter,
  raycast,
  saveBsp,
  sweepShape,
  validateMesh,
  type ConvexShape,
} from '@engine/bsp';

const mesh = {
  positions: [-9, 0, -9, -9, 0, 9, 5, 0, 9, 5, 0, -9, 5, 3, 9, 5, 3, -9],
  indices: [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5],
};
const hit = createHit();
const eye = { x: 0, y: 1, z: 0 };
const ahead = { x: 9, y: 1, z: 0 };

// #region layers
const GLASS = 1;
const bsp = buildBsp(mesh, { layers: [0, 0, GLASS, GLASS] }); // One for each triangle.
console.log(raycast(bsp, eye, { x: 1, y: 0, z: 0 }, 100, hit, ~(1 << GLASS))); // false: it passes through
// #endregion layers

// #region shapes
sweepShape(bsp, eye, ahead, { kind: 'capsule', radius: 0.25, height: 1.8 }, hit);
console.log(hit.distance); // 4.75

const barrel: ConvexShape = {
  kind: 'convex',
  support({ x, y, z }, out) {
    const scale = 0.5 / (Math.sqrt(x * x + z * z) || 1);
    out.x = x * scale;
    out.y = y < 0 ? -0.6 : 0.6;
    out.z = z * scale;
  },
};
sweepShape(bsp, eye, ahead, barrel, hit);
console.log(hit.distance.toFixed(3)); // 4.500
// #endregion shapes

console.log(closestPoint(bsp, eye, Infinity, hit) && hit.distance, isSolid(bsp, eye));

// #region character
const player = createCharacter({ position: { x: 0, y: 2, z: 0 } });
let riseSpeed = 0;

function update(dt: number, walk: { x: number; z: number }, jumps: boolean): void {
  if (player.grounded) riseSpeed = jumps ? 5 : 0;
  if (player.hitCeiling) riseSpeed = Math.min(riseSpeed, 0);
  riseSpeed -= 9.8 * dt;
  moveCharacter(bsp, player, { x: walk.x * dt, y: riseSpeed * dt, z: walk.z * dt });
}
// #endregion character
for (let frame = 0; frame < 60; frame++) update(1 / 60, { x: 1, z: 0 }, false);
console.log(player.grounded);

// #region world
const world = createWorld<string>(bsp, { gravity: { x: 0, y: -9.8, z: 0 } });
const shape = { kind: 'sphere', radius: 0.2 } as const;
world.add({ shape, position: { x: 4, y: 2, z: 0 }, velocity: { x: 5, y: 0, z: 0 }, bounce: 0.6, data: 'ball' });
world.onCollision(({ body, other }) => console.log(body.data, 'hit', other ? other.data : 'a wall'));

const deck = buildBsp({ positions: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], indices: [0, 1, 2, 0, 2, 3] });
world.add({ bsp: deck, position: { x: 1, y: 0, z: 0 }, velocity: { x: 0, y: 1, z: 0 }, data: 'lift' });

for (let frame = 0; frame < 30; frame++) {
  world.step(1 / 60);
  world.moveCharacter(player, { x: 0, y: -0.01, z: 0 }); // The lift carries it up.
}

const restored = loadWorld<string>(world.save());
const found = createWorldHit<string>();
restored.raycast({ x: 1, y: 5, z: 0 }, { x: 0, y: -1, z: 0 }, 100, found);
console.log(found.body?.data, player.position.y.toFixed(1)); // lift 0.5
// #endregion world

// #region files
const bytes = saveBsp(buildBsp(mesh));
const loaded = loadBsp(bytes, { mesh }); // With `mesh`, a stale cache throws FILE_STALE.
// #endregion files
console.log(loaded.triangleCount, validateMesh(mesh).counts.openEdge);

const { signal } = new AbortController();
const bar = { value: 0 };
// #region worker
const level = await buildBspInWorker(mesh, { signal, onProgress: (share) => (bar.value = share) });
// #endregion worker
console.log(level.triangleCount, bar.value);

// #region mover
const arena = createWorld(bsp);
const hero = createMover(arena, { position: { x: 0, y: 0, z: 4 } });
const guard = createMover(arena, { position: { x: 2, y: 0, z: 4 } });
hero.crouch = true;
for (let frame = 0; frame < 60; frame++) {
  hero.walk({ x: 3, y: 0, z: 0 }, 1 / 60); // Pass true as a third argument to jump.
  guard.walk({ x: 0, y: 0, z: 0 }, 1 / 60);
}
console.log(hero.character.position.x.toFixed(1), hero.eyeHeight.toFixed(2)); // 1.4 0.93
// #endregion mover

// #region crush
const press = arena.add({ bsp: deck, position: { x: 1.4, y: 2, z: 4 }, data: 'press' });
arena.onCrush(({ character, by }) => {
  if (character === hero.character) console.log('crushed by the', by?.data); // crushed by the press
});
arena.move(press, { x: 0, y: -1.5, z: 0 });
hero.walk({ x: 0, y: 0, z: 0 }, 1 / 60);
// #endregion crush

// #region parts
const town = createWorld<string>();
for (let x = 0; x < 100; x++) town.addPart({ bsp: deck, position: { x: 2 * x, y: 0, z: 0 }, data: `tile ${x}` });
const bridge = town.addPart({ bsp: deck, position: { x: 0, y: 3, z: 0 }, scale: { x: -4, y: 1, z: 1 } });
town.remove(bridge);

raycast(town, { x: 3.2, y: 5, z: 0 }, { x: 0, y: -1, z: 0 }, 100, found);
console.log(found.part?.data); // tile 2
// #endregion parts

// #region decal
const splash = clipDecal(town, { position: found.point, normal: found.normal, width: 1 });
console.log(splash.indices.length > 0, splash.uvs.length / 2 === splash.positions.length / 3); // true true
// #endregion decal

// #region ground
const dunes = createWorld(undefined, { ground: { heightAt: (x, z) => 2 + Math.sin(x / 5) * Math.cos(z / 5) } });
const hiker = createMover(dunes, { position: { x: 0, y: 3, z: 0 } });
hiker.walk({ x: 0, y: 0, z: 0 }, 1);
console.log(hiker.character.position.y.toFixed(1)); // 2.0
// #endregion ground
