import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom } from '@engine/math';
import { median, report } from '@engine/test-kit/bench';
import { hasCorpus, presentLevels, loadLevel } from '@engine/test-kit/corpus';
import { Vector3 } from 'three';
import { eyring } from '../test/levels';
import { createOracle, samplePairs, standAt } from '../test/oracle/lattice-paths';

/** How many sources of each level the oracle searches from. More take longer, and give a surer figure. */
const SOURCES = Number(process.env.SOURCES ?? 3);

/** A thousand places at ear height over the floors near a level's detail, and the longest clear walk among the first. */
export function planCrowd(oracle) {
  const random = createRandom(7);
  const places = [];
  while (places.length < 1000) {
    const offset = new Vector3(12 * random() - 6, 3 * random(), 12 * random() - 6);
    const place = standAt(oracle, oracle.triangle(Math.floor(random() * oracle.count)).a.add(offset));
    if (place) places.push(place);
  }
  const walks = places.slice(0, 60).flatMap((from, i) => places.slice(0, i).map((to) => [from, to]));
  const isCovered = (point) => oracle.cast(point, point.clone().setY(point.y + 20));
  const [walk] = walks
    .filter(([from, to]) => Math.abs(from.y - to.y) < 1 && from.distanceTo(to) < 30 && !oracle.cast(from, to))
    .map((ends) => ({ ends, score: ends[0].distanceTo(ends[1]) * (ends.every(isCovered) ? 3 : 1) }))
    .sort((a, b) => b.score - a.score);
  return [places, walk.ends].map((points) => points.map((point) => ({ ...point })));
}

export function serveLevel(folder, name, { positions, indices }) {
  const corners = Float32Array.from(
    { length: 3 * indices.length },
    (_, i) => positions[3 * indices[Math.floor(i / 3)] + (i % 3)],
  );
  writeFileSync(join(folder, `${name}.bin`), corners);
}

function accuracyRow(name, results) {
  const blocked = results.filter(({ isStraight }) => !isStraight);
  const percent = (list, key) => (100 * list.filter((result) => result[key]).length) / list.length;
  const shares = [results, blocked].flatMap((list) => [
    percent(list, 'isLengthRight'),
    percent(list, 'isDirectionRight'),
  ]);
  return [name, results.length, blocked.length, ...shares];
}

async function benchLevels({ call, folder }, renderer) {
  const [speeds, accuracies, all] = [[], [], []];
  for (const name of presentLevels()) {
    const level = await loadLevel(name);
    const oracle = createOracle(level);
    serveLevel(folder, name, level);
    const preparing = [
      await call('timePreparing', name),
      await call('timePreparing', name),
      await call('timePreparing', name),
    ];
    const crowd = await call('renderCrowdInLevel', name, ...planCrowd(oracle), 9);
    const middle = (figure) => median(preparing.map((run) => run[figure]));
    speeds.push([
      name,
      oracle.count,
      middle('total'),
      middle('held'),
      crowd.heard,
      crowd.update,
      crowd.slowUpdate,
      crowd.render,
    ]);

    const pairs = Array.from({ length: SOURCES }, (_, seed) => samplePairs(oracle, seed + 1, 40)).flat();
    const results = (await call('measureArrivals', name, pairs)).map(({ length, direction: { x, y, z } }, i) => ({
      isStraight: pairs[i].isStraight,
      isLengthRight: Math.abs(length / pairs[i].length - 1) < 0.1,
      isDirectionRight: new Vector3(x, y, z).angleTo(new Vector3().copy(pairs[i].direction)) < (20 * Math.PI) / 180,
    }));
    all.push(...results);
    accuracies.push(accuracyRow(name, results));
  }
  await report(
    'audio',
    {
      title: 'Acoustics: speed',
      method:
        'Preparing is the whole of `createAcoustics`, as the median of three, and the part of that on the main thread. Then ' +
        '1,000 looping sources each circle a place above a floor at up to 3 m/s, while the listener walks at 4 m/s, with ' +
        'default settings. Update times are the mean and the 99th percentile over six seconds of frames. Render time is ' +
        'for one second of sound, with reverb and echoes.',
      columns: [
        'level',
        'triangles',
        'preparing, ms',
        'on main thread, ms',
        'voices heard',
        'update, ms',
        '99th percentile, ms',
        'render, ms',
      ],
      rows: speeds,
      renderer,
    },
    {
      title: 'Acoustics: paths',
      method:
        'Sources and listeners stand at ear height, within 20 m of each other, where a path of up to 45 m joins them. The ' +
        'oracle marches over 20 cm voxels and then shortens its path with rays from three-mesh-bvh. Our direction and ' +
        'length are read from the pan and the level of rendered samples, with reverb and echoes off. A pair is blocked ' +
        'if its straight line is. Two openings that blend count as wrong where the blend is 20° from the shorter.',
      columns: [
        'level',
        'pairs',
        'blocked',
        'length within 10%, %',
        'direction within 20°, %',
        'of blocked: length, %',
        'of blocked: direction, %',
      ],
      rows: [...accuracies, accuracyRow('all', all)],
      renderer,
    },
  );
}

export async function benchAcoustics(tab, renderer) {
  if (hasCorpus()) await benchLevels(tab, renderer);
  const rows = [];
  for (const size of [
    [2, 2.5, 2],
    [5, 3, 6.7],
    [2, 2.5, 30],
    [12, 6, 14],
    [25, 10, 40],
  ]) {
    for (const absorption of [0.1, 0.3]) {
      const expected = eyring(size, absorption);
      const seconds = await tab.call('decayInBox', size, absorption, expected + 0.1);
      rows.push([
        size.join(' × '),
        Math.round(size[0] * size[1] * size[2]),
        absorption,
        expected,
        seconds,
        100 * (seconds / expected - 1),
      ]);
    }
  }
  await report('audio', {
    title: 'Acoustics: rooms',
    method:
      "A click is rendered in a box. Its decay time is three times the fall from −5 to −25 dB of Schroeder's backward " +
      'integral, over all frequencies, from 30 ms after the click.',
    columns: ['box, m', 'volume, m³', 'absorption', "Eyring's formula, s", 'rendered, s', 'error, %'],
    rows,
    renderer,
  });
}
