import wavefile from 'wavefile';
import { createRandom } from '@engine/math';

const RATE = 22050;

function record(seconds: number, sample: (time: number) => number): Uint8Array {
  const file = new wavefile.WaveFile();
  const samples = Int16Array.from({ length: seconds * RATE }, (_, i) => {
    const fade = Math.min(1, i / 40, (seconds * RATE - i) / 400); // So that neither end clicks.
    return 32767 * fade * sample(i / RATE);
  });
  file.fromScratch(1, RATE, '16', samples);
  return file.toBuffer();
}

/** A thud with a crunch of noise on it. */
export function makeStep(): Uint8Array {
  const random = createRandom(1);
  let noise = 0;
  return record(0.25, (time) => {
    noise += 0.45 * (2 * random() - 1 - noise);
    return 0.4 * noise * Math.exp(-18 * time) + 0.3 * Math.sin(2 * Math.PI * 85 * time) * Math.exp(-35 * time);
  });
}

/** One stroke. A bell's partials are not whole multiples of its note, and the higher ones die first. */
export function makeBell(): Uint8Array {
  const partials = [0.5, 1, 1.19, 1.5, 2, 2.66, 4.07];
  return record(4, (time) =>
    partials.reduce(
      (sum, ratio) => sum + 0.11 * Math.sin(2 * Math.PI * 440 * ratio * time) * Math.exp(-(0.8 + ratio) * time),
      0,
    ),
  );
}
