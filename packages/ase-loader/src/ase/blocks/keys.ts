import type { PlainSamples } from '../kernel/fast-samples';
import { TRACKS } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { Rows } from '../../read/rows';
import { ratesOf, type FileSettings } from './scene';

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
  /** Where the kernel took the track. `rows` then holds only the ticks that the clock needs: the first two and the last. */
  plain?: PlainSamples & { reread: () => KeyList };
}

/** A `*TM_ANIMATION`. */
export type AnimationBlock = { name?: string } & Partial<Record<TrackKind[0], KeyList>>;

/** Given the `file` so far, the kernel may take tracks. It is withheld for nodes that keep their own axes. */
export function readAnimation(reader: AseReader, file: FileSettings | undefined): AnimationBlock {
  const animation: AnimationBlock = {};
  reader.block('animation', (keyword) => {
    if (keyword === 'NODE_NAME') {
      animation.name = reader.name();
      return;
    }
    const keys = (file && readPlainKeys(reader, TRACKS[keyword], file)) ?? readKeys(reader, TRACKS[keyword]);
    if (keys.rows.count > 0) animation[TRACKS[keyword][0]] = keys;
  });
  return animation;
}

function readPlainKeys(reader: AseReader, kind: TrackKind, { scene, scale }: FileSettings): KeyList | undefined {
  const [property, curve] = kind;
  if (curve !== 'sampled' || property === 'scale' || scene?.firstFrame === undefined) return undefined;
  const reread = reader.readLater(() => readKeys(reader, kind));
  const timing = { firstFrame: scene.firstFrame, ...ratesOf(scene) };
  const plain = reader.fastSamples?.read(property === 'rotation', scale, timing);
  if (!plain) return undefined;
  const { firstTick, step, times } = plain;
  const rows = new Rows(Float64Array, 1);
  rows.data = Float64Array.of(firstTick, firstTick + step, firstTick + (times.length - 1) * step);
  rows.count = rows.data.length;
  return { curve, rows, plain: { ...plain, reread } };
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
    curve === 'sampled' ? (fast) => fast.keys(rows, SAMPLES[property]) : undefined,
  );
  reader.keysInLastTrack = rows.count;
  return { curve, rows };
}
