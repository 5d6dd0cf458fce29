// The formats do not say what their keys mean, and real files show three traps. A sampled or TCB rotation is the turn
// since the key before, with its angle negated. A sample that repeats the one before is left out, so a gap is a pause.
// A track that starts late starts from rest. Everything here ends as absolute keys that straight lines may join, which
// is all that Babylon and glTF have in common.
import { addVec3, createQuat, createVec3, lengthVec3, multiplyQuat, normalizeVec3 } from '@engine/math';
import { quatFromAxisAngle, readVec3, scaleVec3, slerpQuat, subtractVec3 } from '@engine/math';
import type { QuatLike, Vec3Like } from '@engine/math';
import type { Report } from '../read/report';
import { Rows } from '../read/rows';
import { quaternionAt, turnBetween } from '../scene/rotations';
import { followCurve, type CurveKey } from './curves';
import { VALUE_WIDTHS, type Clock, type KeyedProperty, type KeyList } from './types';

/**
 * Keys in order of time, which straight lines may join. A row is a tick and an absolute value in the file's axes: a
 * position, a quaternion, or three factors and a quaternion.
 */
export type Keys = Rows<Float64Array>;

/** Resolves a list in place, where it can. */
export function resolveKeys({ curve, rows }: KeyList, property: KeyedProperty, clock: Clock, report: Report): Keys {
  sortRows(rows, report);
  // Samples and TCB keys hold the turn since the key before. Linear and Bezier controllers hold whole rotations.
  const isRelative = property === 'rotation' && (curve === 'tcb' || curve === 'sampled') && !clock.absoluteRotations;
  const written = isRelative && curve === 'tcb' ? rows.data.slice() : undefined;
  if (property !== 'position') toQuaternions(rows, VALUE_WIDTHS[property] - 3, isRelative);
  if (curve === 'sampled' || curve === 'linear') return rows;

  const { data, width } = rows;
  const isRotation = property === 'rotation';
  const keys = new Rows(Float64Array, 1 + VALUE_WIDTHS[property]);
  const curveKeys = toCurveKeys(rows, property, written);
  // A Bezier rotation has no tangents in the file: it is the smooth curve through its keys.
  for (const { key, tick, fraction, offset } of followCurve(
    curveKeys,
    isRotation ? 'tcb' : curve,
    clock.ticksPerFrame,
    isRotation,
  )) {
    report.addToTotal('computedKeys', 1, rows.offset);
    const [from, to] = [key * width + 1, Math.min(key + 1, rows.count - 1) * width + 1];
    const row = [tick];
    const push = ({ x, y, z, w }: QuatLike): number => row.push(x, y, z, w);
    if (isRotation)
      push(
        multiplyQuat(
          quatFromAxisAngle(offset, lengthVec3(offset), createQuat()),
          quaternionAt(data, from),
          createQuat(),
        ),
      );
    else {
      const { x, y, z } = addVec3(readVec3(data, from, createVec3()), offset, offset);
      row.push(x, y, z);
    }
    if (property === 'scale')
      push(slerpQuat(quaternionAt(data, from + 3), quaternionAt(data, to + 3), fraction, createQuat()));
    const at = keys.add(keys.count);
    keys.data.set(row, at);
  }
  return keys;
}

function sortRows(rows: Keys, report: Report): void {
  const { data, width, count } = rows;
  let row = 1;
  while (row < count && data[row * width] >= data[(row - 1) * width]) row++;
  if (row >= count) return;
  report.warn('KEY_ORDER', rows.offset, 'These keys are not in order of time. They were sorted.');
  const starts = Array.from({ length: count }, (_, i) => i * width).sort((a, b) => data[a] - data[b]);
  rows.data = data.map((_, i) => data[starts[Math.floor(i / width)] + (i % width)]);
}

/** Replaces each axis and negated angle with its quaternion. Motion capture has millions, so the sums are spelt out. */
function toQuaternions({ data, width, count }: Keys, column: number, isRelative: boolean): void {
  for (let at = column; at < count * width; at += width) {
    const length = Math.sqrt(data[at] * data[at] + data[at + 1] * data[at + 1] + data[at + 2] * data[at + 2]);
    const sine = length > 0 ? -Math.sin(data[at + 3] / 2) / length : 0;
    const x = (data[at] *= sine);
    const y = (data[at + 1] *= sine);
    const z = (data[at + 2] *= sine);
    const w = (data[at + 3] = length > 0 ? Math.cos(data[at + 3] / 2) : 1);
    if (!isRelative || at < width) continue;
    const last = at - width;
    data[at] = w * data[last] + x * data[last + 3] + y * data[last + 2] - z * data[last + 1];
    data[at + 1] = w * data[last + 1] + y * data[last + 3] + z * data[last] - x * data[last + 2];
    data[at + 2] = w * data[last + 2] + z * data[last + 3] + x * data[last + 1] - y * data[last];
    data[at + 3] = w * data[last + 3] - x * data[last] - y * data[last + 1] - z * data[last + 2];
  }
}

/** `written` holds the axes and angles of relative keys, which can wind further than a quaternion remembers. */
function toCurveKeys(
  { data, width, count }: Keys,
  property: KeyedProperty,
  written: Float64Array | undefined,
): CurveKey[] {
  const stepBetween = (from: number, to: number): Vec3Like => {
    const step = readVec3(written ?? data, to, createVec3());
    if (written) return scaleVec3(normalizeVec3(step, step), -written[to + 3], step);
    if (property === 'rotation') return turnBetween(quaternionAt(data, from), quaternionAt(data, to));
    return subtractVec3(step, readVec3(data, from, createVec3()), step);
  };
  return Array.from({ length: count }, (_, key) => {
    const at = key * width;
    const step = key + 1 < count ? stepBetween(at + 1, at + width + 1) : createVec3();
    return { tick: data[at], step, shape: data.subarray(at + 1 + VALUE_WIDTHS[property], at + width) };
  });
}

/** Puts back the samples that were left out for repeating the one before: at the start, and at the end of each pause. */
export function restoreSamples(
  keys: Keys,
  start: number[] | undefined,
  { firstFrame, ticksPerFrame, sampleTicks }: Clock,
): Keys {
  const { data, width, count } = keys;
  const firstTick = firstFrame * ticksPerFrame;
  const startsLate = start !== undefined && data[0] > firstTick;
  const hasPauses = sampleTicks > 0 && data[(count - 1) * width] - data[0] > (count - 1) * sampleTicks;
  if (!startsLate && !hasPauses) return keys;
  const restored = new Rows(Float64Array, width);
  restored.expected = 2 * count + 1;
  const add = (tick: number, source: ArrayLike<number>, from: number): void => {
    const at = restored.add(restored.count);
    restored.data[at] = tick;
    for (let k = 1; k < width; k++) restored.data[at + k] = source[from + k - 1];
  };
  if (startsLate) add(firstTick, start, 0);
  for (let at = 0; at < count * width; at += width) {
    const last = (restored.count - 1) * width;
    if (last >= 0 && sampleTicks > 0 && data[at] - sampleTicks > restored.data[last])
      add(data[at] - sampleTicks, restored.data, last + 1);
    add(data[at], data, at + 1);
  }
  return restored;
}
