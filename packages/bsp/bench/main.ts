// Runs every benchmark, or those named: pnpm bench rays bodies
import { report } from '@engine/test-kit/bench';
import { hasCorpus } from '@engine/test-kit/corpus';
import { benchBodies } from './bodies';
import { benchBuild } from './build';
import { benchCharacters, benchCrowd } from './characters';
import { benchParts } from './parts';
import { benchRays } from './rays';
import { benchSweeps } from './sweeps';
import { loadLevels } from './workload';

const BENCHMARKS = {
  rays: benchRays,
  sweeps: benchSweeps,
  characters: benchCharacters,
  crowd: benchCrowd,
  parts: benchParts,
  bodies: benchBodies,
  build: benchBuild,
};

if (hasCorpus()) {
  const asked = process.argv.slice(2);
  const levels = await loadLevels(20_000);
  for (const [name, run] of Object.entries(BENCHMARKS)) {
    if (asked.length === 0 || asked.includes(name)) await report('bsp', await run(levels));
  }
}
