// With no argument it runs every part; or name some of: live, start, query, babylon.
import { buildBsp } from '@engine/bsp';
import { createRandom, createVec3, mergeMeshes, type MeshLike, type Vec3Like } from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { median, report } from '@engine/test-kit/bench';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { createCuller, createView } from '@engine/visibility';
import { createCamera } from '../test/camera';
import { createCity, splitCity } from '../test/city';
import { bakeLevel, lookFrom, NAMES, openLevel, processorTime, wants, type BakedLevel } from './levels';

const SCREENS = [
  { width: 640, height: 360, multisampled: false },
  { width: 1920, height: 1080 },
  { width: 3840, height: 2160 },
];
/** The levels whose bakes take seconds. The soak bakes them all. */
const QUICK_BAKES = ['maze', 'nav_test', 'oa_dm2'];

function liveRows(name: string, meshes: MeshLike[], eyes: Vec3Like[], split = true): (string | number)[][] {
  const cameras = eyes.slice(0, 200).map((eye, i) => createCamera(eye, i).matrix);
  const [ours, frustum] = [true, false].map((occludes) => {
    const culler = createCuller();
    for (const mesh of meshes) culler.add(mesh, { occludes, split });
    return culler;
  });
  const [kept, inFrustum] = [ours, frustum].map(
    (culler) =>
      cameras.reduce((sum, matrix) => (culler.update(matrix, SCREENS[0]), sum + culler.triangleCount), 0) /
      cameras.length,
  );
  const times = SCREENS.map((screen) =>
    median(
      [0, 1, 2].map(
        () => processorTime(() => cameras.forEach((matrix) => ours.update(matrix, screen))) / cameras.length,
      ),
    ),
  );
  const bytes = bytesPerCall((i) => ours.update(cameras[i], SCREENS[0]), { calls: 100, batches: 100 });
  return [
    [name, Math.round(kept), Math.round(inFrustum), kept / inFrustum],
    [name, ...times, Math.floor(bytes)],
  ];
}

function startRow(name: string, meshes: MeshLike[], eye: Vec3Like, whole?: MeshLike): (string | number)[] {
  const start = (): void => {
    const culler = createCuller();
    for (const mesh of meshes) culler.add(mesh);
    culler.update(createCamera(eye, 0).matrix, SCREENS[1]);
  };
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  if (!whole) return [name, triangles, processorTime(start), '', ''];
  const runs = [0, 1, 2].map(() => [processorTime(start), processorTime(() => buildBsp(whole))]);
  const [ours, bsp] = [0, 1].map((column) => median(runs.map((run) => run[column])));
  return [name, triangles, ours, bsp, ours / bsp];
}

function queryRow({ name, pvs, eyes }: BakedLevel): (string | number)[] {
  const random = createRandom(2);
  const boxes = Float32Array.from(
    Array.from({ length: 1000 }, () => eyes[Math.floor(random() * eyes.length)]).flatMap(({ x, y, z }) => [
      ...[x - 0.4, y - 1.6, z - 0.4],
      ...[x + 0.4, y + 0.2, z + 0.4],
    ]),
  );
  const frames = Array.from({ length: 4000 }, (_, frame) => {
    const { x, y, z } = eyes[Math.floor(frame / 20) % eyes.length];
    return { eye: createVec3(x, y, z), frustum: lookFrom({ x, y, z }, frame / 20) };
  });
  const steps = Array.from({ length: 21 }, (_, step) => boxes.map((side, i) => side + (i % 3 ? 0 : 0.05 * step)));
  let isMoving = false;
  const view = createView(pvs);
  const visible = new Uint32Array(1000);
  const frame = (i: number): number => {
    view.update(frames[i].eye, frames[i].frustum);
    return view.cullBoxes(steps[isMoving ? Math.abs((i % 40) - 20) : 0], visible);
  };
  const times = [false, true].map((moving) => {
    isMoving = moving;
    const runs = Array.from({ length: 6 }, () => {
      const start = process.cpuUsage();
      frames.forEach((_, i) => frame(i));
      return process.cpuUsage(start).user / frames.length;
    });
    return median(runs.slice(1));
  });
  const bytes = bytesPerCall(frame, { calls: 200, batches: 40 });
  return [name, ...times, Math.floor(bytes)];
}

