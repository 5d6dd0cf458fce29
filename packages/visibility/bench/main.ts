// With no argument it runs every part; or name some of: levels, query, babylon.
import { createRandom, createVec3 } from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { median, report } from '@engine/test-kit/bench';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { createView, savePvs } from '@engine/visibility';
import { bakeLevel, lookFrom, NAMES, type BakedLevel } from './levels';

const wants = (part: string): boolean => process.argv.length === 2 || process.argv.includes(part);
const levels = new Map<string, BakedLevel>();
async function levelNamed(name: string): Promise<BakedLevel> {
  const level = levels.get(name) ?? (await bakeLevel(name));
  levels.set(name, level);
  return level;
}

function cullingRow({ name, pvs, eyes }: BakedLevel): (string | number)[] {
  const view = createView(pvs);
  let [frustumOnly, ours, views] = [0, 0, 0];
  eyes.forEach((eye, i) => {
    for (let turn = 0; turn < 4; turn++, views++) {
      const frustum = lookFrom(eye, i + (turn * Math.PI) / 2);
      view.update(null, frustum);
      frustumOnly += view.triangleCount;
      view.update(eye, frustum);
      ours += view.triangleCount;
    }
  });
  return [name, Math.round(ours / views), Math.round(frustumOnly / views), ours / frustumOnly];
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

if (wants('levels')) {
  for (const name of NAMES) await levelNamed(name);
  await report('visibility', {
    title: 'Triangles drawn',
    method:
      'The mean over 1,000 random eyes 1.6 m above the floor, each looking four ways through a level 16:9 view, 90° ' +
      'wide. Both columns cull the same chunks, baked with the defaults. `nav_test` and `truck-town` are open to the ' +
      'sky and hide little.',
    columns: ['level', 'ours', 'frustum alone', 'share'],
    rows: [...levels.values()].map(cullingRow),
    chart: { columns: ['ours', 'frustum alone'], better: 'lower' },
  });
}

if (wants('levels') && !process.env.PVS_CACHE) {
  await report('visibility', {
    title: 'Bakes',
    method: 'One bake of each level with the defaults, on every core, the start of the workers included.',
    columns: ['level', 'triangles', 'cells', 'chunks', 'seconds', 'processor seconds', 'file, kB'],
    rows: [...levels.values()].map(({ name, pvs, seconds, processorSeconds }) => [
      ...[name, pvs.triangleCount, pvs.cellCount, pvs.chunkCount],
      ...[seconds, processorSeconds, Math.round(savePvs(pvs).length / 1000)],
    ]),
  });
}

if (wants('query')) {
  const rows = [];
  for (const name of NAMES) rows.push(queryRow(await levelNamed(name)));
  await report('visibility', {
    title: 'A frame of queries',
    method:
      '`view.update` with a frustum, then `view.cullBoxes` on 1,000 boxes the size of a person that stand about the ' +
      'level. Moving ones pace a metre and back, 5 cm a frame. The eye jumps to another cell every 20 frames. ' +
      'Processor time, the median of five runs of 4,000 frames.',
    columns: ['level', 'still, µs a frame', 'all moving, µs a frame', 'bytes allocated'],
    rows,
  });
}

if (wants('babylon') && hasChromium()) {
  const { eyes } = await levelNamed('maze');
  const { call, errors, close } = await openPage(new URL('./frames-page.ts', import.meta.url));
  try {
    const rows = await call<(string | number)[][]>('timeFrames', eyes.slice(0, 600));
    if (errors.length > 0) throw new Error(errors.join('\n'));
    await report('visibility', {
      title: 'A Babylon frame',
      method:
        'The maze as one mesh and 600 spheres of 256 triangles, at 320×180. A frame is `scene.render` and a read of one ' +
        'pixel, which waits for the drawing. The scenes take turns at 12 places; at each, two frames let the occlusion ' +
        'queries catch up and the next two are timed. The queries are set on the spheres, as optimistic and conservative.',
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
