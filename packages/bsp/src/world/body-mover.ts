import { NearSweeper } from '../near/near-sweeper';
import { Probe } from '../query/probe';
import { testSweep } from '../query/probe-tests';
import { Separator } from '../query/separator';
import { visit } from '../query/visit';
import { TOUCH, type Convex } from '../shape/convex';
import { IN_HEAP } from '../space/box-tree';
import { DRIVEN, FIXED, LOOSE, type Obstacle } from '../space/obstacle';
import { Scope, type Space } from '../space/space';
import { dot, Vector } from '../vector';
import type { Body, Part } from './body';
import type { HeightGround } from './height-ground';
import { keepInRange, type LinkedBody } from './linked-body';
import { Listeners } from './listeners';
import type { Collision } from './world';

/** A body that has met this many things in one move is in a corner, and waits there for the next. */
const MAX_CONTACTS = 4;
/** A sphere or upright capsule uses a short list for moves of up to this many times its width. */
const LONGEST_IN_LIST = 4;
/** A body rests on another that faces this nearly against gravity. */
const LEVEL_ENOUGH = 0.9;

class Report implements Collision {
  body = undefined as unknown as Body;
  other: Body | undefined = undefined;
  part: Part | undefined = undefined;
  readonly point = new Vector();
  readonly normal = new Vector();
  triangle = -1;
  speed = 0.5;
}

/** Moves the bodies of one world that have a shape. */
export class BodyMover {
  /** The move that is still to be made. */
  readonly rest = new Vector();
  readonly listeners = new Listeners<Collision>();
  /** The length and the number of the step that is under way. */
  seconds = 0.5;
  step = 0;
  private readonly scope = new Scope();
  private readonly probe = new Probe(this.scope);
  private readonly near = new NearSweeper(this.scope);
  private readonly separator = new Separator(this.scope);
  private readonly report = new Report();
  private readonly found: Obstacle[] = [];
  private readonly spare = new Vector();
  private usesList = false;

  constructor(
    private readonly space: Space,
    private readonly gravity: Vector,
  ) {
    this.probe.slack = this.separator.sweepSlack = TOUCH;
    this.probe.mayLeave = true;
  }

  /** Moves a body by `rest`, and returns whether it met anything. A step also turns its velocity. */
  move(body: LinkedBody, isStep: boolean): boolean {
    const { rest, probe, space } = this;
    const { contact } = probe;
    const { position, lastMotion } = body;
    lastMotion.copy(position);
    this.begin(body);
    let contacts = 0;
    let mayBeCarried = isStep;
    while (contacts < MAX_CONTACTS && dot(rest, rest).value > 1e-20 && this.advance(body)) {
      const unspent = 1 - contact.distance / probe.length;
      rest.x *= unspent;
      rest.y *= unspent;
      rest.z *= unspent;
      contacts++;
      this.report.speed = Math.max(0, -dot(body.velocity, contact.normal).value);
      rebound(rest, contact.normal, body);
      if (isStep) rebound(body.velocity, contact.normal, body);
      if (mayBeCarried && contact.owner?.firmness === LOOSE) mayBeCarried = !this.tryToRide(body);
      if (this.listeners.list.length === 0) continue;
      const { x, y, z } = position;
      const { changes } = space;
      body.relink();
      this.tell(body);
      // A listener that removes the body, or places it, has had the last word.
      if (!body.home || position.x !== x || position.y !== y || position.z !== z) break;
      if (space.changes !== changes || body.mask !== this.scope.mask) this.begin(body);
    }
    lastMotion.subtract(position).negate();
    body.lastStep = isStep ? this.step : -1;
    body.relink();
    return contacts > 0;
  }

  private begin(body: LinkedBody): void {
    const { scope, near, space } = this;
    const convex = (this.probe.shape = body.convex as Convex);
    scope.enterSpace(space);
    scope.mask = body.mask;
    scope.ignored = body;
    scope.character = body.character;
    scope.meetsCharacters = true;
    scope.passed = body.caughtIn;
    const { ground } = scope;
    if (ground) this.liftOntoGround(body, ground);
    const { extent } = convex;
    const length = Math.sqrt(dot(this.rest, this.rest).value);
    near.longest = LONGEST_IN_LIST * 2 * extent.x;
    this.usesList = convex.isUpright && length <= near.longest;
    if (!this.usesList) {
      if (space.shapes.findInBox(body.findBox(near.box), body.mask, this.found, true) === IN_HEAP)
        scope.softest = DRIVEN;
      return;
    }
    const { box } = near;
    const { x, y, z } = near.origin.copy(body.position);
    const wide = extent.x + length + 4 * TOUCH,
      tall = extent.y + length + 4 * TOUCH;
    box[0] = x - wide;
    box[1] = y - tall;
    box[2] = z - wide;
    box[3] = x + wide;
    box[4] = y + tall;
    box[5] = z + wide;
    near.cache = body.cache;
    near.ownLeaf = body.leaf;
    near.gather();
  }

