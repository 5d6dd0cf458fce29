import type { Timeline } from '../../animation/types';
import type { PlainSamples } from '../../controllers/types';
import type { ValueReader } from '../text/values';
import { TRACK, TRACK_FIRST_TICK, TRACK_KEY_COUNT, TRACK_STEP, TRACK_VALUES } from './layout';
import type { TextWindow } from './text-window';

type Timing = Pick<Timeline, 'firstFrame' | 'frameRate' | 'ticksPerFrame'>;

/** Takes whole blocks of evenly spaced samples from text to finished keys. */
export class FastSamples {
  /** The tracks of a file tend to have the same times. */
  private last: PlainSamples | undefined = undefined;

  constructor(
    private readonly reader: ValueReader,
    private readonly window: TextWindow,
  ) {}

  /** Moves the reader past the block, unless it is declined. `timing` is the same for a whole file. */
  read(isRotation: boolean, scale: number, timing: Timing): PlainSamples | undefined {
    const { reader, window, last } = this;
    const { kernel } = window;
    const start = window.load(reader.position);
    const end = kernel.attempt((routines) => routines.readSamples(start, window.end, isRotation, scale));
    if (end === 0) return undefined;
    const track = kernel.doubles.subarray(TRACK / 8);
    const count = track[TRACK_KEY_COUNT];
    const firstTick = track[TRACK_FIRST_TICK];
    const step = track[TRACK_STEP];
    const isAsLast = last?.times.length === count && last.firstTick === firstTick && last.step === step;
    const times = isAsLast ? last.times.slice() : this.computeTimes(count, timing);
    if (!times) return undefined;
    reader.position = end + window.shift;
    const values = kernel.copyFloats(kernel.doubles[TRACK / 8 + TRACK_VALUES], count * (isRotation ? 4 : 3));
    return (this.last = { times, values, firstTick, step });
  }

  private computeTimes(count: number, { firstFrame, frameRate, ticksPerFrame }: Timing): Float32Array | undefined {
    const { kernel } = this.window;
    const times = kernel.attempt((routines) => routines.writeTimes(firstFrame, frameRate, ticksPerFrame));
    return times === 0 ? undefined : kernel.copyFloats(times, count);
  }
}