if (wants('live')) {
  const city = createCity(30);
  const rows = [];
  for (const name of NAMES) {
    const { mesh, eyes } = await openLevel(name);
    rows.push(liveRows(name, [mesh], eyes));
  }
  rows.push(
    liveRows('city', city.meshes(), city.eyes),
    liveRows('city, whole towers', city.meshes(), city.eyes, false),
  );
  await report(
    'visibility',
    {
      title: 'Triangles drawn',
      method:
        'The live stage with no bake, at 640×360. The mean over 200 random eyes 1.6 m above the floor, each with a level ' +
        '16:9 view, 90° wide. Both columns cull the same chunks. `nav_test` and `truck-town` are open to the sky and hide ' +
        'little. The city has 900 towers and 1,047,612 triangles, and is seen from its streets.',
      columns: ['level', 'ours', 'frustum alone', 'share'],
      rows: rows.map(([triangles]) => triangles),
      chart: { columns: ['ours', 'frustum alone'], better: 'lower' },
    },
    {
      title: 'A frame of the live stage',
      method:
        '`culler.update` for the same views, in milliseconds of processor time, the median of three runs. The two larger ' +
        'screens are multisampled.',
      columns: ['level', '640×360', '1920×1080', '3840×2160', 'bytes allocated'],
      rows: rows.map(([, times]) => times),
    },
  );
}

if (wants('start')) {
  const city = createCity(30);
  const whole = mergeMeshes(city.meshes());
  const copy = (n: number): MeshLike => ({
    indices: whole.indices,
    positions: Float32Array.from(whole.positions).map((at, i) => (i % 3 ? at : at + n * city.width)),
  });
  await report('visibility', {
    title: 'From the call to the first culled frame',
    method:
      '`createCuller`, adding the meshes and one `update`, beside `buildBsp` on the same triangles, in turns. Milliseconds ' +
      'of processor time: the median of three runs, and one run of the largest.',
    columns: ['city', 'triangles', 'ours', 'buildBsp', 'ratio'],
    rows: [
      startRow('as one mesh', [whole], city.eyes[0], whole),
      startRow('as 10,000 meshes', splitCity(city), city.eyes[0], whole),
      startRow('five times over, as one mesh', [mergeMeshes([0, 1, 2, 3, 4].map(copy))], city.eyes[0]),
    ],
  });
}

if (wants('query')) {
  const rows = [];
  for (const name of NAMES.filter((each) => QUICK_BAKES.includes(each))) rows.push(queryRow(await bakeLevel(name)));
  await report('visibility', {
    title: 'A frame of queries',
    method:
      'A bake alone: `view.update` with a frustum, then `view.cullBoxes` on 1,000 boxes the size of a person that stand about the ' +
      'level. Moving ones pace a metre and back, 5 cm a frame. The eye jumps to another cell every 20 frames. ' +
      'Processor time, the median of five runs of 4,000 frames.',
    columns: ['level', 'still, µs a frame', 'all moving, µs a frame', 'bytes allocated'],
    rows,
  });
}

if (wants('babylon') && hasChromium()) {
  const { call, errors, close } = await openPage(new URL('./city-page.ts', import.meta.url));
  try {
    const rows = await call<(string | number)[][]>('timeFrames', Number(process.env.PLACES ?? 10));
    if (errors.length > 0) throw new Error(errors.join('\n'));
    await report('visibility', {
      title: 'A Babylon frame',
      method:
        'The city as 10,000 meshes, with their world matrices and material frozen, at 320×180. A frame is `scene.render` and ' +
        'a read of one pixel, which waits for the drawing. The four take turns at 10 places in the streets. At each, two ' +
        'frames let the occlusion queries catch up, and the median of the next three counts. The queries are optimistic and ' +
        'conservative.',
      columns: ['culling', 'ms a frame', 'draw calls'],
      rows,
      chart: { columns: ['ms a frame'], better: 'lower' },
      peers: ['@babylonjs/core'],
      renderer: process.env.GPU ? 'Chromium, WebGL2 on the GPU' : 'Chromium, WebGL2 in software (SwiftShader)',
    });
  } finally {
    await close();
  }
}
