import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { report, type Table } from '@engine/test-kit/bench';
import { openPage } from '@engine/test-kit/browser';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { REPOSITORY } from '@engine/test-kit/paths';
import type { Score } from '../test/shadows/oracle';
import { measureAllocation } from './allocation';
import type { Contender, FrameTimes, SceneChoice } from './page';
import { measureAddedBytes } from './size';

// Words on the command line choose the tables, `frames`, `pixels` and `cost`, and the scenes by their names below.
// `webgpu` takes frames and pixels on that API. With no words it times the hall and measures the cost, and the other
// rows stay as they are stored, since a frame takes seconds in software.
// With GPU set, Chromium uses the graphics card, and the tables are stored beside those of the software rasteriser.
const SCENES: Record<string, [title: string, SceneChoice]> = {
  hall: ['Kit hall, 8 torches and 8 characters', { scene: 'hall' }],
  flicker: ['The same, torches flickering', { scene: 'hall', flicker: true }],
  pines: ['200 pines under a sun', { scene: 'forest' }],
  maze: ['Maze, 8 moving lights', { scene: 'maze', lights: 8 }],
  maze2: ['Maze, second view', { scene: 'maze', lights: 8, view: 1 }],
};
const TABLES = ['frames', 'pixels', 'cost'];
const words = process.argv.length > 2 ? process.argv.slice(2) : ['frames', 'hall', 'cost'];
const unknown = words.filter((word) => ![...TABLES, ...Object.keys(SCENES), 'webgpu', '--culprits'].includes(word));
if (unknown.length > 0) throw new Error(`"${unknown[0]}" is not a table or a scene. See the top of bench/main.ts.`);
const tables = words.some((word) => TABLES.includes(word)) ? words : ['frames'];
const named = words.filter((word) => word in SCENES);
const scenes = (named.length > 0 ? named : Object.keys(SCENES)).filter(
  (name) => hasCorpus() || name.startsWith('maze'),
);
const onGpu = Boolean(process.env.GPU);
const api = words.includes('webgpu') ? 'webgpu' : 'webgl2';
const where = onGpu ? 'on a GPU' : 'on a software rasteriser';
const timing = { frames: onGpu ? 20 : 1, rounds: 15 };

const ABOUT_SCENES =
  'The hall is 6×6 floor tiles, three walls, a prop by each torch and walking skinned characters from a glTF kit, under ' +
  'point lights with a range of 10 m. The pines are instances with alpha-tested needles, and the camera walks among ' +
  "them. The maze is the game's, as one mesh. The peer is `ShadowGenerator` with unfiltered cube maps of 1024 and " +
  "casters cut to each light's range, or for the sun `CascadedShadowGenerator` with four cascades of 2048.";

const tab = await openPage(new URL('./page.ts', import.meta.url), { webgpu: api === 'webgpu' });
if (hasCorpus()) symlinkSync(corpusPath('kit'), join(tab.folder, 'kit'));
const renderer = await tab.call<string>('renderer', api);

/** Reports a table whose scenes that were not measured now keep their stored rows. */
function reportScenes(table: Table): Promise<void> {
  const stored: Table[] = JSON.parse(readFileSync(join(REPOSITORY, 'docs/benchmarks/shadows.json'), 'utf8'));
  const known = [...table.rows, ...(stored.find(({ title }) => title === table.title)?.rows ?? [])];
  const rows = Object.values(SCENES).flatMap(([title]) => known.filter((row) => row[0] === title).slice(0, 1));
  return report('shadows', { ...table, rows });
}

async function reportFrames(name: string): Promise<void> {
  const [title, scene] = SCENES[name];
  const contenders: Contender[] = name === 'hall' ? ['ours', 'peer', 'peer once'] : ['ours', 'peer'];
  const { times } = await tab.call<FrameTimes>('frameTimes', { ...scene, ...timing, api, contenders });
  const { ours, peer, 'peer once': once } = times;
  const figures = [ours?.milliseconds, ours?.longest, peer?.milliseconds ?? 'no shader', peer?.ratio, once?.ratio];
  await reportScenes({
    title: `Shadows: frame time ${where}${api === 'webgpu' ? ', WebGPU' : ''}`,
    method:
      `Whole frames at 1280×720 with no multisampling. ${ABOUT_SCENES} Maps that are drawn once freeze the characters' ` +
      `shadows.${api === 'webgpu' ? ' Babylon shades eight lights at most on WebGPU, so the hall and the maze have no sky light here.' : ''} Ratios are the median of ${timing.rounds} interleaved rounds of ${timing.frames}, each ended by waiting for ` +
      `the renderer. Run \`tsx bench/main.ts frames${api === 'webgpu' ? ' webgpu' : ''}\` in the package, or add the name of ` +
      `one row: ${Object.keys(SCENES).join(', ')}.`,
    columns: ['Scene', 'Ours (ms)', 'Ours, longest (ms)', 'Babylon (ms)', 'Ours ÷ Babylon', 'Ours ÷ maps drawn once'],
    rows: [[title, ...figures.map((figure) => figure ?? '')]],
    chart: { columns: ['Ours (ms)', 'Babylon (ms)'], better: 'lower' },
    peers: ['@babylonjs/core'],
    renderer,
  });
}

