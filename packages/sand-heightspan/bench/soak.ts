import { SAND_MATERIALS, type SandMaterialName } from '@engine/sand-heightspan';
import { report } from '@engine/test-kit/bench';
import { fuzz } from '../test/fuzz';

const FIELDS = 25;
const OPERATIONS = 1000;

const rows = (Object.keys(SAND_MATERIALS) as SandMaterialName[]).map((material, index) => {
  const total = { drift: 0, intrusions: 0, audits: 0 };
  for (let seed = 100 * index; seed < 100 * index + FIELDS; seed++) {
    const { drift, intrusions, audits } = fuzz(seed, OPERATIONS, { material }, 50);
    if (drift + intrusions > 0) {
      console.error(`${material}, seed ${seed}: ${drift} grains lost or made, and ${intrusions} points inside a solid`);
      process.exitCode = 1;
    }
    total.drift += drift;
    total.intrusions += intrusions;
    total.audits += audits;
  }
  console.log(`${material} is done: ${total.drift} grains lost or made, ${total.intrusions} points inside a solid`);
  return [material, FIELDS * OPERATIONS, total.audits, total.drift, total.intrusions];
});

await report('sand-heightspan', {
  title: 'Sand lost or made over 100,000 random operations',
  method:
    'From `pnpm soak`. Pours, digs, craters and moves of four bodies among rock. After each, the mass is compared with a ' +
    'ledger, in grains of 1/65536 of a cubic cell. An audit adds up every span, and tests the sand against the true shapes ' +
    'of the rocks, the box and the ball, allowing the 0.72 cells by which a loaded body may be off.',
  columns: ['material', 'operations', 'audits', 'grains lost or made', 'points inside a solid'],
  rows,
});
