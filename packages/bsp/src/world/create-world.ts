import { EngineError, type QuatLike, type Vec3Like } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { invalidArgument } from '../arguments';
import type { Bsp, Tree } from '../bsp';
import { buildBsp } from '../build/build-bsp';
import type { Character } from '../character/character';
import { Separator } from '../query/separator';
import { sweepShape } from '../query/sweep';
import { raycast } from '../ray/raycast';
import { checkRotation } from '../shape/frame';
import type { Shape } from '../shape/shape';
import { FIXED } from '../space/obstacle';
import { Space } from '../space/space';
import { Vector } from '../vector';
import type { Body, BodyOptions, CharacterBodyOptions, Part, PartOptions } from './body';
import { BodyMover } from './body-mover';
import { Characters, type CharacterHost } from './characters';
import { reviewCrush } from './crush';
import { DoorMover } from './door-mover';
import { checkGround, type HeightGround } from './height-ground';
import { findById, LinkedBody } from './linked-body';
import { Listeners } from './listeners';
import { overlapBodies } from './overlap-bodies';
import { createPart } from './part';
import type {
  Collision,
  Crush,
  PlaceOptions,
  QueryFilter,
  SaveWorldOptions,
  World,
  WorldHit,
  WorldOptions,
} from './world';
import { readWorld, writeWorld, type LoadWorldOptions } from './world-file';

/** A door that is placed farther off than this many of its diagonals is taken to have been teleported. */
const LONGEST_SWEEP = 4;
/** With more characters than this, `place` looks only at those near the door to see whether they were teleported. */
const FEW_CHARACTERS = 64;

/**
 * Makes a world round a level, or round nothing.
 * @example
 * const world = createWorld(bsp, { gravity: { x: 0, y: -9.8, z: 0 } });
 * const ball = world.add({ shape: { kind: 'sphere', radius: 0.2 }, position, velocity, bounce: 0.6 });
 * world.step(1 / 60);
 */
export function createWorld<Data = unknown>(
  level: Bsp = buildBsp({ positions: [] }),
  options: WorldOptions = {},
): World<Data> {
  if (!level?.data) throw invalidArgument('level', level, 'a BSP, or undefined for a world with no level');
  return new LiveWorld(level, options) as World as World<Data>;
}

/**
 * Reads what a world's `save` wrote. Listeners, characters and the ground are not saved. It throws the same errors as
 * {@link loadBsp}.
 */
export function loadWorld<Data = unknown>(
  bytes: Uint8Array | ArrayBuffer,
  options: LoadWorldOptions<Data> = {},
): World<Data> {
  const { level, gravity, bodies, parts, nextId } = readWorld(bytes, options);
  const world = new LiveWorld(level, { gravity, ground: options.ground });
  for (const body of [...parts, ...bodies]) world.adopt(body);
  world.nextId = nextId;
  return world as World as World<Data>;
}

class LiveWorld implements World, CharacterHost {
  readonly bodies: LinkedBody[] = [];
  readonly parts: (LinkedBody & Part)[] = [];
  readonly gravity = new Vector();
  readonly space: Space;
  nextId = 0;
  private readonly bodyMover: BodyMover;
  private readonly doorMover: DoorMover;
  private readonly characterMover = new Characters(this);
  private readonly separator = new Separator();
  private readonly crushListeners = new Listeners<Crush>();
  private readonly stepListeners = new Listeners<number>();
  private readonly crush: { -readonly [Key in keyof Crush]: Crush[Key] } = {
    character: undefined,
    body: undefined,
    by: undefined,
  };
  /** Whether a `move` or `step` is under way. */
  private isMoving = false;
  /** The index of the next body to step, and of the one after the last. Removing a body keeps them right. */
  private turn = 0;
  private turns = 0;

  constructor(
    readonly level: Bsp,
    { gravity = new Vector(), ground }: WorldOptions,
  ) {
    this.gravity.takePoint('gravity', gravity);
    this.space = new Space(level);
    this.ground = ground;
    this.bodyMover = new BodyMover(this.space, this.gravity);
    this.doorMover = new DoorMover(this.space, this.bodies, this.characterMover.visitors, this.gravity);
  }

  get characters(): readonly Body[] {
    return this.characterMover.added;
  }

  get ground(): HeightGround | undefined {
    return this.space.ground;
  }

