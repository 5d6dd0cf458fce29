// Moves doors and platforms, which nothing stops. Whatever a door would pass through is pushed ahead of it, and whatever
// rests on it is carried. The level wins over doors, and doors win over bodies and characters.
//
// A push is worked out in the door's own frame. With the door at its new pose, the other thing starts from where it would
// be had it been carried, which is as clear of the door as it was before, and slides back towards where it really is.
// That is exact at any speed, for one sweep. It then has to get there, swept against the level. If it cannot, it stays
// where the level stopped it, and is crushed. A turn is made in small stages, since it is no straight line.
//
// What lost: moving the door, and then pushing out what it overlapped. A door that moved more than a radius in a frame
// passed through.
import { createQuat, type QuatLike } from '@engine/math';
import type { Tree } from '../bsp';
import { SIDE_ON } from '../character/footing';
import { SKIN } from '../character/walker';
import { Separator } from '../query/separator';
import type { Convex } from '../shape/convex';
import { Transform } from '../shape/transform';
import type { BoxTree } from '../space/box-tree';
import { DRIVEN, LOOSE, type Obstacle } from '../space/obstacle';
import type { Space } from '../space/space';
import { dot, Vector } from '../vector';
import { CharacterBody } from './character-body';
import { isCrushedBy, reviewCrush, takeUp } from './crush';
import { keepInRange, type LinkedBody } from './linked-body';

/** The most that a door turns in one stage, in radians. */
const STAGE_ANGLE = 0.05;
/** How often a push goes back and forth between the level and the door, as in a corner. */
const MAX_ROUNDS = 3;
/** A thing rests on what is within this share of its half width below it. */
const REST_REACH = 2.5 * SKIN;

export class DoorMover {
  /** Where the next move goes. */
  readonly target = new Vector();
  /** The bodies that the last move crushed, until the world has told of them. */
  readonly crushes: LinkedBody[] = [];
  private readonly separator = new Separator();
  /** The door's pose before and after the current stage. */
  private readonly before = new Transform(new Vector());
  private readonly after = new Transform(new Vector());
  private readonly startRotation = createQuat();
  private readonly stageRotation = createQuat();
  /** What this stage moves. Those that ride the door come first, and those pushed by others come last. */
  private readonly affected: LinkedBody[] = [];
  /** What is near it and does not ride it. */
  private readonly others: LinkedBody[] = [];
  private count = 0;
  private pushes = 0;
  private readonly near: LinkedBody[] = [];
  private readonly found: Obstacle[] = [];
  private readonly box = new Float64Array(6);
  private readonly nextBox = new Float64Array(6);
  private readonly origin = new Vector();
  private readonly wanted = new Vector();
  private readonly spare = new Vector();

  constructor(
    private readonly space: Space,
    private readonly bodies: readonly LinkedBody[],
    /** The capsules of characters that were never added. */
    private readonly visitors: BoxTree<Obstacle>,
    private readonly gravity: Vector,
  ) {}

  /** Moves a door to `target`. */
  move(door: LinkedBody, rotation: QuatLike | undefined, isTeleport: boolean): void {
    const { target, startRotation: from, stageRotation: stage } = this;
    const previous = door.previous as Transform;
    keepInRange(target);
    previous.copyPose(door.transform as Transform);
    if (isTeleport) {
      this.teleport(door, rotation);
      return;
    }
    let stages = 1,
      fromScale = 1,
      toScale = 1;
    if (rotation) {
      const { x, y, z, w } = rotation;
      from.x = door.rotation.x;
      from.y = door.rotation.y;
      from.z = door.rotation.z;
      from.w = door.rotation.w;
      fromScale = 1 / Math.sqrt(from.x * from.x + from.y * from.y + from.z * from.z + from.w * from.w);
      toScale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
      const cosine = (from.x * x + from.y * y + from.z * z + from.w * w) * fromScale * toScale;
      if (cosine < 0) toScale = -toScale;
      // Twice the chord between the two quaternions is close to the angle between the two rotations.
      stages = Math.max(1, Math.ceil((2 * Math.sqrt(Math.max(0, 2 - 2 * Math.abs(cosine)))) / STAGE_ANGLE));
    }
    for (let i = 1; i < stages && rotation; i++) {
      const share = i / stages;
      const a = (1 - share) * fromScale,
        b = share * toScale;
      stage.x = from.x * a + rotation.x * b;
      stage.y = from.y * a + rotation.y * b;
      stage.z = from.z * a + rotation.z * b;
      stage.w = from.w * a + rotation.w * b;
      this.wanted.x = previous.position.x + (target.x - previous.position.x) * share;
      this.wanted.y = previous.position.y + (target.y - previous.position.y) * share;
      this.wanted.z = previous.position.z + (target.z - previous.position.z) * share;
      this.moveOneStage(door, this.wanted, stage);
    }
    this.moveOneStage(door, target, rotation);
  }

