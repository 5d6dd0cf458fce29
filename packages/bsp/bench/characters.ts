import { createCharacter, createWorld, moveCharacter } from '@engine/bsp';
import { compare, type Table } from '@engine/test-kit/bench';
import type { Vector3 } from 'three';
import { createCrashcatWalkers } from './peers/crashcat';
import { createHavokWalkers } from './peers/havok';
import { createJoltWalkers } from './peers/jolt';
import { createRapierWalkers, RAPIER_PACKAGE } from './peers/rapier';
import { HEIGHT, RADIUS, STEP_HEIGHT, type Level, type Walkers } from './workload';

export const WALKERS = 25;
export const MOVES = 80;
const CROWD = 1000;
const CROWD_FRAMES = 2;

export function createOurWalkers({ bsp, world: parts }: Level, feet: Vector3[], isCrowd: boolean): Walkers {
  const characters = feet.map((position) =>
    createCharacter({ position, radius: RADIUS, height: HEIGHT, stepHeight: STEP_HEIGHT }),
  );
  const world = createWorld(bsp);
  if (isCrowd) for (const character of characters) world.addCharacter(character);
  return {
    reset: (i) => Object.assign(characters[i].position, feet[i]),
    move: (i, pace) => moveCharacter(isCrowd ? world : (parts ?? bsp), characters[i], pace),
    where: (i) => [characters[i].position.x, characters[i].position.z],
  };
}

export function pacesFor({ directions }: Level, feet: Vector3[]): Vector3[] {
  return feet.map((_, i) => directions[i].clone().setY(0).setLength(0.1).setY(-0.05));
}

export function takeTurns(walkers: Walkers, paces: Vector3[]): void {
  paces.forEach((_, i) => walkers.reset(i));
  for (let move = 0; move < MOVES; move++) for (let i = 0; i < WALKERS; i++) walkers.move(i, paces[i]);
}

const ENGINES = {
  '@engine/bsp': createOurWalkers,
  Jolt: createJoltWalkers,
  Rapier: createRapierWalkers,
  Havok: createHavokWalkers,
  crashcat: createCrashcatWalkers,
};

/** Times every engine on one level, and gives each one's milliseconds and the mean distance that its characters got. */
async function race(
  level: Level,
  feet: Vector3[],
  isCrowd: boolean,
  play: (walkers: Walkers, paces: Vector3[]) => void,
) {
  const paces = pacesFor(level, feet);
  const all = Object.values(ENGINES).map((create) => create(level, feet, isCrowd));
  const contenders = Object.fromEntries(all.map((walkers, i) => [i, () => play(walkers, paces)]));
  const times = Object.values(
    await compare(contenders, isCrowd ? { rounds: 3, warmups: 3 } : { rounds: 3, warmups: 2 }),
  );
  const distances = all.map(
    ({ where }) =>
      feet.reduce((sum, { x, z }, i) => sum + Math.hypot(where(i)[0] - x, where(i)[1] - z), 0) / feet.length,
  );
  for (const walkers of all) walkers.dispose?.();
  const fastest = times.indexOf(Math.min(...times.slice(1)), 1);
  return { times, ratios: [times[fastest] / times[0], distances[0] / distances[fastest]] };
}

function table(title: string, method: string, unit: string, rows: Table['rows']): Table {
  const times = Object.keys(ENGINES).map((name) => `${name}, ${unit}`);
  return {
    title,
    method,
    columns: ['level', ...times, '× the fastest', 'our distance ÷ its'],
    rows,
    chart: { columns: times, better: 'lower' },
    peers: ['jolt-physics', RAPIER_PACKAGE, '@babylonjs/havok', 'crashcat'],
  };
}

export async function benchCharacters(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  // The first level runs twice, so that no engine is timed while V8 is still optimising it.
  for (const level of [levels[0], ...levels]) {
    const { times, ratios } = await race(level, level.feet.slice(0, WALKERS), false, takeTurns);
    rows.push([level.name, ...times.map((time) => (time * 1000) / (WALKERS * MOVES)), ...ratios]);
  }
  const method =
    '25 characters take turns to make 80 moves of 10 cm each under gravity, with steps, ground snapping and a 45° limit, ' +
    "and pass through one another; the median of three interleaved rounds. Jolt's is `CharacterVirtual.ExtendedUpdate`, " +
    "Rapier's is the `KinematicCharacterController` of its SIMD build, Havok's is Babylon's `PhysicsCharacterController`, " +
    "and crashcat's is `kcc.update`. No world is stepped. The last column shows that the walks are alike.";
  return table('Character moves', method, 'µs', rows.slice(1));
}

export async function benchCrowd(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const level of [levels[0], ...levels]) {
    const feet: Vector3[] = [];
    const isApart = (a: Vector3, b: Vector3) =>
      Math.abs(a.y - b.y) > HEIGHT || Math.hypot(a.x - b.x, a.z - b.z) > 2.2 * RADIUS;
    for (const place of level.feet)
      if (feet.length < CROWD && feet.every((other) => isApart(place, other))) feet.push(place);
    if (feet.length < CROWD) throw new Error(`${level.name} has room for only ${feet.length} characters.`);
    const { times, ratios } = await race(level, feet, true, (walkers, paces) => {
      for (let frame = 0; frame < CROWD_FRAMES; frame++) {
        for (let i = 0; i < CROWD; i++) walkers.move(i, paces[i]);
        walkers.endFrame?.();
      }
    });
    rows.push([level.name, ...times.map((time) => time / CROWD_FRAMES), ...ratios]);
  }
  const method =
    'The same moves, by 1,000 characters in one world that block each other; the median of three interleaved rounds of two ' +
    'frames, after six frames of warming up. Jolt and crashcat give each character an inner body. Rapier and Havok step ' +
    'their world once a frame, without which their characters do not see each other move.';
  return table('1,000 characters in one world', method, 'ms a frame', rows.slice(1));
}
