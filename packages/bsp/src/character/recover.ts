// Gets a character out of whatever it starts in. Moves never end in anything, so this is for spawns, teleports,
// characters that grow, and bodies that close in.
import { dot, Vector } from '../vector';
import { feel, feeler } from './feeler';
import type { Walker } from './walker';

const MAX_PUSHES = 12;

const origin = new Vector();
const push = new Vector();

export function recover(walker: Walker): void {
  if (!walker.isCrowded()) return;
  const { contact } = walker.probe;
  origin.copy(walker.centre);
  for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
    choosePush(walker);
    walker.centre.add(push);
    if (!walker.isCrowded()) return;
  }
  // In a gap that is only too tight for the skin, there is nothing to get out of.
  if (contact.clearance >= -walker.skin) return;
  walker.centre.copy(origin);
  if (!search(walker, isInPlainSight)) search(walker, isAnywhere);
}

function choosePush(walker: Walker): void {
  const { contact, shape } = walker.probe;
  const { front, normal } = contact;
  let distance = -contact.clearance;
  push.copy(normal);
  const isPierced = distance >= shape.radius;
  const isDeepBehind = dot(front, normal).value < 0 && distance > walker.radius / 4;
  if (contact.triangle >= 0 && dot(front, front).value > 0 && (isPierced || isDeepBehind)) {
    const height = -dot(contact.corners[0], front).value;
    const reach = Math.abs(dot(shape.half, front).value) + shape.radius;
    const forwards = reach - height,
      backwards = reach + height;
    // Up is likelier to be right than down, and the front of a face than its back.
    const bias = front.y > 0.5 ? 4 : front.y < -0.5 ? 1 : 2;
    const goesForwards = isPierced ? forwards <= backwards * bias : isEnclosed(walker);
    if (goesForwards || isPierced) {
      push.copy(front);
      distance = goesForwards ? forwards : -backwards;
    }
  }
  push.x *= distance;
  push.y *= distance;
  push.z *= distance;
}

/** Whether the back of another face lies opposite the one that the walker is behind, so that it is within a wall. */
function isEnclosed(walker: Walker): boolean {
  const { normal } = walker.probe.contact;
  const reach = 100 * walker.halfHeight;
  feeler.start.copy(walker.centre);
  feeler.direction.x = normal.x * reach;
  feeler.direction.y = normal.y * reach;
  feeler.direction.z = normal.z * reach;
  return feel(walker) && feeler.contact.triangle >= 0 && dot(feeler.contact.front, feeler.contact.normal).value < 0;
}

const isAnywhere = (): boolean => true;

function isInPlainSight(walker: Walker): boolean {
  feeler.start.copy(origin);
  feeler.direction.copy(walker.centre).subtract(origin);
  return !feel(walker);
}

/** Tries places ever farther off, as far as `rings` allows, and stays at the first that has room and is accepted. */
export function search(walker: Walker, accepts: (walker: Walker) => boolean, rings = 8): boolean {
  const { centre } = walker;
  origin.copy(centre);
  for (let ring = 0, distance = walker.radius / 2; ring < rings; ring++, distance *= 1.5) {
    // The 26 directions of a cube's faces, edges and corners: the upper ones first, and the middle of each layer first.
    for (let way = 0; way < 27; way++) {
      push.x = ((way + 1) % 3) - 1;
      push.z = ((Math.floor(way / 3) + 1) % 3) - 1;
      push.y = 1 - Math.floor(way / 9);
      if (!push.normalize()) continue;
      centre.x = origin.x + push.x * distance;
      centre.y = origin.y + push.y * distance;
      centre.z = origin.z + push.z * distance;
      if (!walker.isCrowded() && accepts(walker)) return true;
    }
  }
  centre.copy(origin);
  return false;
}
