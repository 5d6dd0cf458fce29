import { createWorld } from '@engine/bsp';
import { compare, type Table } from '@engine/test-kit/bench';
import { createJoltBalls } from './peers/jolt';
import { createRapierBalls, PLAIN_RAPIER, RAPIER_PACKAGE } from './peers/rapier';
import { BALL_RADIUS, BOUNCE, GRAVITY, SECONDS, type Balls, type Level, type Throw } from './workload';

const BODIES = 1000;
const SPEED = 5;
const STEPS = 15;

export async function benchBodies(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  // The first level runs twice, so that nothing is timed while V8 is still optimising it.
  for (const level of [levels[0], ...levels]) {
    const { name, bsp, feet, directions } = level;
    const world = createWorld(bsp, { gravity: GRAVITY });
    const shape = { kind: 'sphere', radius: BALL_RADIUS } as const;
    const throws: Throw[] = [];
    for (let i = 0; throws.length < BODIES; i++) {
      const position = feet[i].clone().setY(feet[i].y + 0.4 + (i % 3) / 2);
      if (world.overlap(position, shape, []) > 0) continue;
      const velocity = directions[i].clone().multiplyScalar(SPEED);
      world.add({ shape, position, velocity, bounce: BOUNCE });
      throws.push({ position, velocity });
    }
    const all: Balls[] = [
      { step: () => world.step(SECONDS) },
      createRapierBalls(level, throws, PLAIN_RAPIER as never),
      createRapierBalls(level, throws),
      createJoltBalls(level, throws),
    ];
    const play = (balls: Balls) => () => {
      for (let step = 0; step < STEPS; step++) balls.step();
    };
    const [ours, ...peers] = Object.values(
      await compare(Object.fromEntries(all.map((balls, i) => [i, play(balls)])), { rounds: 7, warmups: 2 }),
    );
    for (const balls of all) balls.dispose?.();
    rows.push([name, ...[ours, ...peers].map((time) => time / STEPS), peers[0] / ours, Math.min(...peers) / ours]);
  }
  const times = ['@engine/bsp, ms a step', 'Rapier, ms a step', 'its SIMD build, ms a step', 'Jolt, ms a step'];
  return {
    title: '1,000 moving bodies',
    method:
      'Balls thrown at 5 m/s bounce off the level and each other under gravity, at 60 steps a second; the median of ' +
      "seven interleaved rounds of 15 steps. Rapier's builds have one solver iteration and no rotation, and Jolt has " +
      'two velocity steps and one position step. None has continuous collision turned on. They pass momentum between ' +
      'bodies, which ours do not; ours are swept, and cannot tunnel.',
    columns: ['level', ...times, '× Rapier', '× the fastest'],
    rows: rows.slice(1),
    chart: { columns: times, better: 'lower' },
    peers: ['@dimforge/rapier3d-compat', RAPIER_PACKAGE, 'jolt-physics'],
  };
}
