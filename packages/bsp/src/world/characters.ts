import type { Vec3Like } from '@engine/math';
import { checkSettings, type Character } from '../character/character';
import { move } from '../character/move';
import { walkers, type Walker } from '../character/walker';
import { Separator } from '../query/separator';
import type { Transform } from '../shape/transform';
import { BoxTree } from '../space/box-tree';
import { DRIVEN, FIXED, LOOSE, type Obstacle } from '../space/obstacle';
import type { Space } from '../space/space';
import { dot, Vector } from '../vector';
import type { CharacterBodyOptions } from './body';
import { CharacterBody } from './character-body';
import { reviewCrush } from './crush';
import type { HeightGround } from './height-ground';
import { findById, type LinkedBody } from './linked-body';

/** What a character stands on has been teleported if it moves more than this many of the character's heights at once. */
const LONGEST_RIDE = 4;

/** What {@link Characters} needs of its world. */
export interface CharacterHost {
  readonly space: Space;
  readonly bodies: readonly LinkedBody[];
  /** Moves a body out of a character's way, and returns whether it could try. */
  shove(body: LinkedBody, motion: Vector): boolean;
  tellCrush(character: Character, body: LinkedBody | undefined, by: LinkedBody | undefined): void;
}

/** Each character's capsule in the world where it last moved. */
const capsules = new WeakMap<Character, CharacterBody>();

/** Moves the characters of one world. */
export class Characters {
  readonly added: CharacterBody[] = [];
  /** The capsules of those that move here and were never added. */
  readonly visitors = new BoxTree<Obstacle>(true);
  private visitorList: CharacterBody[] = [];
  private visitorsBeforeTidying = 16;
  private readonly separator = new Separator();
  private readonly spare = new Vector();

  constructor(private readonly host: CharacterHost) {}

  get count(): number {
    return this.added.length + this.visitorList.length;
  }

  add(id: number, character: Character, options: CharacterBodyOptions): CharacterBody {
    checkSettings(character);
    const body = new CharacterBody(id, character, options);
    body.character = character;
    body.follow(character);
    body.link(this.host.space.shapes);
    this.added.push(body);
    this.adopt(character, body);
    return body;
  }

  /** The body that a character was added with. */
  find(character: Character): CharacterBody | undefined {
    // One that has never moved or been added anywhere needs no search.
    return capsules.has(character) ? this.added.find((body) => body.character === character) : undefined;
  }

  /** Catches up with characters that were teleported or rewound since they moved, and forgets those that are gone. */
  followAll(): void {
    const { added, visitorList } = this;
    for (let i = 0; i < added.length; i++) added[i].follow(added[i].character as Character);
    let kept = 0;
    for (let i = 0; i < visitorList.length; i++) {
      const body = visitorList[i];
      const character = body.home && body.findCharacter();
      if (character) (visitorList[kept++] = body).follow(character);
      else body.unlink();
    }
    if (kept < visitorList.length) this.visitorList = visitorList.slice(0, kept);
  }

  private adopt(character: Character, body: CharacterBody): void {
    const old = capsules.get(character);
    if (old && !old.character) {
      old.unlink();
      old.home = undefined;
    }
    body.home = this.host;
    capsules.set(character, body);
  }

  private capsuleOf(character: Character): CharacterBody {
    const known = capsules.get(character);
    if (known?.home === this.host) return known;
    let body = this.find(character);
    if (!body) {
      if (this.visitorList.length >= this.visitorsBeforeTidying) {
        this.followAll();
        this.visitorsBeforeTidying = 2 * this.visitorList.length + 16;
      }
      body = new CharacterBody(-1, character, {});
      body.follow(character);
      body.link(this.visitors);
      this.visitorList.push(body);
    }
    this.adopt(character, body);
    return body;
  }

  move(character: Character, displacement: Vec3Like, self: LinkedBody | undefined): LinkedBody | undefined {
    const walker = walkers.take();
    try {
      walker.displacement.takePoint('displacement', displacement);
      const body = this.capsuleOf(character);
      body.follow(character);
      if (self && self !== body) self.character = character;
      const { crushedBy } = character;
      if (crushedBy.length > 0) {
        reviewCrush(this.separator, this.host.space, this.host.bodies, body);
        character.crushedBy = body.crushedBy;
      }
      this.tryMove(walker, character, body);
      if (walker.bumped && this.shove(walker, character)) this.tryMove(walker, character, body);
      if (body.wasJustCrushed && crushedBy.length > 0) character.crushedBy = crushedBy;
      body.wasJustCrushed = false;
      return this.finish(walker, character, body, self);
    } finally {
      walkers.release();
    }
  }

