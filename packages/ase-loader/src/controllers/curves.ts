import { addScaledVec3, clamp, createVec3, lengthVec3, readVec3, scaleVec3, type Vec3Like } from '@engine/math';

/** A span is cubic, so more keys than this add nothing that can be seen. */
const MOST_KEYS_IN_A_SPAN = 256;
const RADIANS_A_KEY = 0.25;

/** The kinds of Bezier tangent that override the numbers, and where a key's flags hold them. */
const LINEAR = 1;
const STEP = 2;
const IN_SHIFT = 7;
const OUT_SHIFT = 10;

/** A key of a curve. For a rotation, a step is an axis times an angle. */
export interface CurveKey {
  tick: number;
  /** The change from this key to the next. */
  step: Vec3Like;
  /** Tension, continuity, bias, ease to and ease from; or the in tangent, the out tangent and flags. */
  shape: ArrayLike<number>;
}

/** A point of a curve, `fraction` of the way through the span after key `key`, and `offset` from that key's value. */
export interface CurvePoint {
  key: number;
  tick: number;
  fraction: number;
  offset: Vec3Like;
}

/** A Hermite span. The tangents are changes over the whole span. */
interface Span {
  leaving: Vec3Like;
  arriving: Vec3Like;
  easeFrom: number;
  easeTo: number;
  isStep: boolean;
}

/** Points of a TCB or Bezier curve, at every key and about every frame, to be joined by straight lines. */
export function* followCurve(
  keys: CurveKey[],
  curve: 'tcb' | 'bezier',
  ticksPerFrame: number,
  isRotation: boolean,
): Generator<CurvePoint> {
  for (let key = 0; key < keys.length; key++) {
    const { tick, step } = keys[key];
    yield { key, tick, fraction: 0, offset: createVec3() };
    const ticks = key + 1 < keys.length ? keys[key + 1].tick - tick : 0;
    if (ticks === 0) continue;
    const span = curve === 'tcb' ? tcbSpan(keys, key) : bezierSpan(keys[key], keys[key + 1]);
    if (span.isStep) {
      yield { key, tick: tick + ticks - Math.min(1, ticks / 2), fraction: 0, offset: createVec3() };
      continue;
    }
    const needed = Math.max(ticks / ticksPerFrame, isRotation ? lengthVec3(step) / RADIANS_A_KEY : 0);
    const count = Math.min(Math.ceil(needed), MOST_KEYS_IN_A_SPAN);
    for (let i = 1; i < count; i++) {
      const t = ease(i / count, span);
      const offset = scaleVec3(step, t * t * (3 - 2 * t), createVec3());
      addScaledVec3(offset, span.leaving, t * (1 - t) ** 2, offset);
      addScaledVec3(offset, span.arriving, t * t * (t - 1), offset);
      yield { key, tick: tick + (ticks * i) / count, fraction: t, offset };
    }
  }
}

function mix(a: Vec3Like, weightA: number, b: Vec3Like, weightB: number): Vec3Like {
  return addScaledVec3(scaleVec3(a, weightA, createVec3()), b, weightB, createVec3());
}

/** Tangents are in units a tick, and the in tangent points back in time. */
function bezierSpan(from: CurveKey, to: CurveKey): Span {
  const ticks = to.tick - from.tick;
  const outKind = (from.shape[6] >> OUT_SHIFT) & 7;
  const inKind = (to.shape[6] >> IN_SHIFT) & 7;
  const tangent = (key: CurveKey, at: number, factor: number): Vec3Like =>
    scaleVec3(readVec3(key.shape, at, createVec3()), factor, createVec3());
  return {
    leaving: outKind === LINEAR ? from.step : tangent(from, 3, ticks),
    arriving: inKind === LINEAR ? from.step : tangent(to, 0, -ticks),
    easeFrom: 0,
    easeTo: 0,
    isStep: outKind === STEP || inKind === STEP,
  };
}

function tcbSpan(keys: CurveKey[], key: number): Span {
  const [from, to] = [keys[key], keys[key + 1]];
  const leaving = key > 0 ? tcbTangent(keys, key, 1) : undefined;
  const arriving = key + 2 < keys.length ? tcbTangent(keys, key + 1, -1) : undefined;
  // At an end of the track, the curve does not bend.
  const endTangent = ({ shape }: CurveKey, other = from.step): Vec3Like => {
    const slack = 1 - clamp(shape[0], -1, 1);
    return mix(from.step, 1.5 * slack, other, -0.5 * slack);
  };
  return {
    leaving: leaving ?? endTangent(from, arriving),
    arriving: arriving ?? endTangent(to, leaving),
    easeFrom: clamp(from.shape[4], 0, 1),
    easeTo: clamp(to.shape[3], 0, 1),
    isStep: false,
  };
}

/** Kochanek and Bartels' tangent at an inner key, leaving it (1) or arriving (-1), adjusted for uneven spans. */
function tcbTangent(keys: CurveKey[], key: number, side: 1 | -1): Vec3Like {
  const [before, here, after] = [keys[key - 1], keys[key], keys[key + 1]];
  const [tension, continuity, bias] = [0, 1, 2].map((i) => clamp(here.shape[i], -1, 1));
  const ownTicks = side > 0 ? after.tick - here.tick : here.tick - before.tick;
  const evenSpeed = (2 * ownTicks) / (after.tick - before.tick);
  // The sharper the corner, the less the speeds on its two sides need to agree.
  const size = ((1 - tension) / 2) * (evenSpeed + Math.abs(continuity) * (1 - evenSpeed));
  const corner = continuity * side;
  return mix(before.step, size * (1 + corner) * (1 + bias), here.step, size * (1 - corner) * (1 - bias));
}

/** Speeds up evenly, coasts, and slows down evenly. */
function ease(t: number, { easeFrom, easeTo }: Span): number {
  const total = Math.max(1, easeFrom + easeTo);
  const [rise, fall] = [easeFrom / total, easeTo / total];
  const half = 1 / (2 - rise - fall);
  if (t < rise) return (half * t * t) / rise;
  if (t > 1 - fall) return 1 - (half * (1 - t) ** 2) / fall;
  return half * (2 * t - rise);
}
