// A round foot on the edge of a step touches it at a steep angle. This tells that from a slope that is too steep.
import type { Walker } from './walker';

/** A contact whose normal rises less than this is on the capsule's side, and cannot bear it. */
export const SIDE_ON = 0.1;
/** How far past a contact to look for a tread, as a share of the radius. */
const LOOK_AHEAD = 1 / 3;

/** Stands the walker on what it has just met on its way down, if that will bear it. */
export function tryToStand(walker: Walker): boolean {
  const { normal, point } = walker.probe.contact;
  if (normal.y >= walker.slopeCosine) {
    standOnContact(walker);
    return true;
  }
  const feet = walker.centre.y - walker.halfHeight;
  if (normal.y < SIDE_ON || point.y - feet > walker.stepHeight) return false;
  const { ahead, feeler } = walker;
  ahead.x = -normal.x;
  ahead.y = 0;
  ahead.z = -normal.z;
  ahead.normalize();
  if (isSharpEdge(walker)) {
    standOnContact(walker);
    walker.groundNormal.clear().y = 1;
    return true;
  }
  if (!findsTread(walker)) return false;
  standOnContact(walker);
  walker.groundNormal.copy(feeler.contact.normal);
  walker.groundHeight = feeler.contact.point.y;
  return true;
}

export function standOnContact(walker: Walker): void {
  const { contact } = walker.probe;
  walker.grounded = true;
  walker.groundNormal.copy(contact.normal);
  walker.groundHeight = contact.point.y;
  walker.groundTriangle = contact.triangle;
  walker.groundOwner = contact.owner;
}

/** Whether nothing rises from the contact more steeply than the limit, as on a stair's edge or the top of a fence. */
function isSharpEdge(walker: Walker): boolean {
  const { ahead, feeler } = walker;
  const { contact, start } = walker.probe;
  const { point, normal } = contact;
  for (let i = 0; i < 3 && contact.isTriangle; i++) {
    const corner = contact.corners[i];
    const x = corner.x + start.x - point.x,
      y = corner.y + start.y - point.y,
      z = corner.z + start.z - point.z;
    if (y > walker.slopeSine * Math.sqrt(x * x + y * y + z * z) + 1e-6) return false;
  }
  const lift = walker.skin * 0.01 + 1e-5;
  const reach = walker.radius * LOOK_AHEAD;
  feeler.start.x = point.x + normal.x * lift;
  feeler.start.y = point.y + normal.y * lift;
  feeler.start.z = point.z + normal.z * lift;
  feeler.direction.x = ahead.x * walker.slopeCosine * reach;
  feeler.direction.y = walker.slopeSine * reach;
  feeler.direction.z = ahead.z * walker.slopeCosine * reach;
  return !walker.feel();
}

/** Whether walkable ground lies just past the contact and a little above it, as behind a bevelled or rounded edge. */
function findsTread(walker: Walker): boolean {
  const { ahead, feeler } = walker;
  const { point } = walker.probe.contact;
  const reach = walker.radius * LOOK_AHEAD;
  feeler.start.x = point.x + ahead.x * reach;
  feeler.start.y = point.y + 1.5 * reach;
  feeler.start.z = point.z + ahead.z * reach;
  feeler.direction.clear().y = -1.5 * reach;
  return walker.feel() && feeler.contact.normal.y >= walker.slopeCosine;
}
