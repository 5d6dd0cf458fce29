import { dot, type Vector } from '../vector';
import { SIDE_ON } from './footing';
import { slide } from './slide';
import type { Walker } from './walker';

/** A try that lands on a later stair is made again, this many times in all, each a third as long. */
const STEP_TRIES = 3;

/** Drops the walker by at most `drop`, if there is ground within it. Otherwise it stays, not grounded. */
export function settle(walker: Walker, drop: Vector): boolean {
  const { airborne } = walker;
  airborne.copy(walker);
  slide(walker, drop);
  if (walker.grounded) {
    // Feeling for the ground is not running into a wall.
    walker.hitWall = airborne.hitWall;
    walker.wallNormal.copy(airborne.wallNormal);
    walker.wallHeight = airborne.wallHeight;
    walker.hitCeiling = airborne.hitCeiling;
    return true;
  }
  walker.copy(airborne);
  walker.grounded = false;
  return false;
}

/** Takes a grounded walker one level stride, shorter than its radius: over a step if need be, and back to the ground. */
export function stride(walker: Walker, motion: Vector): void {
  const { start, plain, wish } = walker;
  start.copy(walker);
  walker.hitWall = walker.mayStepUp = false;
  slide(walker, wish.copy(motion));
  const { mayStepUp } = walker;
  snap(walker);
  if (mayStepUp && walker.stepHeight > 0) {
    plain.copy(walker);
    if (!stepUp(walker, motion)) walker.copy(plain);
  }
  if (!walker.hitWall && start.hitWall) {
    walker.hitWall = true;
    walker.wallNormal.copy(start.wallNormal);
  }
}

function snap(walker: Walker): boolean {
  const { start, vertical } = walker;
  const climbed = walker.centre.y - start.centre.y;
  vertical.clear().y = -(walker.snapDistance + 2 * walker.skin + (climbed > 0 ? climbed : 0));
  return settle(walker, vertical);
}

/** Tries up, across and down, and returns whether that got farther than the plain stride, onto ground low enough. */
function stepUp(walker: Walker, motion: Vector): boolean {
  const { start, plain, wish, vertical, inward } = walker;
  inward.copy(plain.wallNormal).negate().y = 0;
  inward.normalize();
  const ground = plain.grounded && plain.groundHeight > start.groundHeight ? plain.groundHeight : start.groundHeight;
  const highest = ground + walker.stepHeight + walker.skin;
  const feet = start.centre.y - walker.halfHeight;
  const length = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
  const plainGain =
    ((plain.centre.x - start.centre.x) * motion.x + (plain.centre.z - start.centre.z) * motion.z) / length;
  // A shorter try would only graze the edge, and never come to rest on it.
  const shortest = 2 * walker.skin;
  const isBeside = plain.wallNormal.y < 2 * SIDE_ON;
  let beyond = length - plainGain;
  // Where the foot met an edge, rising no higher than that leaves the most room under a low lintel.
  let isLow = plain.wallNormal.y >= SIDE_ON && plain.wallHeight < highest;
  for (let tries = 0; tries < STEP_TRIES;) {
    walker.copy(start);
    walker.hitWall = false;
    vertical.clear().y = (isLow ? plain.wallHeight : highest) + walker.skin - feet;
    if (vertical.y > 0) walker.advance(vertical);
    const scale = Math.max(plainGain + beyond, shortest) / length;
    wish.x = motion.x * scale;
    wish.y = 0;
    wish.z = motion.z * scale;
    // That goes for the part that leads over the edge, too, which is tiny where the edge is met at a shallow angle.
    const lacking = isBeside ? Math.max(0, shortest - dot(wish, inward).value) : 0;
    wish.x += inward.x * lacking;
    wish.z += inward.z * lacking;
    slide(walker, wish);
    if (isLow && walker.hitWall) {
      isLow = false;
      continue;
    }
    if (!beatsPlain(walker, motion) || !snap(walker)) return false;
    if (walker.groundHeight <= highest) return beatsPlain(walker, motion);
    beyond /= 3;
    tries++;
  }
  return false;
}

/** Sliding along a tall wall gets as far up there as it does on the ground, so a tie is no gain. */
function beatsPlain({ centre, skin, plain, inward }: Walker, motion: Vector): boolean {
  const x = centre.x - plain.centre.x,
    z = centre.z - plain.centre.z;
  const gain = (x * motion.x + z * motion.z) / Math.sqrt(motion.x * motion.x + motion.z * motion.z);
  // At a shallow angle it gains next to nothing along its way, and what counts is getting over the edge.
  return gain > 0.01 * skin || (gain > 0 && x * inward.x + z * inward.z > 0.01 * skin);
}
