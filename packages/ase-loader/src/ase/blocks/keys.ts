import { CURVE_WIDTHS, VALUE_WIDTHS, type KeyList, type NodeKeys } from '../../controllers/types';
import { TRACKS } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { Rows } from '../../read/rows';
import { ratesOf, type FileSettings } from './scene';

type TrackKind = (typeof TRACKS)[keyof typeof TRACKS];

const SAMPLES = {
  position: 'CONTROL_POS_SAMPLE',
  rotation: 'CONTROL_ROT_SAMPLE',
  scale: 'CONTROL_SCALE_SAMPLE',
} as const;

/** A `*TM_ANIMATION`. */
export type AnimationBlock = { name?: string } & NodeKeys;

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
