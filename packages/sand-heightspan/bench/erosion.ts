import { createRandom } from '@engine/math';
import { createSand, type Sand, type SandKernel } from '@engine/sand-heightspan';
import { compare, type Table } from '@engine/test-kit/bench';
import { measureCone } from '../test/oracles';
import { FRAME } from '../test/scenes';
import { at, foot } from '../test/shapes';
import { createBaseline, stepBaseline } from './baseline';

export async function wholeField(): Promise<Table> {
  const size = 1024;
  const random = createRandom(1);
  const ridge = (cell: number) => Math.abs((cell % 64) - 32);
  const heights = Float64Array.from(
    { length: size * size },
    (_, i) => 10 + 2 * (ridge(i % size) + ridge(i >> 10)) + 4 * random(),
  );
  const field = (kernel: SandKernel) => createSand({ columns: size, cellSize: 1, heights, kernel, sweepRate: 60 });
  const [wasm, js] = [field('wasm'), field('js')];
  let plain = createBaseline(heights);
  const sweeps = { wasm: 20, js: 3, plain: 1 };
  const times = await compare({
    wasm: () => wasm.step(sweeps.wasm * FRAME),
    js: () => js.step(sweeps.js * FRAME),
    plain: () => (plain = stepBaseline(plain, size, 30)),
  });
  if (wasm.stats.sweeps !== sweeps.wasm || wasm.stats.awakeTiles !== 4096)
    throw new Error('Part of the field came to rest');
  const row = (name: string, key: keyof typeof sweeps) => {
    const ms = times[key] / sweeps[key];
    return [name, ms, (size * size) / ms / 1000, times.plain / ms];
  };
  return {
    title: 'Erosion with all of 1024² moving',
    method:
      'Rough ridges at 70°, so that every tile slides throughout. The baseline is the plain method, in `bench/baseline.ts`: ' +
      'span objects, 8 neighbours, and the whole grid copied at each step. Median of 5 interleaved rounds, on one thread.',
    columns: ['method', 'ms a sweep', 'million cells/s', '× baseline'],
    rows: [row('WASM SIMD', 'wasm'), row('JS twin', 'js'), row('baseline', 'plain')],
  };
}

export function cones(): Table {
  const rows = [20, 25, 30, 35, 40, 45].map((reposeDegrees) => {
    const sand = createSand({ columns: 101, depth: 0, reposeDegrees });
    sand.pour(at(0.505, 0.01, 0.505), (Math.PI / 3) * 0.4 ** 3 * Math.tan((reposeDegrees * Math.PI) / 180));
    sand.settle();
    const { slope, radius } = measureCone(sand, 50, 40);
    const worst = Math.max(reposeDegrees - slope.min, slope.max - reposeDegrees);
    return [
      `${reposeDegrees}°`,
      `${slope.min.toFixed(2)}° to ${slope.max.toFixed(2)}°`,
      worst,
      (radius.max / radius.min).toFixed(4),
    ];
  });
  return {
    title: 'A poured cone of radius 40 cells',
    method:
      'One pour on a bare bed, left to erode. Along each of 72 directions, the slope is taken between 0.2 and 0.9 of the ' +
      'radius, and the radius is where that line meets the bed.',
    columns: ['angle of repose', 'slope', 'worst error, degrees', 'longest / shortest radius'],
    rows,
  };
}

export async function footprint(): Promise<Table> {
  const prints = 12;
  const rounds = 15;
  const warmups = 5;
  const treader = (columns: number) => {
    const fields = Array.from({ length: rounds + warmups }, () => createSand({ columns }));
    const bodies = fields.map((sand) => sand.addBody(foot(), { position: at(1, 1, 1) }));
    const corner = (columns - 256) * 0.005;
    let round = 0;
    const tread = () => {
      const [sand, body] = [fields[round], bodies[round++]];
      for (let i = 0; i < prints; i++) {
        const [x, z] = [corner + 0.4 + 0.8 * (i % 3), corner + 0.4 + 0.55 * Math.floor(i / 3)];
        body.teleport(at(x, 0.11, z));
        for (const y of [0.07, 0.15]) {
          body.moveTo(at(x, y, z));
          sand.settle();
        }
      }
    };
    return { tread, sand: fields[0] };
  };
  const [small, large] = [treader(256), treader(4096)];
  const times = await compare({ small: small.tread, large: large.tread }, { rounds, warmups });
  const idle = (sand: Sand) => () => {
    for (let i = 0; i < 1e5; i++) sand.step(FRAME);
  };
  const rest = await compare({ small: idle(small.sand), large: idle(large.sand) });
  return {
    title: 'One footprint, pressed, lifted and settled',
    method: `A 27 cm shoe goes 3 cm into dry sand with 1 cm cells. Median of ${rounds} interleaved rounds of ${prints} prints.`,
    columns: ['field', 'ms a print', '× the small field', 'ns a step at rest', 'sweeps at rest'],
    rows: [
      ['256²', times.small / prints, 1, rest.small * 10, small.sand.stats.sweeps],
      ['4096²', times.large / prints, times.large / times.small, rest.large * 10, large.sand.stats.sweeps],
    ],
  };
}
