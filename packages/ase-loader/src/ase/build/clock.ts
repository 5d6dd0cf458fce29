import type { Clock, KeyList } from '../../controllers/types';
import type { FileBlock } from '../blocks/file';
import type { ObjectBlock } from '../blocks/object';
import { ratesOf } from '../blocks/scene';

/** The coarsest sampling that is recognised as such, which is the default of 3ds Max's exporter. */
const MOST_FRAMES_A_SAMPLE = 5;

export function readClock({ scene = {}, comments }: FileBlock, objects: ObjectBlock[]): Clock {
  const { frameRate, ticksPerFrame } = ratesOf(scene);
  const lists: KeyList[] = [];
  for (const { animation } of objects) {
    if (animation)
      lists.push(...[animation.position, animation.rotation, animation.scale].filter((list) => list !== undefined));
  }
  let [earliest, latest] = [0, 0];
  const include = (tick: number): void => {
    earliest = Math.min(earliest, tick);
    latest = Math.max(latest, tick);
  };
  for (const list of lists) findRange(list).forEach(include);
  for (const { frames } of objects) frames?.forEach(({ tick }, i) => include(tick ?? i * ticksPerFrame));
  const firstFrame = scene.firstFrame ?? Math.floor(earliest / ticksPerFrame);
  const stated = scene.lastFrame ?? firstFrame;
  const wrote = (exporter: string): boolean => comments.some(({ value }) => value.startsWith(exporter));
  const sampleTicks = wrote('AsciiExport Version')
    ? findSampleTicks(lists, firstFrame * ticksPerFrame, ticksPerFrame)
    : 0;
  return {
    firstFrame,
    lastFrame: stated > firstFrame ? stated : Math.max(firstFrame, latest / ticksPerFrame),
    frameRate,
    ticksPerFrame,
    sampleTicks: sampleTicks <= MOST_FRAMES_A_SAMPLE * ticksPerFrame && sampleTicks >= ticksPerFrame ? sampleTicks : 0,
    absoluteRotations: wrote('Ascii Scene Exporter v2.90'),
  };
}

function findRange({ rows: { data, width, count } }: KeyList): number[] {
  let low = data[0];
  let high = low;
  for (let at = width; at < count * width; at += width) {
    if (data[at] < low) low = data[at];
    else if (data[at] > high) high = data[at];
  }
  return [low, high];
}

/** The greatest common divisor of the times of all samples. One frame is as fine as sampling gets. */
function findSampleTicks(lists: KeyList[], firstTick: number, ticksPerFrame: number): number {
  let step = 0;
  for (const { curve, rows } of lists) {
    for (let row = 0; curve === 'sampled' && row < rows.count && step !== ticksPerFrame; row++) {
      let other = Math.abs(Math.round(rows.data[row * rows.width] - firstTick));
      while (other !== 0) {
        const remainder = step % other;
        step = other;
        other = remainder;
      }
    }
  }
  return step;
}