  set ground(ground: HeightGround | undefined) {
    if (ground !== undefined) checkGround(ground);
    this.space.ground = ground;
  }

  add(options: BodyOptions): Body {
    return this.adopt(new LinkedBody(this.nextId, options));
  }

  addPart(options: PartOptions): Part {
    return this.adopt(createPart(this.nextId, options)) as Part;
  }

  adopt(body: LinkedBody): LinkedBody {
    this.nextId++;
    this.space.changes++;
    body.home = this;
    this.listOf(body).push(body);
    body.link(body.bsp ? this.space.meshes : this.space.shapes);
    return body;
  }

  addCharacter(character: Character, options: CharacterBodyOptions = {}): Body {
    const known = this.characterMover.find(character);
    if (known) return known;
    const body = this.characterMover.add(this.nextId, character, options);
    this.nextId++;
    this.space.changes++;
    return body;
  }

  private listOf(body: LinkedBody): LinkedBody[] {
    return body.isCharacter ? this.characterMover.added : body.firmness === FIXED ? this.parts : this.bodies;
  }

  remove(body: Body | Part): boolean {
    const linked = body as LinkedBody;
    if (linked?.home !== this) return false;
    const list = this.listOf(linked);
    const index = list.indexOf(linked);
    list.splice(index, 1);
    if (list === this.bodies && index < this.turn) this.turn--;
    if (list === this.bodies && index < this.turns) this.turns--;
    linked.home = undefined;
    linked.unlink();
    this.space.changes++;
    return true;
  }

  findBody(id: number): Body | undefined {
    return findById(this.bodies, id) ?? findById(this.characterMover.added, id);
  }

  place(body: Body, position: Vec3Like, rotation?: QuatLike, options?: PlaceOptions): void {
    const linked = this.own(body);
    const target = this.doorMover.target.takePoint('position', position);
    this.space.changes++;
    if (!linked.bsp) {
      if (rotation) linked.turn(rotation);
      linked.position.copy(target);
      linked.relink();
      return;
    }
    const seconds = options?.seconds === undefined ? 0 : checkRange('seconds', options.seconds, 0);
    if (rotation) checkRotation(rotation);
    const isTeleport = options?.teleport ?? isFarFrom(linked, target);
    linked.lastSeconds = isTeleport ? 0 : seconds;
    linked.lastStep = -1;
    const turn = rotation && !isSameRotation(rotation, linked.rotation) ? rotation : undefined;
    if (!turn && target.equals(linked.position)) {
      linked.lastSeconds = 0;
      return;
    }
    if (this.characterMover.count <= FEW_CHARACTERS) this.characterMover.followAll();
    this.moveDoor(linked, turn, isTeleport);
  }

  move(body: Body, displacement: Vec3Like): boolean {
    const linked = this.own(body);
    linked.checkSettings();
    this.startMoving();
    try {
      const rest = this.bodyMover.rest.takePoint('displacement', displacement);
      if (!linked.bsp) return this.moveBody(linked, false);
      this.doorMover.target.copy(linked.position).add(rest);
      linked.lastSeconds = 0;
      if (this.characterMover.count <= FEW_CHARACTERS) this.characterMover.followAll();
      this.moveDoor(linked, undefined, false);
      return false;
    } finally {
      this.isMoving = false;
    }
  }

  shove(body: LinkedBody, motion: Vector): boolean {
    if (this.isMoving) return false;
    this.move(body, motion);
    return true;
  }