async function reportPixels(name: string): Promise<void> {
  const [title, scene] = SCENES[name];
  const options = { ...scene, api, contenders: ['ours', 'peer'], stride: 6 };
  const { ours, peer } = await tab.call<Record<Contender, Score>>('scores', options);
  const agreements = [ours, peer].map(({ agreement }) => (100 * agreement).toFixed(2));
  await reportScenes({
    title: `Shadows: pixels that are right${onGpu ? ' on a GPU' : ''}${api === 'webgpu' ? ', WebGPU' : ''}`,
    method:
      'The timed scenes at 1280×720. For every sixth pixel each way, three-mesh-bvh casts a ray to each of the first ' +
      "three lights, through the holes of alpha-tested textures. A sample agrees if it is nearer to Babylon's own picture with " +
      "that light on or off, as the ray says, than to the other. Left out are samples beside an edge in the rays' picture, those " +
      'that the light hardly changes, and smooth-shaded triangles that face away from the light, where rays would show facets. ' +
      `Run \`tsx bench/main.ts pixels${api === 'webgpu' ? ' webgpu' : ''}\` in the package.`,
    columns: ['Scene', 'Samples', 'In shadow', 'Ours agree (%)', 'Babylon agrees (%)'],
    rows: [[title, ours.compared, ours.shadowed, ...agreements]],
    peers: ['@babylonjs/core', 'three-mesh-bvh'],
    renderer,
  });
}

async function reportCost(): Promise<void> {
  const dry = !onGpu;
  const rows: [string, number][] = [];
  const balls = { name: 'balls', scene: 'maze', lights: 16, movers: 50, dry };
  const crowd = { name: 'crowd', scene: 'hall', lights: 16, characters: 50, dry };
  const level = { name: 'level', scene: 'hall', lights: 16, characters: 0, outside: 3000, instanced: true, dry };
  const time = async (options: object): Promise<number> =>
    (await tab.call<{ milliseconds: number }>('cpuTime', options)).milliseconds;
  if (hasCorpus()) {
    rows.push(['CPU time a frame, 50 characters (ms)', await time({ ...crowd, frames: 300, warmups: 200 })]);
    rows.push(['CPU time a frame, 3,000 still props (ms)', await time({ ...level, frames: 300, warmups: 200 })]);
  }
  rows.push(['CPU time a frame, 50 balls (ms)', await time({ ...balls, frames: 500, warmups: 2000 })]);
  const allocation = await measureAllocation(tab, 500, () => tab.call('cpuTime', { ...balls, frames: 500 }));
  const size = await measureAddedBytes();
  if (words.includes('--culprits')) console.log(allocation.culprits);
  await report('shadows', {
    title: `Shadows: cost to the page ${where}`,
    method:
      'Sixteen shadowed lights: in the kit hall with 50 walking characters of 12 meshes and 41 bones each; in the ' +
      'same hall with no characters, and 3,000 instanced props out of sight; and moving in the maze with 50 moving balls. The time covers all that the shadows do on the main thread, their calls to Babylon and ' +
      `WebGL included${dry ? ', but not the draw commands, which are dropped at the context' : ''}. Allocation is sampled in the ` +
      "maze by V8's heap profiler; Babylon's code counts as ours where V8 inlines it. The size is what `enableShadows` adds " +
      'to a Vite build of a lit box.',
    columns: ['Measure', 'Result'],
    rows: [
      ...rows,
      ['Allocated a frame by the shadows (bytes)', Math.round(allocation.own)],
      ['Allocated a frame by Babylon on their behalf (bytes)', Math.round(allocation.babylon)],
      ['Added to a bundle (kB, gzipped)', size.always / 1000],
      ['Fetched when a light first takes volumes (kB, gzipped)', size.volumes / 1000],
    ],
    renderer,
  });
}

try {
  for (const name of tables.includes('frames') ? scenes : []) await reportFrames(name);
  for (const name of tables.includes('pixels') ? scenes : []) await reportPixels(name);
  if (tables.includes('cost')) await reportCost();
  if (tab.errors.length > 0) throw new Error(tab.errors.join('\n'));
} finally {
  await tab.close();
}
