// Random play in sealed rooms that share walls with no thickness, among lifts, pistons, doors, turntables and crowds.
import { buildBsp, createMover, createWorld, type Mover } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { Vector3 } from 'three';
import { box, flip, merge, sheet, v } from './meshes';
import { Oracle, vec } from './oracle';

const FRAMES_IN_ROUND = 200;
const CHARACTERS = 10;
const BODIES = 6;

/** Plays about `moves` moves of characters, and lists who got outside, into the level, or stuck. */
export function playInSealedRooms(moves: number, seed: number) {
  const totals = { moves: 0, crushes: 0, rides: 0, outside: [], inLevel: [], stuck: [] };
  for (let round = 0; totals.moves < moves; round++) playRound(totals, `${seed} ${round}`);
  return totals;
}

function playRound(totals, seed: string) {
  const random = createRandom(seed);
  const between = (low, high) => low + random() * (high - low);
  const pick = (...list) => list[Math.floor(random() * list.length)];
  const [width, depth, height] = [between(1.2, 4), between(1.2, 4), between(2.7, 6)];
  // The first room is x from -width to 0, and the second from 0 to width. Each has a shelf to stand up under.
  const shell = box([-width, 0, -depth], [width, height, depth], pick(1, 3));
  const mesh = merge(
    pick(shell, flip(shell)),
    sheet([0, 0, -depth], [0, height, 0], [0, 0, 2 * depth], 2, 2),
    box([-width, between(0.9, 1.7), -depth], [-width / 2, 1.75, -depth / 2]),
    sheet([width / 2, between(0.9, 1.7), -depth], [width / 2, between(-0.2, 0.5), 0], [0, 0, depth / 2]),
  );
  const oracle = new Oracle(mesh);
  const world = createWorld(buildBsp(mesh), { gravity: v(0, -9.8, 0) });
  world.onCrush(() => totals.crushes++);
  const turn = (axis: Vector3, angle) => ({
    ...axis.clone().multiplyScalar(Math.sin(angle / 2)),
    w: Math.cos(angle / 2),
  });
  const [up, tilted] = [new Vector3(0, 1, 0), new Vector3(1, 0.3, 0.2).normalize()];
  const slab = (x, y, z) => buildBsp(box([-x, -y, -z], [x, y, z]));
  const machines = [
    {
      bsp: slab(width / 2, pick(0.1, 1.2), depth),
      at: (t) => [v(-width / 2, height / 2 - (height / 2 + 1.3) * Math.cos(t), 0)],
    },
    { bsp: slab(pick(0.05, 1), height, depth), at: (t) => [v((width + 1.1) * Math.cos(t), 0, 0)] },
    { bsp: slab(width / 2, height, 0.05), at: (t) => [v(width / 2, 0, 0), turn(up, 3 * Math.sin(t))] },
    { bsp: slab(width / 3, 0.1, depth / 2), at: (t) => [v(width / 2, 0.1, 0), turn(up, 2 * t)] },
    { bsp: slab(1, 0.1, 1), at: (t) => [v(-width / 2, 1 + Math.sin(t / 2), 0), turn(tilted, t)] },
  ]
    .filter(() => random() < 0.6)
    .map(({ bsp, at }) => ({ at, body: world.add({ bsp, position: at(0)[0] }), time: 0, speed: pick(0.5, 2, 8) }));

  const somewhere = (side) => v(side * between(0.5, width - 0.5), 0.01, between(0.1, depth - 0.5));
  const people = Array.from({ length: CHARACTERS }, (_, i) => {
    const side = i % 2 ? 1 : -1;
    return { side, heading: v(0, 0, 0), mover: createMover(world, { position: somewhere(side), blocks: i > 1 }) };
  });
  const things = Array.from({ length: BODIES }, (_, i) => {
    const side = i % 2 ? 1 : -1;
    const shape = pick(
      { kind: 'sphere', radius: 0.2 },
      { kind: 'box', halfExtents: v(0.2, 0.25, 0.2) },
      { kind: 'capsule', radius: 0.1, height: 0.5 },
    );
    return {
      side,
      body: world.add({ shape, position: { ...somewhere(side), y: 2.3 }, mass: pick(5, 500), bounce: 0.3 }),
    };
  });
  const isInRoom = ({ x, y, z }, side) =>
    x * side > 0 && x * side < width && y > 0 && y < height && Math.abs(z) < depth;

  for (let frame = 0; frame < FRAMES_IN_ROUND; frame++) {
    const seconds = random() < 0.02 ? pick(0.25, 1) : 1 / 60;
    for (const machine of machines) {
      const [position, rotation] = machine.at((machine.time += machine.speed * seconds));
      world.place(machine.body, position, rotation, { teleport: random() < 0.005 });
    }
    world.step(seconds);
    for (const { body, side } of things) {
      if (!isInRoom(body.position, side)) return totals.outside.push(`${seed}: body ${body.id}, frame ${frame}`);
    }
    for (const [i, { mover, side, heading }] of people.entries()) {
      const { character } = mover;
      if (random() < 0.05) Object.assign(heading, v(between(-6, 6), 0, between(-6, 6)));
      if (random() < 0.03) mover.crouch = !mover.crouch;
      if (random() < 0.03) {
        character.radius = pick(0.3, 0.3, 0.2, 0.45);
        character.height = Math.max(2 * character.radius, pick(0.6, 1, 1.8, 2.4));
        mover.standingHeight = 0;
      }
      mover.walk(heading, seconds, random() < 0.03);
      totals.moves++;
      if (mover.ground) totals.rides++;
      const { fittedHeight, fittedRadius } = character;
      const centre = vec(character.position).addScaledVector(up, fittedHeight / 2);
      const half = up.clone().multiplyScalar(fittedHeight / 2 - fittedRadius);
      const name = `${seed}: character ${i}, frame ${frame}`;
      if (!isInRoom(centre, side)) return totals.outside.push(name);
      if (oracle.sweptDistance(centre, centre, half, fittedRadius) < 0.99 * fittedRadius)
        return totals.inLevel.push(name);
    }
  }

  // The machines drive off, the bodies go, and each character in turn must be able to get to the front of its room.
  for (const { body } of machines) world.place(body, v(0, 0, -9 * depth), undefined, { teleport: random() < 0.5 });
  for (const { body } of things) world.remove(body);
  for (const { mover } of people) mover.dispose();
  for (const [i, { mover, side }] of people.entries()) {
    if (!walksTo(mover, v((side * width) / 2, 0, depth / 2))) totals.stuck.push(`${seed}: character ${i}`);
  }
}

function walksTo(mover: Mover, goal) {
  const { character } = mover;
  Object.assign(character, { radius: 0.3, height: 1.8 });
  Object.assign(mover, { crouch: true, standingHeight: 0 });
  mover.walk(v(0, 0, 0), 0);
  character.height = 0.6;
  for (let frame = 0; frame < 60; frame++) {
    const way = vec(goal).sub(character.position).setY(0);
    mover.crouch = way.length() > 0.1;
    mover.walk(way.clampLength(0, 0.25).multiplyScalar(10), 0.1);
  }
  return vec(goal).distanceTo(character.position) < 0.05 && !character.crushed && character.fittedHeight === 1.8;
}
