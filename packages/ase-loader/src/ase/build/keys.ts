import { createQuat, createVec3, invertQuat, lengthVec3, multiplyQuat, normalizeVec3 } from '@engine/math';
import { quatFromAxisAngle, readVec3, scaleVec3, slerpQuat, subtractVec3 } from '@engine/math';
import type { QuatLike, Vec3Like } from '@engine/math';
import type { Report } from '../../read/report';
import { VALUE_WIDTHS, type KeyList } from '../blocks/keys';
import type { Clock } from './clock';
import { followCurve, type CurveKey } from './curves';

type Property = keyof typeof VALUE_WIDTHS;

/** An absolute value in the file's axes. A position has a vector, a rotation a quaternion, and a scale both. */
export interface Key {
  tick: number;
  vector: Vec3Like;
  quaternion: QuatLike;
}

const NO_VECTOR = createVec3();
const NO_TURN = createQuat();
const axis = createVec3();

/** The keys of a track in order of time, as absolute values that straight lines may join. */
export function resolveKeys(list: KeyList, property: Property, clock: Clock, report: Report): Key[] {
  const { curve, rows } = list;
  const { data } = rows;
  const starts = sortedRows(list, report);
  // Samples and TCB keys hold the turn since the key before. Linear and Bezier controllers hold whole rotations.
  const isRelative = property === 'rotation' && (curve === 'tcb' || curve === 'sampled') && !clock.absoluteRotations;
  let previous = NO_TURN;
  const keys = starts.map((at): Key => {
    if (property === 'position')
      return { tick: data[at], vector: readVec3(data, at + 1, createVec3()), quaternion: NO_TURN };
    const turnAt = at + VALUE_WIDTHS[property] - 3;
    const quaternion = quatFromAxisAngle(readVec3(data, turnAt, axis), -data[turnAt + 3], createQuat());
    if (isRelative) previous = multiplyQuat(quaternion, previous, quaternion);
    return {
      tick: data[at],
      vector: property === 'scale' ? readVec3(data, at + 1, createVec3()) : NO_VECTOR,
      quaternion,
    };
  });
  if (curve === 'sampled' || curve === 'linear') return keys;

  const isRotation = property === 'rotation';
  const curveKeys = keys.map(({ tick, vector, quaternion }, i): CurveKey => {
    const next = keys[i + 1];
    const shape = data.subarray(starts[i] + 1 + VALUE_WIDTHS[property], starts[i] + rows.width);
    if (!next) return { tick, shape, step: NO_VECTOR };
    if (!isRotation) return { tick, shape, step: subtractVec3(next.vector, vector, createVec3()) };
    if (!isRelative) return { tick, shape, step: turnBetween(quaternion, next.quaternion) };
    // A TCB key can wind through more than a full turn, which a quaternion would forget.
    const direction = normalizeVec3(readVec3(data, starts[i + 1] + 1, axis), axis);
    return { tick, shape, step: scaleVec3(direction, -data[starts[i + 1] + 4], createVec3()) };
  });
  const points: Key[] = [];
  // A Bezier rotation has no tangents in the file: it is the smooth curve through its keys.
  for (const { key, tick, fraction, offset } of followCurve(
    curveKeys,
    isRotation ? 'tcb' : curve,
    clock.ticksPerFrame,
    isRotation,
  )) {
    report.spend('computedKeys', 1, rows.offset);
    const { vector, quaternion } = keys[key];
    const turn = isRotation
      ? multiplyQuat(quatFromAxisAngle(offset, lengthVec3(offset), createQuat()), quaternion, createQuat())
      : slerpQuat(quaternion, (keys[key + 1] ?? keys[key]).quaternion, fraction, createQuat());
    points.push({
      tick,
      vector: createVec3(vector.x + offset.x, vector.y + offset.y, vector.z + offset.z),
      quaternion: turn,
    });
  }
  return points;
}

/** Where each row starts, in order of time. */
function sortedRows({ rows }: KeyList, report: Report): number[] {
  const { data, width } = rows;
  const starts: number[] = [];
  for (let row = 0; row < rows.count; row++) starts.push(row * width);
  if (starts.every((at) => at === 0 || data[at] >= data[at - width])) return starts;
  report.warn('KEY_ORDER', rows.offset, 'These keys are not in order of time. They were sorted.');
  return starts.sort((a, b) => data[a] - data[b]);
}

/** The shorter turn from one rotation to another, as an axis times an angle. */
export function turnBetween(from: QuatLike, to: QuatLike): Vec3Like {
  const turn = multiplyQuat(to, invertQuat(from, createQuat()), createQuat());
  const sine = lengthVec3(turn);
  const angle = 2 * Math.atan2(sine, Math.abs(turn.w)) * (turn.w < 0 ? -1 : 1);
  return scaleVec3(turn, sine > 0 ? angle / sine : 0, createVec3());
}

/** Puts back the samples that were left out for repeating the one before: at the start, and at the end of each pause. */
export function restoreSamples(keys: Key[], start: Omit<Key, 'tick'> | undefined, clock: Clock): Key[] {
  const firstTick = clock.firstFrame * clock.ticksPerFrame;
  const restored = start && keys[0].tick > firstTick ? [{ ...start, tick: firstTick }] : [];
  for (const key of keys) {
    const last = restored.at(-1);
    const tick = key.tick - clock.sampleTicks;
    if (last && clock.sampleTicks > 0 && tick > last.tick) restored.push({ ...last, tick });
    restored.push(key);
  }
  return restored;
}
