// Gets a character out of a floor or wall that it was put into. It may cross the triangles that it started in, since it
// is on neither side of those, and no others.
import { testSweep } from '../query/probe-tests';
import { visit } from '../query/visit';
import { measureSegmentToTriangle } from '../shape/segment-gap';
import { DRIVEN, LOOSE } from '../space/obstacle';
import { dot, Vector } from '../vector';
import type { Walker } from './walker';

const MAX_PUSHES = 12;

/** Whether the overlap just found passes through its core, or shows it to be within a wall. */
export function isBuried(walker: Walker): boolean {
  const { separator } = walker;
  const { front, normal, clearance } = separator.contact;
  if (separator.isPierced()) return true;
  return dot(front, normal).value < 0 && -clearance > walker.radius / 4 && isEnclosed(walker);
}

/** Returns whether it found room. If not, the walker stays. */
export function digOut(walker: Walker): boolean {
  const { separator, centre, scope } = walker;
  const origin = new Vector().copy(centre);
  const isReachable = (): boolean => crossesNothingNew(walker, origin);
  scope.softest = DRIVEN;
  for (let pushes = 0; pushes < MAX_PUSHES && separator.isOverlapping(); pushes++) centre.add(choosePush(walker));
  let isOut = !(separator.isOverlapping() && separator.contact.clearance < -walker.skin) && isReachable();
  if (!isOut) {
    centre.copy(origin);
    isOut = search(walker, isReachable, 8);
  }
  scope.softest = LOOSE;
  return isOut;
}

function choosePush(walker: Walker): Vector {
  const { separator } = walker;
  const { contact, shape } = separator;
  const { front, normal } = contact;
  let distance = -contact.clearance;
  let way = normal;
  if (dot(front, front).value > 0 && isBuried(walker)) {
    const height = -dot(contact.corners[0], front).value;
    const reach = Math.abs(dot(shape.half, front).value) + shape.radius;
    const forwards = reach - height,
      backwards = reach + height;
    // Up is likelier to be right than down, and the front of a face than its back.
    const bias = front.y > 0.5 ? 4 : front.y < -0.5 ? 1 : 2;
    way = front;
    distance = !separator.isPierced() || forwards <= backwards * bias ? forwards : -backwards;
  }
  return new Vector(way.x * distance, way.y * distance, way.z * distance);
}

/** Whether the back of another face lies opposite the one that the walker is behind, so that it is within a wall. */
function isEnclosed(walker: Walker): boolean {
  const { feeler } = walker;
  const { normal } = walker.separator.contact;
  const reach = 100 * walker.halfHeight;
  feeler.start.copy(walker.centre);
  feeler.direction.x = normal.x * reach;
  feeler.direction.y = normal.y * reach;
  feeler.direction.z = normal.z * reach;
  return walker.feelAfar() && dot(feeler.contact.front, feeler.contact.normal).value < 0;
}

/** Whether the line from `origin` to its centre crosses only triangles that its capsule overlapped at `origin`. */
function crossesNothingNew({ feeler, centre, probe, radius }: Walker, origin: Vector): boolean {
  const zero = new Vector();
  feeler.start.copy(origin);
  feeler.direction.copy(centre).subtract(origin);
  feeler.launch();
  visit(feeler, () => {
    measureSegmentToTriangle(zero, probe.shape.half, feeler.triangle, feeler.gap);
    if (feeler.gap.distance >= 0.95 * radius) testSweep(feeler);
  });
  return !feeler.contact.isFound;
}

/** Tries places ever farther off, as far as `rings` allows, and stays at the first that has room and is accepted. */
export function search(walker: Walker, accepts: () => boolean, rings: number): boolean {
  const { centre, separator } = walker;
  const origin = new Vector().copy(centre);
  const push = new Vector();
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
      if (!separator.isOverlapping() && accepts()) return true;
    }
  }
  centre.copy(origin);
  return false;
}
