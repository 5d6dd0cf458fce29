import type { Timeline, Track } from '../../animation/types';
import type { ValueReader } from '../text/values';
import type { TextWindow } from './text-window';

/** The finished keys of a track, if its node and the parent are turned to Y up and no sample was left out. */
export interface PlainSamples extends Pick<Track, 'times' | 'values'> {
  firstTick: number;
  /** The ticks from each key to the next. */
  step: number;
}

/** Takes a whole block of evenly spaced samples from text to finished keys, and moves the reader past it. Or declines. */
export function readPlainSamples(
  reader: ValueReader,
  window: TextWindow,
  property: 'position' | 'rotation',
  scale: number,
  { firstFrame, frameRate, ticksPerFrame }: Pick<Timeline, 'firstFrame' | 'frameRate' | 'ticksPerFrame'>,
): PlainSamples | undefined {
  const { kernel } = window;
  const isRotation = property === 'rotation';
  const start = window.load(reader.position);
  const end = kernel.attempt((routines) =>
    routines.readSamples(start, isRotation, scale, firstFrame, frameRate, ticksPerFrame),
  );
  if (end === 0) return undefined;
  reader.position = end + window.shift;
  const at = kernel.routines.TRACK.value / 8;
  const [count, firstTick, step, values, times] = kernel.doubles.subarray(at, at + 5);
  return {
    times: kernel.floats.slice(times / 4, times / 4 + count),
    values: kernel.floats.slice(values / 4, values / 4 + count * (isRotation ? 4 : 3)),
    firstTick,
    step,
  };
}
