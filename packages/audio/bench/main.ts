import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { median, report } from '@engine/test-kit/bench';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { benchAcoustics } from './acoustics';

if (!hasChromium()) process.exit();
const tab = await openPage(new URL('./page.ts', import.meta.url), {
  args: ['--js-flags=--expose-gc', '--enable-precise-memory-info'],
});
const { call, browser, close } = tab;
const renderer = `Chromium ${browser.version()}, OfflineAudioContext at 48 kHz`;

async function crowdRow(name, hrtf, sources, voices, seconds, pannerSeconds) {
  const runs = { ours: [], panners: [] };
  for (let round = 0; round < 3; round++) {
    runs.ours.push(await call('renderCrowd', 'ours', { seconds, hrtf, sources, voices }));
    runs.panners.push(await call('renderCrowd', 'panners', { seconds: pannerSeconds, hrtf, sources }));
  }
  const middle = (mixer, figure) => median(runs[mixer].map((run) => run[figure]));
  const [ours, panners] = [middle('ours', 'render'), middle('panners', 'render')];
  return [name, middle('ours', 'update'), middle('panners', 'update'), ours, panners, panners / ours];
}

await report('audio', {
  title: '1,000 moving sources',
  method:
    'Looping sources circle within 100 m at up to 30 m/s, with a frame every 16 ms. The peer is one `PannerNode` for ' +
    'each source, as three.js, howler and Babylon build it, moved by plain writes, which is its fastest way and clicks. ' +
    '**The first two rows compare our 32 voices with 1,000 panners:** the gain there comes from leaving the quietest 968 ' +
    'silent. The last two compare equal numbers of voices. With HRTF ours is then the slower: it uses the same panner, ' +
    'and adds Doppler, ramps that do not click, and a filter for sounds behind. Our times include the limiter. Render time ' +
    'is for one second of sound. Medians of three interleaved runs.',
  columns: [
    'scene',
    'our update, ms',
    'panners update, ms',
    'our render, ms',
    'panners render, ms',
    'render, × faster',
  ],
  rows: [
    await crowdRow('stereo, 32 of 1,000 against 1,000', false, 1000, 32, 15, 0.3),
    await crowdRow('HRTF, 32 of 1,000 against 1,000', true, 1000, 32, 3, 0.15),
    await crowdRow('stereo, 32 against 32', false, 32, 32, 5, 5),
    await crowdRow('HRTF, 32 against 32', true, 32, 32, 2, 2),
  ],
  chart: { columns: ['our render, ms', 'panners render, ms'], better: 'lower' },
  renderer,
});

await benchAcoustics(tab, renderer);

const rows = [];
for (const speed of [10, 30, 100]) {
  rows.push([`pitch error at ${speed} m/s, %`, 100 * (await call('dopplerError', speed))]);
}
for (const times of [1, 2, 4]) {
  const error = Math.abs((await call('levelAt', times)) + 20 * Math.log10(times));
  rows.push([`level error at ${times}d, dB`, error.toFixed(3)]);
}
for (const scene of await call('clickScenes')) rows.push([`click: ${scene}, dB`, await call('clickLevel', scene)]);
for (const scene of await call('changeScenes'))
  rows.push([`click: ${scene}, dB`, await call('changeClickLevel', scene)]);
const before = await call('playOneShots', 5000);
const after = await call('playOneShots', 20_000);
rows.push(['nodes made by 20,000 one-shots', after.made], ['nodes left of them', after.left]);
rows.push(['heap growth, kB', (after.heap - before.heap) / 1000]);
await close();

/** Gzipped kilobytes of what an entry loads at once, or of the music that it loads later. */
async function kilobytes(entry, isMusic = false) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from '${entry}';`, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    splitting: true,
    outdir: 'unwritten',
    write: false,
    logLevel: 'error',
  });
  const files = outputFiles.filter((file) => file.path.includes('open-track') === isMusic);
  return files.reduce((sum, file) => sum + gzipSync(file.contents).length, 0) / 1000;
}
rows.push(
  ['size, minified and gzipped, kB', await kilobytes('@engine/audio')],
  ['more at the first `openMusic`, kB', await kilobytes('@engine/audio', true)],
  ['more for acoustics, with its worker, kB', await kilobytes('@engine/audio/acoustics')],
);

await report('audio', {
  title: 'Accuracy, clicks, leaks and size',
  method:
    'From rendered samples of a 440 Hz tone, or of one of 220 Hz in the four scenes with acoustics. Pitch error is the worst over a two-second pass at 10 m, against the ' +
    'Doppler formula, by zero crossings. A click is the peak above 2 kHz beside the tone at full volume. Nodes are ' +
    'counted through weak references after garbage collection, with the mixer still alive. Heap growth leaves out the rendered samples.',
  columns: ['figure', 'measured'],
  rows,
  renderer,
});
