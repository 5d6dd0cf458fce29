import { Vector } from '../vector';
import { SIDE_ON } from './footing';
import { slide } from './slide';
import { Stance, type Walker } from './walker';

/** A try that lands on a later stair is made again, this many times in all, each a third as long. */
const STEP_TRIES = 3;

const start = new Stance();
const plain = new Stance();
const airborne = new Stance();
const wish = new Vector();
const vertical = new Vector();

/** Drops the walker by at most `drop`, if there is ground within it. Otherwise it stays, not grounded. */
export function settle(walker: Walker, drop: Vector): boolean {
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
  start.copy(walker);
  walker.hitWall = false;
  slide(walker, wish.copy(motion));
  snap(walker);
  if (walker.hitWall && walker.stepHeight > 0) {
    plain.copy(walker);
    if (!stepUp(walker, motion)) walker.copy(plain);
  }
  if (!walker.hitWall && start.hitWall) {
    walker.hitWall = true;
    walker.wallNormal.copy(start.wallNormal);
  }
}

function snap(walker: Walker): boolean {
  const climbed = walker.centre.y - start.centre.y;
  vertical.clear().y = -(walker.snapDistance + 2 * walker.skin + (climbed > 0 ? climbed : 0));
  return settle(walker, vertical);
}

/** Tries up, across and down, and returns whether that got farther than the plain stride, onto ground low enough. */
function stepUp(walker: Walker, motion: Vector): boolean {
  const ground = plain.grounded && plain.groundHeight > start.groundHeight ? plain.groundHeight : start.groundHeight;
  const highest = ground + walker.stepHeight + walker.skin;
  const feet = start.centre.y - walker.halfHeight;
  const length = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
  const plainGain =
    ((plain.centre.x - start.centre.x) * motion.x + (plain.centre.z - start.centre.z) * motion.z) / length;
  // A shorter try would only graze the edge, and never come to rest on it.
  const shortest = 2 * walker.skin;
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
function beatsPlain({ centre, skin }: Walker, motion: Vector): boolean {
  const gain = (centre.x - plain.centre.x) * motion.x + (centre.z - plain.centre.z) * motion.z;
  return gain > 0.01 * skin * Math.sqrt(motion.x * motion.x + motion.z * motion.z);
}
