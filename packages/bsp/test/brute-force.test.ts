import { buildBsp } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { describe, expect, test } from 'vitest';
import { dirtySoup } from './support/meshes';
import { Oracle } from './support/oracle';
import { characterTrials, rayTrials, sweepTrials } from './support/trials';

function agreesWithBruteForce(name, load) {
  let level;
  const run = async (trials, count) => {
    const mesh = level ? undefined : await load();
    level ??= [buildBsp(mesh), new Oracle(mesh)];
    const result = trials(...level, count, name);
    expect(result.failures.slice(0, 3)).toEqual([]);
    return result;
  };
  test(`${name}: rays`, async () => expect((await run(rayTrials, 3000)).hits).toBeGreaterThan(2000));
  test(`${name}: sweeps`, async () => expect((await run(sweepTrials, 600)).hits).toBeGreaterThan(50));
  test(`${name}: characters`, async () => expect((await run(characterTrials, 1500)).walled).toBeGreaterThan(50));
}

agreesWithBruteForce('a dirty soup', () => dirtySoup(createRandom(1), 300));
agreesWithBruteForce('a dirty soup 10 km out', () => {
  const { positions, indices } = dirtySoup(createRandom(2), 300);
  return { positions: positions.map((value) => value + 10_000), indices };
});
describe.runIf(hasCorpus())('the corpus', () => {
  for (const name of ['dungeon', 'oa_dm2', 'truck-town'] as const) agreesWithBruteForce(name, () => loadLevel(name));
});