  step(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity))
      throw invalidArgument('seconds', seconds, 'a finite number, zero or more');
    this.bodyMover.seconds = seconds;
    this.stepAll();
  }

  private stepAll(): void {
    const { bodies, bodyMover } = this;
    this.gravity.takePoint('gravity', this.gravity);
    this.startMoving();
    try {
      // All first, so that one bad velocity does not leave the world half stepped.
      for (let i = 0; i < bodies.length; i++) bodies[i].checkSettings();
      bodyMover.step++;
      if (this.stepListeners.list.length > 0) this.stepListeners.tell(bodyMover.seconds);
      this.characterMover.followAll();
      for (this.turn = 0, this.turns = bodies.length; this.turn < this.turns;) this.stepBody(bodies[this.turn++]);
    } finally {
      this.isMoving = false;
    }
  }

  private stepBody(body: LinkedBody): void {
    const { gravity, bodyMover } = this;
    const { rest, seconds } = bodyMover;
    const { velocity } = body;
    const pull = body.bsp ? 0 : body.gravityScale * seconds;
    rest.x = (velocity.x += gravity.x * pull) * seconds;
    rest.y = (velocity.y += gravity.y * pull) * seconds;
    rest.z = (velocity.z += gravity.z * pull) * seconds;
    body.checkVelocity();
    const isAtRest = rest.x === 0 && rest.y === 0 && rest.z === 0;
    if (!body.bsp) {
      if (!isAtRest) this.moveBody(body, true);
      return;
    }
    if (isAtRest) {
      // A door that is placed at each frame keeps the speed that it was given there.
      if (body.lastStep >= 0) body.lastSeconds = 0;
      return;
    }
    body.lastStep = bodyMover.step;
    body.lastSeconds = seconds;
    this.doorMover.target.copy(body.position).add(rest);
    this.moveDoor(body, undefined, false);
  }

  private moveBody(body: LinkedBody, isStep: boolean): boolean {
    if (body.crushedBy.length > 0) reviewCrush(this.separator, this.space, this.bodies, body);
    return this.bodyMover.move(body, isStep);
  }

  private moveDoor(door: LinkedBody, rotation: QuatLike | undefined, isTeleport: boolean): void {
    this.doorMover.move(door, rotation, isTeleport);
    if (this.doorMover.crushes.length === 0) return;
    for (const body of this.doorMover.crushes.splice(0)) this.tellCrush(undefined, body, door);
  }

  tellCrush(character: Character | undefined, body: LinkedBody | undefined, by: LinkedBody | undefined): void {
    const { crush } = this;
    crush.character = character;
    crush.body = body;
    crush.by = by;
    this.crushListeners.tell(crush);
  }

  onCollision(listener: (collision: Collision) => void): () => void {
    return this.bodyMover.listeners.add(listener);
  }

  onCrush(listener: (crush: Crush) => void): () => void {
    return this.crushListeners.add(listener);
  }

  onStep(listener: (seconds: number) => void): () => void {
    return this.stepListeners.add(listener);
  }

  raycast(origin: Vec3Like, direction: Vec3Like, maxDistance: number, hit: WorldHit, filter?: QueryFilter): boolean {
    return raycast(this, origin, direction, maxDistance, hit, filter);
  }

  sweep(from: Vec3Like, to: Vec3Like, shape: Shape, hit: WorldHit, filter?: QueryFilter): boolean {
    return sweepShape(this, from, to, shape, hit, filter);
  }

  overlap(centre: Vec3Like, shape: Shape, out: Body[], filter?: QueryFilter): number {
    return overlapBodies(this, centre, shape, out, filter);
  }

  moveCharacter(character: Character, displacement: Vec3Like, self?: Body): Body | undefined {
    return this.characterMover.move(
      character,
      displacement,
      self && (self.character === character ? (self as LinkedBody) : this.own(self)),
    );
  }

  save(options: SaveWorldOptions = {}): Uint8Array<ArrayBuffer> {
    return writeWorld(this, options);
  }

  private own(body: Body): LinkedBody {
    const linked = body as LinkedBody | undefined;
    if (linked?.home !== this) {
      throw new EngineError(
        'BODY_NOT_IN_WORLD',
        "This body was removed, or is another world's. Pass one that this world's add gave.",
      );
    }
    if (linked.firmness === FIXED) throw invalidArgument('body', body, 'no part, since parts never move: add a door');
    if (linked.isCharacter) throw invalidArgument('body', body, "no character's body: move the character itself");
    return linked;
  }

  private startMoving(): void {
    if (this.isMoving) {
      throw new EngineError(
        'WORLD_BUSY',
        'A listener called move or step in the middle of another. Use place, set a velocity, or wait until it ends.',
      );
    }
    this.isMoving = true;
  }
}

function isSameRotation(a: QuatLike, b: QuatLike): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
}

function isFarFrom({ tree, position }: LinkedBody, target: Vector): boolean {
  const { box } = tree as Tree;
  const width = box[3] - box[0],
    height = box[4] - box[1],
    depth = box[5] - box[2];
  const squaredDiagonal = width * width + height * height + depth * depth;
  const x = target.x - position.x,
    y = target.y - position.y,
    z = target.z - position.z;
  return x * x + y * y + z * z > LONGEST_SWEEP * LONGEST_SWEEP * squaredDiagonal;
}
