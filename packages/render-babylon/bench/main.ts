import { report } from '@engine/test-kit/bench';
import { openPage } from '@engine/test-kit/browser';
import type { Score } from '../test/shadows/oracle';
import { measureAllocation } from './allocation';
import type { FrameTimes } from './page';
import { measureAddedBytes } from './size';

// With GPU set, Chromium uses the graphics card, and the tables are stored beside those of the software rasteriser.
const onGpu = Boolean(process.env.GPU);
const where = onGpu ? 'on a GPU' : 'on a software rasteriser';
const timing = onGpu ? { frames: 100, rounds: 5 } : { frames: 1, rounds: 3 };

const SCENES = {
  '1 light': { lights: 1 },
  '4 lights': { lights: 4 },
  '8 lights': { lights: 8 },
  '8 lights, second view': { lights: 8, view: 1 },
  '16 lights': { lights: 16 },
  '8 lights and a 100,000-triangle caster': { lights: 8, dense: true },
};

const tab = await openPage(new URL('./page.ts', import.meta.url));
const renderer = await tab.call<string>('renderer');

async function reportFrames(): Promise<void> {
  const percent = ({ agreement }: Score): string => (agreement * 100).toFixed(2);
  const rows = [];
  for (const [name, scene] of Object.entries(SCENES)) {
    const { volumes, maps } = await tab.call<FrameTimes>('frameTimes', { ...scene, ...timing });
    const scores = await tab.call<Record<string, Score>>('mazeScores', { ...scene, width: 240, height: 135 });
    rows.push([
      name,
      volumes,
      maps ?? 'no shader',
      maps ? volumes / maps : '',
      percent(scores.volumes),
      percent(scores.maps),
    ]);
  }
  await report('shadows', {
    title: `Shadows: frame time ${where}`,
    method:
      "Whole frames of the game's maze at 1280×720 with no multisampling, under moving point lights with a range of 10 m, " +
      `all in view. Median of ${timing.rounds} interleaved rounds of ${timing.frames}, each ended by waiting for the renderer. ` +
      'The peer is `ShadowGenerator` with unfiltered cube maps of 1024, cut to the same range, with a bias of 0.002. At 16 ' +
      'lights both run without uniform buffers, of which Babylon would need too many. Agreement is with the ray oracle, ' +
      'for the first three lights at 240×135.',
    columns: ['Scene', 'Volumes (ms)', 'Maps (ms)', 'Ratio', 'Volumes agree (%)', 'Maps agree (%)'],
    rows,
    chart: { columns: ['Volumes (ms)', 'Maps (ms)'], better: 'lower' },
    peers: ['@babylonjs/core'],
    renderer,
  });
}

async function reportCost(): Promise<void> {
  const dry = !onGpu;
  const { milliseconds } = await tab.call<{ milliseconds: number }>('cpuTime', { frames: 500, warmups: 2500, dry });
  const allocation = await measureAllocation(tab, 1000, () => tab.call('cpuTime', { frames: 1000, dry }));
  if (process.argv.includes('--culprits')) console.log(allocation.culprits);
  await report('shadows', {
    title: `Shadows: cost to the page ${where}`,
    method:
      'The maze, 16 moving shadowed lights and 50 moving balls of 256 triangles. The time covers all that the shadows do on ' +
      `the main thread, their calls to Babylon and WebGL included${dry ? ', but not the draw commands, which are dropped at the context' : ''}. ` +
      "Allocation is sampled by V8's heap profiler; Babylon's code counts as ours where V8 inlines it. The size is what " +
      '`enableShadows` adds to a Vite build of a lit box.',
    columns: ['Measure', 'Result'],
    rows: [
      ['CPU time a frame (ms)', milliseconds],
      ['Allocated a frame by the shadows (bytes)', Math.round(allocation.own)],
      ['Allocated a frame by Babylon on their behalf (bytes)', Math.round(allocation.babylon)],
      ['Added to a bundle (kB, gzipped)', (await measureAddedBytes()) / 1000],
    ],
    renderer,
  });
}

// `frames` or `cost` on the command line runs that table alone.
try {
  if (!process.argv.includes('cost')) await reportFrames();
  if (!process.argv.includes('frames')) await reportCost();
  if (tab.errors.length > 0) throw new Error(tab.errors.join('\n'));
} finally {
  await tab.close();
}
