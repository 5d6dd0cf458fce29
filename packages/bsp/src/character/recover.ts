// Deals with a character that starts its move in something. Moves never end in anything, so it has grown, or been put
// there, or something has closed in. One rule holds throughout: it never crosses level geometry that it was clear of.
// So pushes are swept, and where the ball at its feet shows which side it is on, it is only grown from there. Where it
// does not fit, it stays, and is marked as crushed.
//
// What lost: pushing without sweeping, and then searching all round for room. A character that stood up under a table
// came out on top of it, and one under a lift came out beyond the wall of the shaft.
import { DRIVEN, LOOSE, type Obstacle } from '../space/obstacle';
import { dot, Vector } from '../vector';
import type { Character } from './character';
import { digOut, isBuried } from './dig-out';
import type { Walker } from './walker';

export function recover(walker: Walker, character: Character): void {
  const { separator, scope } = walker;
  const { contact } = separator;
  separator.farthest = 1.5 * walker.radius;
  scope.softest = DRIVEN;
  const isInSomethingFirm = separator.isOverlapping();
  scope.softest = LOOSE;
  const hasGrown = character.height > character.fittedHeight || character.radius > character.fittedRadius;
  if (character.crushedBy.length > 0) separator.separate(DRIVEN);
  else if (isInSomethingFirm) leaveFirmThings(walker, character, hasGrown);
  if (walker.crushed || !separator.isOverlapping() || contact.owner?.firmness !== LOOSE) return;
  if (hasGrown && contact.normal.y < -0.5) growFromFeet(walker, character, LOOSE);
  else if (contact.owner.character && isInSamePlace(walker, contact.owner)) stepAside(walker);
  // A body as deep as this is more likely one that the game has made to follow the character than one that hit it.
  else if (contact.owner.character || -contact.clearance < walker.radius) separator.separate(LOOSE);
}

function isInSamePlace({ centre, separator, radius }: Walker, { position }: Obstacle): boolean {
  return centre.x === position.x && centre.z === position.z && -separator.contact.clearance > radius;
}

/** Two characters in the very same place have no way apart, so this one takes the first that is free. */
function stepAside(walker: Walker): void {
  const { centre, spare: way, radius } = walker;
  for (let i = 0; i < 4; i++) {
    way.clear()[i & 1 ? 'z' : 'x'] = i & 2 ? -radius : radius;
    const { x, z } = centre;
    if (!walker.advance(way)) return;
    centre.x = x;
    centre.z = z;
  }
}

function leaveFirmThings(walker: Walker, character: Character, hasGrown: boolean): void {
  const { separator, centre, before } = walker;
  // A larger radius lifts the centre of the ball at its feet, which may then be beyond a ceiling already.
  if (character.radius > character.fittedRadius) {
    growFromFeet(walker, character, DRIVEN);
    return;
  }
  // One that was crushed at its last move is where a move left it, however bad that looks.
  const knowsItsSide = hasGrown || character.crushed || walker.wasLifted;
  before.copy(centre);
  // In a gap that is only too tight for the skin, there is nothing to get out of.
  const isOnlySkin = separator.contact.clearance >= -walker.skin;
  if ((knowsItsSide || !isBuried(walker)) && separator.separate(DRIVEN)) return;
  centre.copy(before);
  if (isOnlySkin) return;
  if (!knowsItsSide && !hasFeetInRoom(walker) && digOut(walker)) return;
  growFromFeet(walker, character, DRIVEN);
}

/** Whether the ball at its feet is near the ground of an open space, as under a table, and not sunk into a floor. */
function hasFeetInRoom(walker: Walker): boolean {
  const { separator, scope, centre, feeler, radius } = walker;
  const [origin, height] = [new Vector().copy(centre), 2 * walker.halfHeight];
  walker.resize(radius, 2 * radius);
  scope.softest = DRIVEN;
  let isInRoom = !separator.isOverlapping() || !(isBuried(walker) || separator.contact.normal.y < -0.5);
  scope.softest = LOOSE;
  if (isInRoom) {
    feeler.start.copy(centre);
    feeler.direction.clear().y = -height - radius;
    const { contact } = feeler;
    // Between the backs of two faces it is within a slab, unless it stands on the lower one.
    isInRoom = walker.feelAfar() && (contact.distance < 1.1 * radius || dot(contact.front, contact.normal).value >= 0);
  }
  walker.resize(radius, height);
  centre.copy(origin);
  return isInRoom;
}

/** Shrinks it to the ball at its feet, frees that, and grows it upwards as far as there is room. */
function growFromFeet(walker: Walker, character: Character, softest: number): void {
  const { separator, scope, centre, spare } = walker;
  const { contact } = separator;
  const { radius, height } = character;
  const oldRadius = Math.min(radius, character.fittedRadius);
  walker.resize(oldRadius, 2 * oldRadius);
  const origin = new Vector().copy(centre);
  walker.resize(radius, 2 * radius);
  // The centre of the old ball is known to be on the right side, and the new one's is not.
  centre.copy(origin);
  if (!separator.separate(DRIVEN) && isTooTight(walker)) {
    noteCrush(walker);
    walker.resize(oldRadius, 2 * oldRadius);
    centre.copy(origin);
    if (!separator.separate(DRIVEN)) centre.copy(origin);
  }
  spare.clear().y = height - 2 * walker.radius;
  scope.softest = softest;
  const isBlocked = separator.isBlocked(spare);
  scope.softest = LOOSE;
  if (isBlocked) noteCrush(walker);
  walker.resize(walker.radius, isBlocked ? 2 * walker.radius + contact.distance : height);
}

/** Whether something firm is in it by more than its skin. */
function isTooTight({ separator, scope, skin }: Walker): boolean {
  scope.softest = DRIVEN;
  const isOverlapping = separator.isOverlapping();
  scope.softest = LOOSE;
  return isOverlapping && separator.contact.clearance < -skin;
}

function noteCrush(walker: Walker): void {
  const { contact } = walker.separator;
  walker.crushed = true;
  walker.crushTriangle = contact.triangle;
  walker.crusher = contact.owner;
}
