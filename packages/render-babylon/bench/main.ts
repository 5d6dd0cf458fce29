import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { report } from '@engine/test-kit/bench';
import { openPage } from '@engine/test-kit/browser';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import type { Score } from '../test/shadows/oracle';
import { measureAllocation } from './allocation';
import type { Contender, FrameTimes, SceneChoice } from './page';
import { measureAddedBytes } from './size';

// Words on the command line choose the tables: `frames`, `pixels` and `cost`, and `webgpu` for frames on that API.
// With `full`, frames are timed in 15 rounds and on more scenes, which takes a quarter of an hour in software.
// With GPU set, Chromium uses the graphics card, and the tables are stored beside those of the software rasteriser.
const words = process.argv.slice(2);
const chosen = words.filter((word) => ['frames', 'pixels', 'cost'].includes(word));
const wants = (table: string): boolean => (chosen.length === 0 ? table !== 'pixels' : chosen.includes(table));
const onGpu = Boolean(process.env.GPU);
const isFull = onGpu || words.includes('full');
const api = words.includes('webgpu') ? 'webgpu' : 'webgl2';
const where = onGpu ? 'on a GPU' : 'on a software rasteriser';
const timing = { frames: onGpu ? 40 : 1, rounds: isFull ? 15 : 3 };

const HALL = { scene: 'hall' } as const;
const FOREST = { scene: 'forest' } as const;
const MAZE = { scene: 'maze', lights: 8 } as const;
const SCENES: [string, SceneChoice, 'always' | 'full'][] = [
  ['Kit hall, 8 torches and 8 characters', HALL, 'always'],
  ['The same, torches flickering', { ...HALL, flicker: true }, 'full'],
  ['200 pines under a sun', FOREST, 'full'],
  ['Maze, 8 moving lights', MAZE, 'always'],
  ['Maze, second view', { ...MAZE, view: 1 }, 'full'],
];
const ABOUT_SCENES =
  'The hall is 6×6 floor tiles, three walls, a prop by each torch and walking skinned characters from a glTF kit, under ' +
  'point lights with a range of 10 m. The pines are instances with alpha-tested needles, and the camera walks among ' +
  "them. The maze is the game's, as one mesh. The peer is `ShadowGenerator` with unfiltered cube maps of 1024 and " +
  "casters cut to each light's range, or for the sun `CascadedShadowGenerator` with four cascades of 2048.";

const tab = await openPage(new URL('./page.ts', import.meta.url), { webgpu: api === 'webgpu' });
if (hasCorpus()) symlinkSync(corpusPath('kit'), join(tab.folder, 'kit'));
const canBuild = ({ scene }: SceneChoice): boolean => scene === 'maze' || hasCorpus();
const renderer = await tab.call<string>('renderer', api);

async function reportFrames(): Promise<void> {
  const rows = [];
  for (const [name, scene, when] of SCENES) {
    if (!canBuild(scene) || (when === 'full' && !isFull)) continue;
    const contenders: Contender[] = scene === HALL ? ['ours', 'peer', 'peer once'] : ['ours', 'peer'];
    const { times } = await tab.call<FrameTimes>('frameTimes', { ...scene, ...timing, api, contenders });
    const { ours, peer, 'peer once': once } = times;
    rows.push([
      name,
      ours?.milliseconds ?? '',
      peer?.milliseconds ?? 'no shader',
      peer?.ratio ?? '',
      once?.ratio ?? '',
    ]);
  }
  await report('shadows', {
    title: `Shadows: frame time ${where}${api === 'webgpu' ? ', WebGPU' : ''}${isFull ? '' : ', in brief'}`,
    method:
      `Whole frames at 1280×720 with no multisampling. ${ABOUT_SCENES} Maps that are drawn once freeze the characters' ` +
      `shadows. Ratios are the median of ${timing.rounds} interleaved rounds of ${timing.frames}, each ended by waiting for ` +
      `the renderer. Run \`tsx bench/main.ts frames${isFull ? ' full' : ''}${api === 'webgpu' ? ' webgpu' : ''}\` in the package.`,
    columns: ['Scene', 'Ours (ms)', 'Babylon (ms)', 'Ours ÷ Babylon', 'Ours ÷ maps drawn once'],
    rows,
    chart: { columns: ['Ours (ms)', 'Babylon (ms)'], better: 'lower' },
    peers: ['@babylonjs/core'],
    renderer,
  });
}

