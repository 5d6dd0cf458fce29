import type { Track } from '../../animation/types';
import type { NodeData } from '../../scene/types';
import { conversionMatrix, rotationConverter } from '../../scene/z-up';
import type { ValueReader } from '../text/values';
import { MATRIX } from './kernel';
import type { TextWindow } from './text-window';

/** How ticks become seconds. */
export interface Timing {
  firstFrame: number;
  frameRate: number;
  ticksPerFrame: number;
}

/** The finished keys of a track, if its node and the parent are turned to Y up and no sample was left out. */
export interface PlainSamples extends Pick<Track, 'times' | 'values'> {
  firstTick: number;
  /** The ticks from each key to the next. */
  step: number;
}

const TURNED_NODE: NodeData = { name: '', kind: 'helper', parent: -1, worldMatrix: [] };
let axes: Float64Array | undefined;

/** Takes a whole block of evenly spaced samples from text to finished keys, and moves the reader past it. Or declines. */
export function readPlainSamples(
  reader: ValueReader,
  window: TextWindow,
  property: 'position' | 'rotation',
  scale: number,
  { firstFrame, frameRate, ticksPerFrame }: Timing,
): PlainSamples | undefined {
  const { kernel } = window;
  const isRotation = property === 'rotation';
  if (isRotation)
    kernel.doubles.set((axes ??= conversionMatrix(rotationConverter(undefined, TURNED_NODE, 'y'))), MATRIX / 8);
  const start = window.load(reader.position);
  const end = kernel.attempt((routines) =>
    routines.readSamples(start, isRotation ? MATRIX : 0, scale, firstFrame, frameRate, ticksPerFrame),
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
