import { createHit, raycast, type Bsp } from '@engine/bsp';
import { addScaledVec3, type Vec3Like } from '@engine/math';
import type { Splat } from '../match/state';

const LIFT = 0.12;
/** Clears the error of a position that has crossed the network. */
const CLEARANCE = 0.004;
const hit = createHit();

/** The point in the air that a splat's paint spreads from: off the surface, but never through another. */
export function splatSource(bsp: Bsp, { position, normal }: Splat, out: Vec3Like): Vec3Like {
  addScaledVec3(position, normal, CLEARANCE, out);
  return addScaledVec3(out, normal, raycast(bsp, out, normal, 2 * LIFT, hit) ? hit.distance / 2 : LIFT, out);
}
