import { bass, horn, kick, marimba, organ, shaker, snare } from './instruments';
import { addInto, peakOf, silence, type Wave } from './synth';

const BEAT = 60 / 124;
/** The second of each pair of eighths comes this many beats late. */
const SWING = 0.07;

/** A bar: its chord as a bass note and a third (3 minor, 4 major), and eight eighths of melody, 0 for a rest. */
type Bar = [root: number, third: number, melody: number[]];

const VERSE: Bar[] = [
  [38, 3, [74, 0, 77, 74, 0, 69, 72, 74]],
  [38, 3, [0, 77, 0, 79, 81, 0, 77, 0]],
  [43, 4, [79, 0, 74, 71, 0, 74, 79, 77]],
  [43, 4, [0, 74, 0, 71, 67, 0, 0, 69]],
  [46, 4, [70, 0, 74, 77, 0, 74, 82, 81]],
  [48, 4, [0, 79, 0, 76, 72, 0, 76, 79]],
  [38, 3, [77, 0, 74, 0, 69, 72, 74, 0]],
  [45, 4, [73, 0, 76, 0, 81, 0, 0, 0]],
];
const CHORUS: Bar[] = [
  [41, 4, [81, 0, 0, 77, 0, 0, 72, 77]],
  [48, 4, [79, 0, 0, 76, 0, 0, 72, 0]],
  [38, 3, [77, 0, 79, 81, 0, 84, 81, 0]],
  [46, 4, [82, 0, 0, 77, 0, 0, 0, 0]],
  [41, 4, [81, 0, 0, 77, 0, 0, 81, 84]],
  [43, 3, [86, 0, 0, 82, 0, 79, 82, 0]],
  [46, 4, [77, 0, 74, 77, 0, 82, 0, 81]],
  [45, 4, [0, 0, 76, 0, 73, 0, 69, 0]],
];
const SECTIONS = [
  { bars: VERSE, lead: false, horns: false },
  { bars: VERSE, lead: true, horns: false },
  { bars: CHORUS, lead: true, horns: true },
  { bars: VERSE, lead: true, horns: false },
];
/** The bass line: semitones over the root, by eighth. */
const WALK = new Map([
  [0, 0],
  [3, 0],
  [4, 7],
  [6, 12],
  [7, 7],
]);

/** A minute of marimba funk, left and right. It ends on a rest, where the gap at an MP3's seam goes unheard. */
export function composeMusic(): [Wave, Wave] {
  const bars = SECTIONS.flatMap((section) => section.bars.map((bar) => ({ ...section, bar })));
  const left = silence(bars.length * 4 * BEAT);
  const right = left.slice();
  const waves = new Map<string, Wave>();

  bars.forEach(({ bar: [root, third, melody], lead, horns }, barIndex) => {
    for (let eighth = 0; eighth < (barIndex === bars.length - 1 ? 5 : 8); eighth++) {
      const seconds = (barIndex * 4 + eighth / 2 + (eighth % 2) * SWING) * BEAT;
      const play = (instrument: (note: number) => Wave, note: number, gain: number, pan = 0, delay = 0): void => {
        const key = `${instrument.name} ${note}`;
        const wave = waves.get(key) ?? instrument(note);
        waves.set(key, wave);
        addInto(left, wave, gain * Math.sqrt(1 - pan), seconds + delay);
        addInto(right, wave, gain * Math.sqrt(1 + pan), seconds + delay);
      };
      const shortHorn = (note: number): Wave => horn(note, 0.4);
      const walk = WALK.get(eighth);
      if (walk !== undefined) play(bass, root + walk, 0.42);
      if (eighth % 4 === 0 || (horns && eighth === 5)) play(kick, 0, 0.75);
      if (eighth % 4 === 2) play(snare, 0, lead ? 0.5 : 0.25, 0.1);
      play(shaker, 0, eighth % 2 ? 0.2 : 0.1, 0.5);
      if (eighth % 4 === 1 || eighth === 3)
        for (const step of [0, third, 7]) play(organ, 57 + ((root + step + 3) % 12), 0.1, -0.5);
      const note = melody[eighth];
      if (note && lead) play(marimba, note, 0.4, 0.15);
      if (note && lead && barIndex < bars.length - 1) play(marimba, note, 0.09, -0.8, 0.75 * BEAT);
      if (note && horns) play(shortHorn, note - 12, 0.14, -0.2);
    }
  });

  const gain = 0.7 / Math.max(peakOf(left), peakOf(right));
  return [left.map((sample) => sample * gain), right.map((sample) => sample * gain)];
}