  private tryMove(walker: Walker, character: Character, body: CharacterBody): void {
    const { scope } = walker;
    scope.enterSpace(this.host.space);
    scope.passed = body.caughtIn;
    walker.load(character, body.cache);
    if (body.character) walker.near.ownLeaf = body.leaf;
    // While a door presses on it, it does not grow.
    if (character.crushedBy.length > 0) {
      const radius = Math.min(character.radius, character.fittedRadius);
      walker.resize(radius, Math.max(2 * radius, Math.min(character.height, character.fittedHeight)));
    }
    walker.isCaught = body.caughtIn.length > 0;
    walker.ride.clear();
    if (body.ground?.home) ride(walker, body, body.ground);
    const { ground } = scope;
    if (ground) liftOntoGround(walker, ground);
    walker.rest.copy(walker.displacement);
    move(walker, character);
  }

  /** Pushes a light body by as much as it held the character back, and returns whether the move should be made again. */
  private shove({ bumped, bumpNormal, displacement, centre, spare: into }: Walker, character: Character): boolean {
    const body = bumped as LinkedBody;
    into.copy(bumpNormal).negate().y = 0;
    if (body.character || body.mass > character.pushMass || !into.normalize()) return false;
    const { position } = character;
    const lost = (displacement.x - centre.x + position.x) * into.x + (displacement.z - centre.z + position.z) * into.z;
    into.x *= lost;
    into.z *= lost;
    return lost > 0 && this.host.shove(body, into);
  }

  private finish(walker: Walker, character: Character, body: CharacterBody, self?: LinkedBody): LinkedBody | undefined {
    const { host, spare } = this;
    const crusher = walker.crusher as LinkedBody | undefined;
    if (crusher?.firmness === DRIVEN && !character.crushedBy.includes(crusher.id)) {
      character.crushedBy = [...character.crushedBy, crusher.id];
    }
    walker.crushed ||= character.crushedBy.length > 0;
    walker.store(character);
    body.carried.add(walker.ride).give(character.carried);
    body.carried.clear();
    body.follow(character);
    const owner = walker.grounded ? (walker.groundOwner as LinkedBody | undefined) : undefined;
    const ground = owner?.firmness === FIXED ? undefined : owner;
    // Two that hold each other up from the side must not also carry each other.
    const isRiding = ground?.firmness === LOOSE && ground.position.y < walker.centre.y - walker.radius / 2;
    body.ground = isRiding ? ground : undefined;
    if (isRiding) body.groundPosition.copy(ground.position).subtract(ground.ridden);
    measureVelocity(ground, body.feet, spare).give(character.groundVelocity);
    if (self && self !== body) {
      self.position.copy(walker.centre);
      self.velocity.clear();
      self.relink();
    }
    if (character.crushed) {
      const by = crusher ?? findById(host.bodies, character.crushedBy[0]);
      host.tellCrush(character, body.character && body, by?.firmness === FIXED ? undefined : by);
    }
    return ground;
  }
}

/** Takes a character as far as the body or character under it has moved. Doors carry their riders as they move. */
function ride(walker: Walker, body: CharacterBody, ground: LinkedBody): void {
  const { ride: motion, centre, separator, scope, spare } = walker;
  motion.copy(ground.position).subtract(ground.ridden).subtract(body.groundPosition);
  const squared = dot(motion, motion).value;
  const longest = LONGEST_RIDE * 2 * walker.halfHeight;
  spare.copy(centre).add(motion);
  motion.copy(centre);
  if (squared > 1e-18 && squared <= longest * longest) {
    scope.ignored = ground;
    separator.slideTo(spare);
    scope.ignored = undefined;
  }
  motion.subtract(centre).negate();
}

/** Ground that has risen round a character's feet lifts it, unless the level lies between them, as over a cellar. */
function liftOntoGround(walker: Walker, ground: HeightGround): void {
  const { centre, separator, scope, spare, radius } = walker;
  const { patch } = separator;
  const height = 2 * walker.halfHeight;
  patch.measureAt(ground, centre);
  const depth = patch.height + walker.skin - (centre.y - walker.halfHeight);
  if (!(depth > walker.skin)) return;
  const { y } = centre;
  walker.resize(radius, 2 * radius);
  scope.meetsGround = false;
  scope.softest = DRIVEN;
  spare.clear().y = depth;
  const isBlocked = separator.isBlocked(spare);
  scope.meetsGround = true;
  scope.softest = LOOSE;
  walker.resize(radius, height);
  centre.y = isBlocked ? y : y + depth;
  // The ball at its feet has room there, and its head may not.
  walker.wasLifted = !isBlocked;
}

/** The velocity of a door's point that is at `point` now. */
function measureVelocity(door: LinkedBody | undefined, point: Vector, out: Vector): Vector {
  if (!door?.transform || door.lastSeconds === 0) return out.clear();
  const previous = door.previous as Transform;
  previous.toWorld(door.transform.toLocal(out.copy(point).subtract(door.position)));
  out.add(previous.position).subtract(point);
  out.x /= -door.lastSeconds;
  out.y /= -door.lastSeconds;
  out.z /= -door.lastSeconds;
  return out;
}
