import { dot, type Vector } from '../vector';
import { standOnContact, tryToStand } from './footing';
import { MAX_CONTACTS, type Walker } from './walker';

/** A motion this short is rounding. */
export const NEGLIGIBLE = 1e-9;
/** A surface whose normal points down more than this is a ceiling. */
const OVERHEAD = -0.5;

/**
 * Moves by `wish`, sliding along whatever is met. On the way down it stops at the first thing that bears the walker,
 * and leaves in `wish` the part that is not yet spent.
 */
export function slide(walker: Walker, wish: Vector): void {
  const { probe, surfaces, walls, motion } = walker;
  const { contact } = probe;
  const isFalling = wish.y < 0;
  surfaces.count = walls.count = 0;
  walker.grounded = false;
  motion.copy(wish);
  while (
    surfaces.count < MAX_CONTACTS &&
    dot(motion, motion).value > NEGLIGIBLE * NEGLIGIBLE &&
    walker.advance(motion)
  ) {
    const unspent = 1 - contact.distance / probe.length;
    wish.x *= unspent;
    wish.y *= unspent;
    wish.z *= unspent;
    if (isFalling && tryToStand(walker)) return;
    noteContact(walker);
    if (isFalling && tryToWedge(walker)) return;
    redirect(walker, wish);
  }
  wish.clear();
}

function noteContact(walker: Walker): void {
  const { surfaces, walls, spare: upright } = walker;
  const { normal, point, owner } = walker.probe.contact;
  surfaces.add(normal);
  if (normal.y >= walker.slopeCosine) return;
  if (normal.y < OVERHEAD) {
    walker.hitCeiling = true;
    return;
  }
  if (owner?.convex && !walker.bumped) {
    walker.bumped = owner;
    walker.bumpNormal.copy(normal);
  }
  walker.near.lift = walker.stepHeight + 2 * walker.skin;
  walker.mayStepUp ||= !walker.near.isStillInWay(walker.probe);
  walker.hitWall = true;
  walker.wallNormal.copy(normal);
  walker.wallHeight = point.y;
  upright.copy(normal).y = 0;
  if (upright.normalize()) walls.add(upright);
}

/** Stands the walker between steep surfaces that hold it up together, as in a V-shaped pit, so that it can jump out. */
function tryToWedge(walker: Walker): boolean {
  const { surfaces, spare: downhill } = walker;
  if (surfaces.count < 2) return false;
  downhill.clear().y = -1;
  surfaces.clip(downhill);
  // What is left of a unit fall is as long as the sine of the slope that it would follow.
  if (dot(downhill, downhill).value > walker.slopeSine * walker.slopeSine) return false;
  standOnContact(walker);
  walker.groundNormal.copy(downhill).y += 1;
  walker.groundNormal.normalize();
  walker.groundHeight = walker.centre.y - walker.halfHeight;
  return true;
}

/** Works out the next leg. Ground only lifts it, so the speed over the ground is kept, and nothing creeps downhill. */
function redirect(walker: Walker, wish: Vector): void {
  const { surfaces, walls, motion } = walker;
  motion.copy(wish).y = 0;
  walls.clip(motion);
  motion.y = wish.y;
  for (let i = 0; i < surfaces.count; i++) {
    const normal = surfaces.normals[i];
    if (normal.y < walker.slopeCosine) continue;
    const rise = -(normal.x * motion.x + normal.z * motion.z) / normal.y;
    if (rise > motion.y) motion.y = rise;
  }
  surfaces.clip(motion);
}
