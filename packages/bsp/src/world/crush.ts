import { SKIN, SLACK } from '../character/walker';
import type { Separator } from '../query/separator';
import { TOUCH, type Convex } from '../shape/convex';
import { isWithinMesh } from '../solid/within-mesh';
import { NO_IDS, type Space } from '../space/space';
import { findById, type LinkedBody } from './linked-body';

/** A body is crushed once a door overlaps it by this share of its half width. For a character, that is its skin. */
const CRUSHED = SKIN;

/** Readies a separator to move a body, or a character's capsule with its skin. */
export function takeUp(separator: Separator, space: Space, body: LinkedBody): void {
  const { scope, ownShape } = separator;
  const convex = body.convex as Convex;
  scope.enterSpace(space);
  scope.mask = body.mask;
  scope.passed = body.caughtIn;
  separator.position = body.position;
  separator.shape = body.isCharacter ? ownShape : convex;
  separator.sweepSlack = body.isCharacter ? convex.radius * SKIN * SLACK : TOUCH;
  separator.farthest = 2 * (convex.extent.x + convex.extent.y + convex.extent.z);
  if (!body.isCharacter) return;
  ownShape.radius = convex.radius + convex.radius * SKIN;
  ownShape.half.copy(convex.half);
  ownShape.finishSegment();
}

/** How far a door is in what the separator has taken up, as a share of that one's half width. */
function measureOverlap(separator: Separator, door: LinkedBody): number {
  const { x, y, z } = separator.shape.extent;
  separator.scope.only = door;
  const isOverlapping = separator.isOverlapping();
  separator.scope.only = undefined;
  return isOverlapping ? -separator.contact.clearance / Math.min(x, y, z) : 0;
}

export function isCrushedBy(separator: Separator, door: LinkedBody): boolean {
  return measureOverlap(separator, door) > CRUSHED;
}

/**
 * Drops from a body's `crushedBy` the doors that it is clear of, and works out which of the rest have caught it: those
 * that are so deep in it, or all round it, that their faces no longer show it the way out.
 */
export function reviewCrush(separator: Separator, space: Space, bodies: readonly LinkedBody[], body: LinkedBody): void {
  body.caughtIn = NO_IDS;
  takeUp(separator, space, body);
  const caughtIn: number[] = [];
  const crushedBy = body.crushedBy.filter((id) => {
    const door = findById(bodies, id);
    if (!door?.bsp) return false;
    const overlap = measureOverlap(separator, door);
    if (overlap > 0.5 || isWithinMesh(door, body.position)) caughtIn.push(id);
    return overlap > CRUSHED || caughtIn.includes(id);
  });
  body.crushedBy = crushedBy.length > 0 ? crushedBy : NO_IDS;
  if (caughtIn.length > 0) body.caughtIn = caughtIn;
}