  /** Ground that has risen round a body lifts it, unless the level lies between them. */
  private liftOntoGround(body: LinkedBody, ground: HeightGround): void {
    const { separator, scope, spare } = this;
    const { patch } = separator;
    const convex = (separator.shape = body.convex as Convex);
    separator.position = body.position;
    patch.measureAt(ground, body.position);
    if (!(patch.height > body.position.y - 0.999 * convex.extent.y)) return;
    separator.farthest = convex.extent.y;
    if (patch.height < body.position.y - convex.radius / 2) {
      separator.separate(FIXED);
      return;
    }
    spare.clear().y = patch.height + convex.extent.y - body.position.y;
    scope.meetsGround = false;
    scope.softest = DRIVEN;
    if (!separator.isBlocked(spare)) body.position.add(spare);
    scope.meetsGround = true;
    scope.softest = LOOSE;
  }

  /** Moves a body as far along `rest` as there is room, and returns whether something was met. */
  private advance(body: LinkedBody): boolean {
    const { probe, rest } = this;
    const { contact, direction } = probe;
    const { position } = body;
    probe.start.copy(position);
    direction.copy(rest);
    probe.launch();
    if (!this.usesList) visit(probe, testSweep);
    else if (this.near.count > 0 || probe.length > this.near.longest) this.near.sweep(probe);
    if (contact.isFound) {
      position.x += direction.x * contact.distance;
      position.y += direction.y * contact.distance;
      position.z += direction.z * contact.distance;
    } else position.add(rest);
    keepInRange(position);
    return contact.isFound;
  }

  /** If a body rests on the one that it has just met, adds to its move what it lacks of that one's sideways motion. */
  private tryToRide(body: LinkedBody): boolean {
    const { gravity, spare: sideways, seconds, rest } = this;
    const { normal, owner } = this.probe.contact;
    const under = owner as LinkedBody;
    const pull = Math.sqrt(dot(gravity, gravity).value);
    const isResting = this.report.speed <= 2 * pull * seconds && -dot(normal, gravity).value > LEVEL_ENOUGH * pull;
    if (!isResting || under.isCharacter) return false;
    const hasMoved = under.lastStep === this.step;
    const scale = hasMoved ? 1 : seconds;
    const motion = hasMoved ? under.lastMotion : under.velocity;
    const along = dot(motion, normal).value;
    sideways.x = (motion.x - normal.x * along) * scale;
    sideways.y = (motion.y - normal.y * along) * scale;
    sideways.z = (motion.z - normal.z * along) * scale;
    const squared = dot(sideways, sideways).value;
    if (squared < 1e-20) return true;
    const share = Math.max(0, Math.min(1, 1 - (dot(body.velocity, sideways).value * seconds) / squared));
    rest.x += sideways.x * share;
    rest.y += sideways.y * share;
    rest.z += sideways.z * share;
    // The move may now leave the box that was listed.
    if (this.usesList) this.begin(body);
    return true;
  }

  private tell(body: LinkedBody): void {
    const { report } = this;
    const { owner, point, normal, triangle } = this.probe.contact;
    const isPart = owner?.firmness === FIXED;
    report.body = body;
    report.other = isPart ? undefined : (owner as LinkedBody | undefined);
    report.part = isPart ? (owner as unknown as Part) : undefined;
    report.point.copy(point);
    report.normal.copy(normal);
    report.triangle = triangle;
    this.listeners.tell(report);
  }
}

function rebound(vector: Vector, normal: Vector, { bounce }: LinkedBody): void {
  const change = (1 + bounce) * Math.min(0, dot(vector, normal).value);
  vector.x -= normal.x * change;
  vector.y -= normal.y * change;
  vector.z -= normal.z * change;
}