  /** Characters get out of a door that lands on them at their next move. */
  private teleport(door: LinkedBody, rotation: QuatLike | undefined): void {
    const { separator } = this;
    if (rotation) door.turn(rotation);
    door.position.copy(this.target);
    door.relink();
    door.findBox(this.box);
    for (let i = 0, count = this.findNear(); i < count; i++) {
      const body = this.near[i];
      if (body.isCharacter || !meets(body, door)) continue;
      takeUp(separator, this.space, body);
      separator.scope.ignored = door;
      separator.separate(DRIVEN, door);
      if (isCrushedBy(separator, door)) this.crush(body, door);
      body.relink();
    }
  }

  private moveOneStage(door: LinkedBody, position: Vector, rotation: QuatLike | undefined): void {
    const { before, box, nextBox, near, affected } = this;
    const transform = door.transform as Transform;
    before.copyPose(transform);
    // The new pose is tried on for its box, and then what rests on the door is found at the old one.
    door.findBox(box);
    if (rotation) door.turn(rotation);
    door.position.copy(position);
    transform.boxToWorld((door.tree as Tree).box, nextBox);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], nextBox[axis]);
      box[axis + 3] = Math.max(box[axis + 3], nextBox[axis + 3]);
    }
    const nearCount = this.findNear();
    if (nearCount === 0) {
      door.relink();
      return;
    }
    this.after.copyPose(transform);
    transform.copyPose(before);
    this.pushes++;
    this.count = 0;
    let kept = 0;
    for (let i = 0; i < nearCount; i++) {
      const body = near[i];
      if (!meets(body, door)) continue;
      if (body.crushedBy.length > 0) reviewCrush(this.separator, this.space, this.bodies, body);
      if (body.caughtIn.includes(door.id)) this.noteCrush(body);
      else if (this.restsOn(body, door)) this.affect(body);
      else this.others[kept++] = body;
    }
    for (let i = 0; i < this.count; i++) this.findRidersOf(affected[i], door);
    const riders = this.count;
    transform.copyPose(this.after);
    door.relink();

    for (let i = 0; i < riders; i++) this.push(affected[i], door, true);
    for (let i = 0; i < kept; i++) {
      const body = this.others[i];
      if (body.lastPush !== this.pushes && this.push(body, door, false)) this.affect(body);
    }
    for (let i = 0; i < this.count; i++) this.pushNeighboursOf(affected[i]);
  }

  private affect(body: LinkedBody): void {
    body.lastPush = this.pushes;
    this.affected[this.count++] = body;
  }

  /** Lists in `near` all that is loose in and about `box`, oldest first, so that the outcome is the same after a save. */
  private findNear(): number {
    const { box, near, found } = this;
    let count = 0;
    for (let axis = 0; axis < 3; axis++) {
      const spare = 0.05 + 0.01 * (box[axis + 3] - box[axis]);
      box[axis] -= spare;
      box[axis + 3] += spare;
    }
    for (let source = 0; source < 2; source++) {
      const total = (source === 0 ? this.space.shapes : this.visitors).findInBox(box, -1, found, false);
      for (let i = 0; i < total; i++) {
        const body = found[i] as LinkedBody;
        if (body instanceof CharacterBody) {
          const character = body.findCharacter();
          if (!character) continue;
          body.follow(character);
        }
        let place = count++;
        for (; place > 0 && near[place - 1].id > body.id; place--) near[place] = near[place - 1];
        near[place] = body;
      }
    }
    return count;
  }

  /** A character stands against -y, and a body against the world's gravity. */
  private restsOn(body: LinkedBody, under: LinkedBody): boolean {
    const { separator, spare: down } = this;
    const { scope, contact } = separator;
    if (body.isCharacter) down.clear().y = -1;
    else if (!(body.gravityScale > 0 && down.copy(this.gravity).normalize())) return false;
    takeUp(separator, this.space, body);
    const { x, y, z } = separator.shape.extent;
    const reach = REST_REACH * Math.min(x, y, z);
    down.x *= reach;
    down.y *= reach;
    down.z *= reach;
    // A door counts only if it is the first thing below, so one that slides under a floor carries nobody.
    if (under.bsp) scope.softest = DRIVEN;
    else scope.only = under;
    const isOnIt = separator.isBlocked(down) && contact.owner === under;
    return isOnIt && -dot(contact.normal, separator.direction).value >= (body.isCharacter ? SIDE_ON : 0.5);
  }

  private findRidersOf(under: LinkedBody, door: LinkedBody): void {
    if (under.id < 0) return;
    under.findBox(this.box);
    for (let i = 0, count = this.findNear(); i < count; i++) {
      const body = this.near[i];
      if (body.lastPush === this.pushes || body.caughtIn.includes(door.id)) continue;
      if (meets(body, under) && this.restsOn(body, under)) this.affect(body);
    }
  }

  /** Carries or pushes one thing, with the door at its new pose. Returns whether it moved. */
  private push(body: LinkedBody, door: LinkedBody, rides: boolean): boolean {
    const { separator, origin, wanted, before } = this;
    const { scope } = separator;
    const { position } = body;
    const convex = body.convex as Convex;
    const transform = door.transform as Transform;
    takeUp(separator, this.space, body);
    origin.copy(position);
    // A character stays upright on a deck that tilts, so it is the ball at its feet that is carried.
    const drop = body.isCharacter ? convex.half.y : 0;
    wanted.copy(position).y -= drop;
    transform.toWorld(before.toLocal(wanted.subtract(before.position))).add(transform.position).y += drop;
    const touchesDoor = meets(body, door);
    let isPushed = rides || this.slideAgainstDoor(door, position);
    const liftsIt =
      rides || (isPushed && wanted.y - position.y > Math.abs(wanted.x - position.x) + Math.abs(wanted.z - position.z));
    scope.ignored = door;
    for (let round = 0; isPushed && round < MAX_ROUNDS; round++) {
      scope.softest = DRIVEN;
      isPushed = separator.slideTo(wanted) && touchesDoor && this.slideAgainstDoor(door, position);
    }
    scope.softest = LOOSE;
    // What is left of the push is how far the door has gone into it, or past it.
    const shortfall = isPushed ? Math.sqrt(dot(wanted.subtract(position), wanted).value) : 0;
    const isPassed = shortfall > Math.min(convex.extent.x, convex.extent.y, convex.extent.z) / 2;
    if (touchesDoor && (isPassed || (!separator.separate(DRIVEN, door) && isCrushedBy(separator, door)))) {
      this.crush(body, door);
    }
    keepInRange(position);
    const motion = origin.subtract(position).negate();
    if (rides) body.ridden.add(motion);
    if (liftsIt && body instanceof CharacterBody) body.carried.add(motion);
    this.finish(body);
    return dot(motion, motion).value > 0;
  }

  /** Slides `wanted` towards a point, against the door alone. Returns whether the door is in the way. */
  private slideAgainstDoor(door: LinkedBody, to: Vector): boolean {
    const { separator } = this;
    separator.position = this.wanted;
    separator.scope.only = door;
    const isBlocked = separator.slideTo(to);
    separator.scope.only = undefined;
    separator.position = to;
    return isBlocked;
  }

  /** Passes a push on to whatever a pushed thing now overlaps. */
  private pushNeighboursOf(pushed: LinkedBody): void {
    const { separator, origin } = this;
    if (pushed.id < 0) return;
    pushed.findBox(this.box);
    for (let i = 0, count = this.findNear(); i < count; i++) {
      const body = this.near[i];
      if (body.lastPush === this.pushes || !meets(body, pushed)) continue;
      takeUp(separator, this.space, body);
      origin.copy(body.position);
      separator.separate(DRIVEN, pushed);
      if (origin.equals(body.position)) continue;
      this.affect(body);
      this.finish(body);
    }
  }

  private crush(body: LinkedBody, door: LinkedBody): void {
    if (!body.crushedBy.includes(door.id)) body.crushedBy = [...body.crushedBy, door.id];
    this.noteCrush(body);
  }

  private noteCrush(body: LinkedBody): void {
    if (body instanceof CharacterBody) body.wasJustCrushed = true;
    else if (!this.crushes.includes(body)) this.crushes.push(body);
  }

  private finish(body: LinkedBody): void {
    body.relink();
    if (!(body instanceof CharacterBody)) return;
    const character = body.findCharacter();
    if (character) body.lead(character);
  }
}

/** Whether one thing collides with another. A character and the user's body that stands for it never do. */
function meets(body: LinkedBody, other: LinkedBody): boolean {
  if ((body.mask & (1 << other.layer)) === 0) return false;
  if (other.bsp) return true;
  const character = body instanceof CharacterBody ? body.findCharacter() : body.character;
  if (!character) return true;
  return character !== other.character && !(body.isCharacter && other.isCharacter && !character.meetsCharacters);
}
