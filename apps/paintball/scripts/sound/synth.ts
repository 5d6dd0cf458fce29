import { createRandom } from '@engine/math';

export const SAMPLE_RATE = 44100;

/** Mono samples. */
export type Wave = Float32Array;
/** A value that may change with the time in seconds. */
export type Curve = number | ((time: number) => number);

const random = createRandom('paintball sound');
const valueAt = (curve: Curve, index: number): number =>
  typeof curve === 'number' ? curve : curve(index / SAMPLE_RATE);

export const silence = (seconds: number): Wave => new Float32Array(Math.round(seconds * SAMPLE_RATE));
export const noise = (seconds: number): Wave => silence(seconds).map(() => 2 * random() - 1);
export const hertz = (midiNote: number): number => 440 * 2 ** ((midiNote - 69) / 12);

/** Starts at `from` and closes on `to`, by 63% in each `seconds`. */
export function glide(from: number, to: number, seconds: number): Curve {
  return (time) => to + (from - to) * Math.exp(-time / seconds);
}

/** A sum of harmonics with the given strengths. */
export function tone(seconds: number, frequency: Curve, harmonics = [1]): Wave {
  let phase = 0;
  return silence(seconds).map((_, i) => {
    phase += (2 * Math.PI * valueAt(frequency, i)) / SAMPLE_RATE;
    return harmonics.reduce((sum, strength, k) => sum + strength * Math.sin(phase * (k + 1)), 0);
  });
}

/** Rises over `attack`, dies away by 63% in each `decay`, and is brought to nothing at the very end. */
export function struck(wave: Wave, decay: number, attack = 0.002): Wave {
  return wave.map((sample, i) => {
    const time = i / SAMPLE_RATE;
    return sample * Math.min(1, time / attack, (wave.length - 1 - i) / 400) * Math.exp(-time / decay);
  });
}

/** A two-pole state-variable filter, which stays stable while its frequency sweeps. */
export function filter(wave: Wave, pass: 'low' | 'band' | 'high', frequency: Curve, q = 0.7): Wave {
  let bandState = 0;
  let lowState = 0;
  return wave.map((sample, i) => {
    const g = Math.tan((Math.PI * valueAt(frequency, i)) / SAMPLE_RATE);
    const high = (sample - (g + 1 / q) * bandState - lowState) / (1 + g * (g + 1 / q));
    const band = bandState + g * high;
    const low = lowState + g * band;
    bandState = band + g * high;
    lowState = low + g * band;
    return pass === 'low' ? low : pass === 'high' ? high : band / q;
  });
}

export function addInto(target: Wave, wave: Wave, gain: number, seconds: number): void {
  const start = Math.round(seconds * SAMPLE_RATE);
  for (let i = 0; i < wave.length && start + i < target.length; i++) target[start + i] += wave[i] * gain;
}

export type Layer = [wave: Wave, gain?: number, seconds?: number];

export function mix(...layers: Layer[]): Wave {
  const mixed = silence(Math.max(...layers.map(([wave, , seconds = 0]) => seconds + wave.length / SAMPLE_RATE)));
  for (const [wave, gain = 1, seconds = 0] of layers) addInto(mixed, wave, gain, seconds);
  return mixed;
}

export const peakOf = (wave: Wave): number => wave.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

export function normalize(wave: Wave, peak: number): Wave {
  const gain = peak / peakOf(wave);
  return wave.map((sample) => sample * gain);
}

/** Folds the last `seconds` over the start, so that a noise repeats without a seam. */
export function looped(wave: Wave, seconds: number): Wave {
  const overlap = Math.round(seconds * SAMPLE_RATE);
  const length = wave.length - overlap;
  return wave.slice(0, length).map((sample, i) => {
    return i < overlap ? sample * Math.sqrt(i / overlap) + wave[length + i] * Math.sqrt(1 - i / overlap) : sample;
  });
}

/** Sparse random ticks, `rate` of them a second. */
export function crackle(seconds: number, rate: number): Wave {
  return silence(seconds).map(() => (random() < rate / SAMPLE_RATE ? 2 * random() - 1 : 0));
}
