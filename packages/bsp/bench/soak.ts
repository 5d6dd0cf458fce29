// A million each of rays, sweeps and character moves against brute force: pnpm soak [count] [seed]
import { buildBsp } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { report } from '@engine/test-kit/bench';
import { presentLevels, loadLevel } from '@engine/test-kit/corpus';
import { dirtySoup } from '../test/support/meshes';
import { Oracle } from '../test/support/oracle';
import { characterTrials, rayTrials, sweepTrials } from '../test/support/trials';

const FULL = 1_000_000;
const [total = FULL, seed = 1] = process.argv.slice(2).map(Number);

const soup = dirtySoup(createRandom(seed), 300);
const levels = [
  { name: 'a dirty soup', mesh: soup },
  { name: 'the same, 10 km out', mesh: { ...soup, positions: soup.positions.map((value) => value + 10_000) } },
];
for (const name of presentLevels()) levels.push({ name, mesh: await loadLevel(name) });

// Brute force takes time in proportion to the triangles, so the largest levels get fewer of the trials.
const weights = levels.map(({ mesh }) => 1 / (mesh.indices.length / 3 + 10_000));
const weight = weights.reduce((sum, each) => sum + each);
const rows = levels.map(({ name, mesh }, level) => {
  const count = Math.ceil((total * weights[level]) / weight);
  const [bsp, oracle] = [buildBsp(mesh), new Oracle(mesh)];
  const failed = [rayTrials, sweepTrials, characterTrials].map((trials) => {
    const { failures } = trials(bsp, oracle, count, `${name} ${seed}`);
    console.log(`${name}, ${trials.name}: ${failures.length} of ${count} failed`);
    for (const failure of failures.slice(0, 3)) console.log(failure);
    if (failures.length > 0) process.exitCode = 1;
    return failures.length;
  });
  return [name, count, ...failed];
});

if (total >= FULL) {
  await report('bsp', {
    title: 'Agreement with brute force',
    method:
      'From `pnpm --filter @engine/bsp soak`. Most rays and sweeps are aimed exactly at a corner or an edge. A ray is ' +
      'wrong if it gets 0.1 µm past a crossing that exact arithmetic finds, or names a triangle that it does not touch. ' +
      'A sweep is wrong if its path overlaps anything by over 2 µm, or it stops short of touching. A move is wrong if it ' +
      'ends in or beyond a wall, or leaves the character stuck.',
    columns: ['level', 'trials of each', 'rays wrong', 'sweeps wrong', 'moves wrong'],
    rows,
  });
}