async function reportPixels(): Promise<void> {
  const rows = [];
  for (const [name, scene] of SCENES) {
    if (!canBuild(scene) || ![HALL, FOREST, MAZE].includes(scene as never)) continue;
    const options = { ...scene, contenders: ['ours', 'peer'], stride: 6 };
    const { ours, peer } = await tab.call<Record<Contender, Score>>('scores', options);
    rows.push([
      name,
      ours.compared,
      ours.shadowed,
      ...[ours, peer].map(({ agreement }) => (100 * agreement).toFixed(2)),
    ]);
  }
  await report('shadows', {
    title: 'Shadows: pixels that are right',
    method:
      'The timed scenes at 1280×720, on WebGL2. For every sixth pixel each way, three-mesh-bvh casts a ray to each of the first ' +
      "three lights, through the holes of alpha-tested textures. A sample agrees if it is nearer to Babylon's own picture with " +
      "that light on or off, as the ray says, than to the other. Left out are samples beside an edge in the rays' picture, those " +
      'that the light hardly changes, and smooth-shaded triangles that face away from the light, where rays would show facets. ' +
      'Run `tsx bench/main.ts pixels` in the package.',
    columns: ['Scene', 'Samples', 'In shadow', 'Ours agree (%)', 'Babylon agrees (%)'],
    rows,
    peers: ['@babylonjs/core', 'three-mesh-bvh'],
    renderer,
  });
}

async function reportCost(): Promise<void> {
  const dry = !onGpu;
  const rows: [string, number][] = [];
  const balls = { ...MAZE, lights: 16, movers: 50, dry };
  const crowd = { ...HALL, lights: 16, characters: 50, dry };
  const time = async (options: object): Promise<number> =>
    (await tab.call<{ milliseconds: number }>('cpuTime', options)).milliseconds;
  if (hasCorpus())
    rows.push(['CPU time a frame, 50 characters (ms)', await time({ ...crowd, frames: 150, warmups: 200 })]);
  rows.push(['CPU time a frame, 50 balls (ms)', await time({ ...balls, frames: 500, warmups: 2000 })]);
  const allocation = await measureAllocation(tab, 500, () => tab.call('cpuTime', { ...balls, frames: 500 }));
  if (words.includes('--culprits')) console.log(allocation.culprits);
  await report('shadows', {
    title: `Shadows: cost to the page ${where}`,
    method:
      'Sixteen shadowed lights: in the kit hall with 50 walking characters of 12 meshes and 41 bones each, and moving in the ' +
      'maze with 50 moving balls. The time covers all that the shadows do on the main thread, their calls to Babylon and ' +
      `WebGL included${dry ? ', but not the draw commands, which are dropped at the context' : ''}. Allocation is sampled in the ` +
      "maze by V8's heap profiler; Babylon's code counts as ours where V8 inlines it. The size is what `enableShadows` adds " +
      'to a Vite build of a lit box.',
    columns: ['Measure', 'Result'],
    rows: [
      ...rows,
      ['Allocated a frame by the shadows (bytes)', Math.round(allocation.own)],
      ['Allocated a frame by Babylon on their behalf (bytes)', Math.round(allocation.babylon)],
      ['Added to a bundle (kB, gzipped)', (await measureAddedBytes()) / 1000],
    ],
    renderer,
  });
}

try {
  if (wants('frames')) await reportFrames();
  if (wants('pixels')) await reportPixels();
  if (wants('cost')) await reportCost();
  if (tab.errors.length > 0) throw new Error(tab.errors.join('\n'));
} finally {
  await tab.close();
}
