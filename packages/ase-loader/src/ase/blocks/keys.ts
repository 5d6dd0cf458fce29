import { TRACKS } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { Rows } from '../../read/rows';

type TrackKind = (typeof TRACKS)[keyof typeof TRACKS];

/** How many numbers make the value of a key: a point; an axis and an angle; three factors, an axis and an angle. */
export const VALUE_WIDTHS = { position: 3, rotation: 4, scale: 7 };
const SAMPLES = {
  position: 'CONTROL_POS_SAMPLE',
  rotation: 'CONTROL_ROT_SAMPLE',
  scale: 'CONTROL_SCALE_SAMPLE',
} as const;
/** How many follow it: tension, continuity, bias and two eases; or two tangents and flags. */
const CURVE_WIDTHS = { sampled: 0, linear: 0, tcb: 5, bezier: 7 };

/** The keys of one track as they are written. A row is a tick, a value, and the numbers that shape the curve. */
export interface KeyList {
  curve: TrackKind[1];
  rows: Rows<Float64Array>;
}

/** A `*TM_ANIMATION`. */
export type AnimationBlock = { name?: string } & Partial<Record<TrackKind[0], KeyList>>;

export function readAnimation(reader: AseReader): AnimationBlock {
  const animation: AnimationBlock = {};
  reader.block('animation', (keyword) => {
    if (keyword === 'NODE_NAME') {
      animation.name = reader.name();
      return;
    }
    const keys = readKeys(reader, TRACKS[keyword]);
    if (keys.rows.count > 0) animation[TRACKS[keyword][0]] = keys;
  });
  return animation;
}

function readKeys(reader: AseReader, [property, curve]: TrackKind): KeyList {
  const rows = new Rows(Float64Array, 1 + VALUE_WIDTHS[property] + CURVE_WIDTHS[curve]);
  const needed = property === 'rotation' ? 5 : 4;
  rows.offset = reader.start;
  rows.expected = reader.keysInLastTrack;
  reader.block(
    'keys',
    () => {
      const found = reader.someNumbers(rows.width);
      if (found < needed)
        return reader.report.warn('MISSING_VALUE', reader.start, 'This key lacks numbers, and was skipped.');
      const at = rows.add(rows.count);
      for (let i = 0; i < found; i++) rows.data[at + i] = reader.values[i];
    },
    curve === 'sampled' ? (fast) => fast.doubles(rows, SAMPLES[property], false) : undefined,
  );
  reader.keysInLastTrack = rows.count;
  return { curve, rows };
}
