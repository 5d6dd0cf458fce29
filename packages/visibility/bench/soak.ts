// The long runs. With no argument it runs every part; or name some of: bakes, both, rays, city, pictures.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createHit, raycast } from '@engine/bsp';
import { createBox, createRandom, createVec3, randomDirection, randomIndex, type Vec3Like } from '@engine/math';
import { report } from '@engine/test-kit/bench';
import { hasChromium } from '@engine/test-kit/browser';
import { hasCorpus } from '@engine/test-kit/corpus';
import {
  createCuller,
  createView,
  findCell,
  getCellBounds,
  getChunk,
  isChunkVisible,
  savePvs,
} from '@engine/visibility';
import { createCamera } from '../test/camera';
import { boxAround, chunksByTriangle, findSeenTriangles, findWronglyHidden, randomPoint } from '../test/oracle';
import type { Run } from '../test/pages/babylon-page';
import { openPictures } from '../test/pages/open';
import type { Tally } from '../test/pages/rooms';
import { bakeLevel, lookFrom, NAMES, wants, type BakedLevel } from './levels';

const SOAK = 'From `pnpm --filter @engine/visibility soak`.';
const PICTURES: [name: string, page: string, run: Run][] = [
  ['Babylon.js, the kit', 'compareBabylon', { views: 250, kit: true }],
  ['Babylon.js, boxes', 'compareBabylon', { views: 400 }],
  ['three.js, the kit', 'compareThree', { views: 100, kit: true }],
  ['three.js, boxes', 'compareThree', { views: 250 }],
  ['three.js, boxes, antialiased', 'compareThree', { views: 100, antialias: true }],
];
const VIEWS = 60;
const CELLS = 12;
const DENSE_RAYS = 400_000;
const SPARSE_RAYS = 10_000;
const random = createRandom(4);

/** The triangles in the chunks that a cell keeps, that dense sampling sees, and that the sparse rays alone see. */
function sampleCell({ mesh: { positions, indices }, bsp, pvs }: BakedLevel, start: Vec3Like): number[] {
  const cell = findCell(pvs, start);
  const bounds = getCellBounds(pvs, cell, createBox());
  const chunks = chunksByTriangle(pvs);
  const firstRay = new Float64Array(pvs.chunkCount).fill(Infinity);
  const [hit, direction] = [createHit(), createVec3()];
  let eye = start;
  for (let ray = 0; ray < DENSE_RAYS; ray++) {
    const other = ray % 4 === 0 && randomPoint(random, bounds);
    if (other && findCell(pvs, other) === cell) eye = other;
    randomDirection(random, direction);
    if (ray >= SPARSE_RAYS && ray % 4 !== 0) {
      const first = 3 * randomIndex(random, pvs.triangleCount);
      const [u, v] = [Math.sqrt(random()), random()];
      const at = (corner: number, axis: number): number => positions[3 * indices[first + corner] + axis];
      const mix = (axis: number): number => (1 - u) * at(0, axis) + u * (1 - v) * at(1, axis) + u * v * at(2, axis);
      Object.assign(direction, { x: mix(0) - eye.x, y: mix(1) - eye.y, z: mix(2) - eye.z });
    }
    if (!raycast(bsp, eye, direction, Infinity, hit)) continue;
    firstRay[chunks[hit.triangle]] = Math.min(firstRay[chunks[hit.triangle]], ray);
  }
  const total = (counts: (chunk: number) => boolean): number =>
    firstRay.reduce((sum, _, chunk) => (counts(chunk) ? sum + getChunk(pvs, chunk).triangles.length : sum), 0);
  return [
    total((chunk) => isChunkVisible(pvs, cell, chunk)),
    total((chunk) => firstRay[chunk] < DENSE_RAYS),
    total((chunk) => firstRay[chunk] < SPARSE_RAYS),
  ];
}

function raysRow(level: BakedLevel): (string | number)[] {
  const { name, pvs, bsp, eyes } = level;
  const wrong = findWronglyHidden(pvs, bsp, random, 1_000_000, () =>
    randomPoint(random, random() < 0.5 ? pvs.bounds : boxAround(eyes[randomIndex(random, eyes.length)], 1.5)),
  );
  if (wrong.length > 0) process.exitCode = 1;
  for (const ray of wrong.slice(0, 5)) console.error(`${name}: ${ray}`);
  const samples = eyes.slice(0, CELLS).map((eye) => sampleCell(level, eye));
  const [kept, dense, sparse] = [0, 1, 2].map((column) => samples.reduce((sum, sample) => sum + sample[column], 0));
  return [name, wrong.length, kept / dense, 100 * (1 - sparse / dense)];
}

