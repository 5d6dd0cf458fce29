import type { BoxLike, Vec3Like } from '@engine/math';
import { probe, setProbe } from './box-search';

/** A light that shines from a point. A spot light counts as one. */
export interface PointLightLike {
  /** Where it is. */
  position: Vec3Like;
  /** How far it reaches. @defaultValue without end */
  range?: number;
  /**
   * Set it where the level casts shadows from this light, so that no light gets through a wall. Far fewer lights and
   * casters then matter. @defaultValue false
   */
  blockedByLevel?: boolean;
}

/** A light that shines one way everywhere, like the sun. */
export interface DirectionalLightLike {
  /** The way that its light travels, of any length. */
  direction: Vec3Like;
}

/** A light of either kind. One with a `position` is a point light. */
export type LightLike = PointLightLike | DirectionalLightLike;

/** A shadow is searched for in this many boxes, one after another, and then in one that has no end. */
export const SHADOW_STEPS = 6;

/** Sets the probe round all that a light reaches. */
export function probeLight(light: PointLightLike): void {
  source[0] = light.position.x;
  source[1] = light.position.y;
  source[2] = light.position.z;
  source[RANGE] = Infinity;
  // Reading a range that only some lights have would box it. One that is undefined is stored as NaN.
  if ('range' in light) source[RANGE] = light.range as number;
  if (Number.isNaN(source[RANGE])) source[RANGE] = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    probe[axis] = source[axis] - source[RANGE];
    probe[axis + 3] = source[axis] + source[RANGE];
  }
}

/** The light's position and range. */
const source = new Float64Array(4);
const RANGE = 3;
const caster = new Float64Array(6);
const limits = new Float64Array(6);
/** How fast each side of the caster's box moves as it is carried down its shadow. */
const speeds = new Float64Array(6);
/** How far it is carried in one step. */
const stride = new Float64Array(1);

/** Gets ready for `probeShadow`. False where the light does not reach the caster. `bounds` starts with the baked box. */
export function aimShadow(light: LightLike, box: BoxLike, bounds: Float64Array): boolean {
  setProbe(box);
  caster.set(probe);
  let reach = bounds[3] - bounds[0] + bounds[4] - bounds[1] + bounds[5] - bounds[2];
  let squaredSpeed = 0;
  if ('position' in light) {
    probeLight(light);
    const range = source[RANGE];
    limits.set(probe);
    for (let axis = 0; axis < 3; axis++) {
      speeds[axis] = caster[axis] - source[axis];
      speeds[axis + 3] = caster[axis + 3] - source[axis];
      squaredSpeed += Math.max(speeds[axis], -speeds[axis + 3], 0) ** 2;
    }
    if (squaredSpeed > range * range) return false;
    reach = Math.min(reach, range - Math.sqrt(squaredSpeed));
  } else {
    const { x, y, z } = light.direction;
    limits.fill(-Infinity, 0, 3).fill(Infinity, 3);
    speeds[0] = speeds[3] = x;
    speeds[1] = speeds[4] = y;
    speeds[2] = speeds[5] = z;
    squaredSpeed = x * x + y * y + z * z;
    // Most of a sun's shadow that can be seen lies before it leaves the level's height.
    if (y !== 0) reach = Math.min(reach, ((bounds[4] - bounds[1]) * Math.sqrt(squaredSpeed)) / Math.abs(y));
  }
  stride[0] = reach / Math.sqrt(squaredSpeed) / SHADOW_STEPS;
  return true;
}

/** Sets the probe round one stretch of the shadow, from 0 to `SHADOW_STEPS`. False where that is out of range. */
export function probeShadow(step: number): boolean {
  // With the light inside the caster's box the stride has no end, and the first stretch is the whole shadow.
  const from = step === 0 ? 0 : step * stride[0];
  const to = step === SHADOW_STEPS ? Infinity : (step + 1) * stride[0];
  if (step > 0 && !(from < Infinity)) return false;
  for (let axis = 0; axis < 3; axis++) {
    const down = speeds[axis];
    const up = speeds[axis + 3];
    probe[axis] = Math.max(limits[axis], caster[axis] + down * (down < 0 ? to : from));
    probe[axis + 3] = Math.min(limits[axis + 3], caster[axis + 3] + up * (up > 0 ? to : from));
    if (probe[axis] > probe[axis + 3]) return false;
  }
  return true;
}
