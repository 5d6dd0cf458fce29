import type { Sandbox } from '../sandbox';

const REFRESH_SECONDS = 0.4;

/** Fills the panel of timings. Call the result after each frame. Times are means since the last refresh. */
export function createTimings(panel: HTMLElement, sandbox: Sandbox): (dt: number) => void {
  const { game } = sandbox;
  const ms = (value: number): string => `${value.toFixed(2)} ms`;
  const count = (value: number): string => Math.round(value).toLocaleString('en');
  const rows: [label: string, read: () => number, format: (mean: number) => string][] = [
    ['Frames a second', () => game.stats.fps, count],
    ['Script, a frame', () => game.stats.scriptMs, ms],
    ['Sand, a step', () => sandbox.world.sand.stats.stepMs, ms],
    ['– bodies', () => sandbox.world.sand.stats.bodiesMs, ms],
    ['– erosion', () => sandbox.world.sand.stats.erosionMs, ms],
    ['– falling', () => sandbox.world.sand.stats.fallingMs, ms],
    ['Meshing', () => sandbox.world.view.stats.meshMs, ms],
    ['Tiles awake', () => sandbox.world.sand.stats.awakeTiles, count],
    ['Grains in the air', () => sandbox.world.sand.fallingCount, count],
    ['Memory', () => sandbox.world.sand.stats.memoryBytes, (bytes) => `${(bytes / 1e6).toFixed(1)} MB`],
    ['Mass', () => sandbox.world.sand.mass, (kilograms) => `${kilograms.toFixed(2)} kg`],
  ];
  const cells = rows.map(([label]) => {
    panel.appendChild(document.createElement('dt')).textContent = label;
    return panel.appendChild(document.createElement('dd'));
  });
  const sums = new Float64Array(rows.length);
  let [frames, seconds] = [0, Infinity];
  return (dt) => {
    if (panel.hidden) return;
    rows.forEach(([, read], i) => (sums[i] += read()));
    frames++;
    if ((seconds += dt) < REFRESH_SECONDS) return;
    rows.forEach(([, , format], i) => (cells[i].textContent = format(sums[i] / frames)));
    sums.fill(0);
    frames = seconds = 0;
  };
}
