import { createWorld } from '@engine/bsp';
import { compare, type Table } from '@engine/test-kit/bench';
import { createRapierLevel, RAPIER, RAPIER_PACKAGE } from './peers';
import type { Level } from './workload';

const BODIES = 1000;
const RADIUS = 0.25;
const SPEED = 5;
const STEPS = 15;
const GRAVITY = { x: 0, y: -9.8, z: 0 };

export async function benchBodies(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const { name, mesh, bsp, feet, directions } of levels) {
    const world = createWorld(bsp, { gravity: GRAVITY });
    const rapierWorld = createRapierLevel(mesh, GRAVITY).world;
    for (let i = 0; world.bodies.length < BODIES; i++) {
      const position = feet[i].clone().setY(feet[i].y + 0.4 + (i % 3) / 2);
      const shape = { kind: 'sphere', radius: RADIUS } as const;
      if (world.overlap(position, shape, []) > 0) continue;
      const velocity = directions[i].clone().multiplyScalar(SPEED);
      world.add({ shape, position, velocity, bounce: 0.8 });
      const body = RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...position.toArray())
        .setLinvel(...velocity.toArray())
        .lockRotations();
      const ball = RAPIER.ColliderDesc.ball(RADIUS).setFriction(0).setRestitution(0.8);
      ball
        .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max)
        .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
      rapierWorld.createCollider(ball, rapierWorld.createRigidBody(body));
    }
    rapierWorld.numSolverIterations = 1;
    const { ours, rapier } = await compare(
      {
        ours() {
          for (let step = 0; step < STEPS; step++) world.step(1 / 60);
        },
        rapier() {
          for (let step = 0; step < STEPS; step++) rapierWorld.step();
        },
      },
      { rounds: 7, warmups: 2 },
    );
    rapierWorld.free();
    rows.push([name, ours / STEPS, rapier / STEPS, rapier / ours]);
  }
  const times = ['@engine/bsp, ms a step', 'Rapier, ms a step'];
  return {
    title: '1,000 moving bodies',
    method:
      'Balls thrown at 5 m/s bounce off the level and each other under gravity, at 60 steps a second; the median of ' +
      'seven interleaved rounds of 15 steps. Rapier has one solver iteration, no rotation and no CCD turned on. It ' +
      'passes momentum between bodies, which ours do not; ours are swept, and cannot tunnel.',
    columns: ['level', ...times, '× Rapier'],
    rows,
    chart: { columns: times, better: 'lower' },
    peers: [RAPIER_PACKAGE],
  };
}
