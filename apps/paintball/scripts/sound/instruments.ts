import { filter, glide, hertz, mix, noise, struck, tone, type Wave } from './synth';

export function marimba(note: number): Wave {
  return mix([struck(tone(0.7, hertz(note)), 0.17)], [struck(tone(0.2, 4 * hertz(note)), 0.035), 0.35]);
}

export function bass(note: number): Wave {
  return struck(filter(tone(0.3, hertz(note), [1, 0.6, 0.4, 0.25, 0.15]), 'low', glide(1500, 250, 0.07)), 0.22, 0.005);
}

export function horn(note: number, seconds: number): Wave {
  const vibrato = (time: number): number => hertz(note) * (1 + 0.006 * Math.min(1, 3 * time) * Math.sin(35 * time));
  const bright = tone(seconds, vibrato, [1, 0.7, 0.55, 0.4, 0.25, 0.15, 0.1]);
  return struck(filter(bright, 'low', glide(600, 2600, 0.05)), 0.7 * seconds, 0.015);
}

export const organ = (note: number): Wave => struck(tone(0.16, hertz(note), [1, 0.5, 0.3, 0.15]), 0.07, 0.006);
export const kick = (): Wave => struck(tone(0.25, glide(150, 48, 0.025)), 0.08);
export const shaker = (): Wave => struck(filter(noise(0.08), 'high', 7000), 0.02, 0.004);

export function snare(): Wave {
  return mix(
    [struck(filter(noise(0.2), 'band', 2600, 0.6), 0.045)],
    [struck(tone(0.1, glide(260, 180, 0.02)), 0.03), 0.5],
  );
}
