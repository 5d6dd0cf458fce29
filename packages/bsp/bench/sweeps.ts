import { createHit, sweepShape } from '@engine/bsp';
import { compare, type Table } from '@engine/test-kit/bench';
import { createRapierLevel, RAPIER, RAPIER_PACKAGE } from './peers/rapier';
import { checkAlike, HEIGHT, RADIUS, type Level } from './workload';

const SWEEPS = 1500;
const SWEEP_LENGTH = 3;
const STILL = { x: 0, y: 0, z: 0 };
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };

export async function benchSweeps(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  const shape = { kind: 'capsule', radius: RADIUS, height: HEIGHT } as const;
  const capsule = new RAPIER.Capsule(HEIGHT / 2 - RADIUS, RADIUS);
  const hit = createHit();
  for (const { name, mesh, bsp, feet, directions } of levels) {
    const starts = feet.slice(0, SWEEPS).map((place) => place.clone().setY(place.y + HEIGHT / 2));
    const ends = starts.map((start, i) => start.clone().addScaledVector(directions[i], SWEEP_LENGTH));
    const { world, collider } = createRapierLevel(mesh);
    const hits = [0, 0];
    const { ours, ...rapier } = await compare(
      {
        ours() {
          hits[0] = 0;
          for (let i = 0; i < SWEEPS; i++) if (sweepShape(bsp, starts[i], ends[i], shape, hit)) hits[0]++;
        },
        throughCollider() {
          hits[1] = 0;
          for (let i = 0; i < SWEEPS; i++) {
            if (collider.castShape(STILL, capsule, starts[i], UNTURNED, directions[i], 0, SWEEP_LENGTH, true))
              hits[1]++;
          }
        },
        throughWorld() {
          for (let i = 0; i < SWEEPS; i++)
            world.castShape(starts[i], UNTURNED, directions[i], capsule, 0, SWEEP_LENGTH, true);
        },
      },
      { warmups: 3 },
    );
    world.free();
    checkAlike('Hits', hits[0], hits[1], 0.02);
    const best = Math.min(...Object.values(rapier));
    rows.push([name, (ours * 1000) / SWEEPS, (best * 1000) / SWEEPS, best / ours]);
  }
  const method =
    "1,500 sweeps of a person's capsule, 3 m in a random direction from a standing place; the median of five " +
    "interleaved rounds. Rapier's SIMD build has the faster of the collider's and the world's `castShape`.";
  const times = ['@engine/bsp, µs', 'Rapier, µs'];
  const chart = { columns: times, better: 'lower' } as const;
  return {
    title: 'Capsule sweeps',
    method,
    columns: ['level', ...times, '× Rapier'],
    rows,
    chart,
    peers: [RAPIER_PACKAGE],
  };
}
