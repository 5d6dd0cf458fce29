import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { median, report } from '@engine/test-kit/bench';
import { hasChromium, openPage } from '@engine/test-kit/browser';

if (!hasChromium()) process.exit();
const { call, browser, close } = await openPage(new URL('./page.ts', import.meta.url), {
  args: ['--js-flags=--expose-gc', '--enable-precise-memory-info'],
});
const renderer = `Chromium ${browser.version()}, OfflineAudioContext at 48 kHz`;

async function crowdRow(name, hrtf) {
  const runs = { ours: [], panners: [] };
  for (let round = 0; round < 3; round++) {
    runs.ours.push(await call('renderCrowd', 'ours', hrtf ? 4 : 15, hrtf));
    runs.panners.push(await call('renderCrowd', 'panners', hrtf ? 0.15 : 0.3, hrtf));
  }
  const middle = (mixer, figure) => median(runs[mixer].map((run) => run[figure]));
  const [ours, panners] = [middle('ours', 'render'), middle('panners', 'render')];
  return [name, middle('ours', 'update'), middle('panners', 'update'), ours, panners, panners / ours];
}

await report('audio', {
  title: '1,000 moving sources',
  method:
    'Looping sources circle within 100 m at up to 30 m/s, with a frame every 16 ms. We keep 32 audible, with Doppler ' +
    'and the limiter. The peer is one `PannerNode` for each source, as three.js, howler and Babylon build it, moved by ' +
    'plain writes, its fastest way. Render time is for one second of sound. Medians of three interleaved runs.',
  columns: [
    'panning',
    'our update, ms',
    'panners update, ms',
    'our render, ms',
    'panners render, ms',
    'render, × faster',
  ],
  rows: [await crowdRow('stereo', false), await crowdRow('HRTF', true)],
  chart: { columns: ['our render, ms', 'panners render, ms'], better: 'lower' },
  renderer,
});

const rows = [];
for (const speed of [10, 30, 100]) {
  rows.push([`pitch error at ${speed} m/s, %`, 100 * (await call('dopplerError', speed))]);
}
for (const times of [1, 2, 4]) {
  const error = Math.abs((await call('levelAt', times)) + 20 * Math.log10(times));
  rows.push([`level error at ${times}d, dB`, error.toFixed(3)]);
}
for (const scene of await call('clickScenes')) rows.push([`click: ${scene}, dB`, await call('clickLevel', scene)]);
const before = await call('playOneShots', 5000);
const after = await call('playOneShots', 100_000);
rows.push(['nodes made by 100,000 one-shots', after.made], ['nodes left of them', after.left]);
rows.push(['heap growth, kB', (after.heap - before.heap) / 1000]);
await close();

const { outputFiles } = await build({
  stdin: { contents: "export * from '@engine/audio';", resolveDir: import.meta.dirname },
  bundle: true,
  minify: true,
  format: 'esm',
  splitting: true,
  outdir: 'unwritten',
  write: false,
});
const kilobytes = (isMusic) =>
  outputFiles.reduce(
    (sum, file) => sum + (file.path.includes('open-track') === isMusic ? gzipSync(file.contents).length : 0),
    0,
  ) / 1000;
rows.push(['size, minified and gzipped, kB', kilobytes(false)], ['more at the first `openMusic`, kB', kilobytes(true)]);

await report('audio', {
  title: 'Accuracy, clicks, leaks and size',
  method:
    'From rendered samples of a 440 Hz tone. Pitch error is the worst over a two-second pass at 10 m, against the ' +
    'Doppler formula, by zero crossings. A click is the peak above 2 kHz beside the tone at full volume. Nodes are ' +
    'counted through weak references after garbage collection, with the mixer still alive. Heap growth leaves out the rendered samples.',
  columns: ['figure', 'measured'],
  rows,
  renderer,
});