/** The triangles that the bake keeps, the live stage, and both; and those in the bake's chunks that really show. */
function bothRow({ name, mesh, bsp, pvs, eyes }: BakedLevel): (string | number)[] {
  const screen = { width: 640, height: 360, multisampled: false };
  const [view, live, both, chunks] = [createView(pvs), createCuller(), createCuller({ pvs }), chunksByTriangle(pvs)];
  live.add(mesh, { sides: 'both' });
  both.add(mesh, { sides: 'both', pvsMesh: 0 });
  const samples = eyes.slice(0, VIEWS).map((eye, i) => {
    const camera = createCamera(eye, i);
    view.update(eye, lookFrom(eye, i));
    for (const culler of [live, both]) culler.update(camera.matrix, screen);
    const seen = new Set(
      Array.from(findSeenTriangles(bsp, camera, { width: 320, height: 180 }), (triangle) => chunks[triangle]),
    );
    const shown = [...seen].reduce((sum, chunk) => sum + getChunk(pvs, chunk).triangles.length, 0);
    return [view.triangleCount, live.triangleCount, both.triangleCount, shown];
  });
  const means = [0, 1, 2, 3].map((column) => samples.reduce((sum, sample) => sum + sample[column], 0) / VIEWS);
  return [name, ...means.map(Math.round), means[2] / means[3]];
}

const levels: BakedLevel[] = [];
for (const name of ['bakes', 'both', 'rays'].some(wants) ? NAMES : []) levels.push(await bakeLevel(name));

if (wants('bakes') && !process.env.PVS_CACHE) {
  await report('visibility', {
    title: 'Bakes',
    method: `${SOAK} One bake of each level with the defaults, on every core, the start of the workers included.`,
    columns: ['level', 'triangles', 'cells', 'chunks', 'seconds', 'processor seconds', 'file, kB'],
    rows: levels.map(({ name, pvs, seconds, processorSeconds }) => [
      ...[name, pvs.triangleCount, pvs.cellCount, pvs.chunkCount],
      ...[seconds, processorSeconds, Math.round(savePvs(pvs).length / 1000)],
    ]),
  });
}

if (wants('both')) {
  await report('visibility', {
    title: 'With and without a bake',
    method:
      `${SOAK} The mean triangles kept over ${VIEWS} level views at 640×360, with both sides of each face drawn. What really ` +
      "shows is the triangles in those of the bake's chunks that a ray through one of 320×180 pixels meets." +
      ' The live stage keeps parts of those chunks, so the last column can be under 1.',
    columns: ['level', 'bake alone', 'live stage alone', 'both', 'really shows', 'both, over what shows'],
    rows: levels.map(bothRow),
  });
}

if (wants('city')) {
  const program = fileURLToPath(new URL('./bake-city.ts', import.meta.url));
  const bake = (across: number): number[] =>
    JSON.parse(execFileSync(process.execPath, [...process.execArgv, program, `${across}`], { encoding: 'utf8' }));
  const rows = [9, 30].map((across) => [across * across, ...bake(across)]);
  if (rows.some((row) => row.at(-1) !== 0)) process.exitCode = 1;
  await report('visibility', {
    title: 'Bakes of a city',
    method:
      `${SOAK} Each city is one mesh, baked with the defaults in a process of its own, whose peak memory is given. The share ` +
      'is of the triangles that the frustum alone keeps, from the streets. Wrongly hidden is out of 200,000 random rays.',
    columns: ['towers', 'triangles', 'cells', 'processor seconds', 'memory, MB', 'share kept', 'wrongly hidden'],
    rows,
  });
}

if (wants('pictures') && hasChromium() && hasCorpus()) {
  const { call, close } = await openPictures();
  const rows = [];
  try {
    for (const [name, page, run] of PICTURES) {
      const { changedPixels, faults, culledTriangles, allTriangles } = await call<Tally>(page, {
        width: 320,
        seed: 7,
        ...run,
      });
      for (const fault of faults) console.error(`${name}: ${fault}`);
      if (changedPixels > (320 * 180 * run.views) / 1e6 && !run.antialias) process.exitCode = 1;
      rows.push([name, run.views, changedPixels, culledTriangles / allTriangles]);
      console.log(...rows[rows.length - 1]);
    }
  } finally {
    await close();
  }
  await report('visibility', {
    title: 'Pictures with culling and without',
    method:
      `${SOAK} Before each view something in the scene is moved, posed, bent, glazed, clipped, built or destroyed, and the ` +
      'very next frame is drawn both ways at 320×180. Eyes are anywhere, inside walls too. The software renderer rounds ' +
      'corners to a sixteenth of a pixel, and now and then lets a speck of something hidden show through a solid wall, more ' +
      'so with antialiasing. Culling takes those specks away. Without antialiasing, more than one pixel in a million fails.',
    columns: ['scene', 'views', 'pixels that differ', 'share of triangles drawn'],
    rows,
    renderer: process.env.GPU ? 'Chromium, WebGL2 on the GPU' : 'Chromium, WebGL2 in software (SwiftShader)',
  });
}

if (wants('rays'))
  await report('visibility', {
    title: 'Against rays',
    method:
      'From `pnpm --filter @engine/visibility soak`, with the defaults. Wrongly hidden: of a million random rays, each from ' +
      'its own eye (half anywhere in the level, half within 1.5 m of a standing eye), those whose surface, or a random ' +
      `point on the way to it, was culled. The rest is summed over the cells of ${CELLS} standing eyes. Each casts 400,000 ` +
      'rays, most aimed at random triangles, and the triangles in the chunks that they hit count as seen. The last column ' +
      'is what a bake by 10,000 random rays a cell would have hidden of those.',
    columns: ['level', 'wrongly hidden', 'triangles kept, over seen', 'missed by 10,000 rays, %'],
    rows: levels.map(raysRow),
  });
