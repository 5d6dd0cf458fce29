// `pnpm soak` runs all of these. Name some to run only those.
import { SAND_MATERIALS, type SandMaterialName, type SandOptions } from '@engine/sand-heightspan';
import { report, type Table } from '@engine/test-kit/bench';
import { hasCorpus } from '@engine/test-kit/corpus';
import { FOUR_LAYERS, fuzz } from '../test/fuzz';
import { ROGUE } from '../test/kit';
import { terrain } from '../test/shapes';
import { memoryOverTenMinutes } from './landscape';

const FIELDS = 100;
const OPERATIONS = 1000;

/** Shares 100,000 operations among some kinds of field. */
function play(title: string, cases: [name: string, options: SandOptions][]): Table {
  const fields = FIELDS / cases.length;
  const rows = cases.map(([name, options], index) => {
    const total = { drift: 0, intrusions: 0, audits: 0 };
    for (let seed = 100 * index; seed < 100 * index + fields; seed++) {
      const { drift, intrusions, audits } = fuzz(seed, OPERATIONS, options, 50);
      if (drift + intrusions > 0) {
        console.error(`${name}, seed ${seed}: ${drift} grains lost or made, and ${intrusions} points inside a solid`);
        process.exitCode = 1;
      }
      total.drift += drift;
      total.intrusions += intrusions;
      total.audits += audits;
    }
    console.log(`${name} is done: ${total.drift} grains lost or made, ${total.intrusions} points inside a solid`);
    return [name, fields * OPERATIONS, total.audits, total.drift, total.intrusions];
  });
  return {
    title,
    method:
      'From `pnpm soak`. Pours, digs, prints, craters and moves of four bodies among rock. After each, the mass of each ' +
      'layer is compared with a ledger, in grains of 1/65536 of a cubic cell. An audit adds up every span, and tests the ' +
      'sand against the true shapes of the rocks, the box and the ball, allowing the 0.72 cells by which a loaded body may be off.',
    columns: ['material', 'operations', 'audits', 'grains lost or made', 'points inside a solid'],
    rows,
  };
}

const materials = (): Table =>
  play(
    'Sand lost or made over 100,000 random operations',
    (Object.keys(SAND_MATERIALS) as SandMaterialName[]).map((material) => [material, { material }]),
  );

const layers = (): Table =>
  play('Each layer lost or made over 100,000 random operations', [
    ['four layers', FOUR_LAYERS],
    ['four layers on a slope', { ...FOUR_LAYERS, ground: terrain(0.5, 3, (x, z) => 0.3 * x * z), cellSize: 0.01 }],
  ]);

const wanted = process.argv.slice(2);
for (const [name, measure] of Object.entries({
  materials,
  layers,
  ...(hasCorpus(ROGUE) && { memoryOverTenMinutes }),
})) {
  if (wanted.length === 0 || wanted.includes(name)) await report('sand-heightspan', await measure());
}
