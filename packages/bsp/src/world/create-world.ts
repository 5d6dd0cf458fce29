import { EngineError, type QuatLike, type Vec3Like } from '@engine/math';
import { checkPoint, invalidArgument } from '../arguments';
import type { Bsp } from '../bsp';
import { buildBsp } from '../build/build-bsp';
import type { Character } from '../character/character';
import type { Shape } from '../shape/shape';
import { Vector } from '../vector';
import { LinkedBody, type Body, type BodyOptions } from './body';
import { Mover } from './motion';
import { overlapScene, raycastScene, sweepScene } from './queries';
import { Riders } from './riders';
import { Scene } from './scene';
import type { Collision, QueryFilter, SaveWorldOptions, World, WorldHit, WorldOptions } from './world';
import { readWorld, writeWorld, type LoadWorldOptions } from './world-file';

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
  return new LiveWorld(level, options) as World<Data>;
}

/** Reads what a world's `save` wrote. Listeners are not saved. It throws the same errors as {@link loadBsp}. */
export function loadWorld<Data = unknown>(
  bytes: Uint8Array | ArrayBuffer,
  options: LoadWorldOptions<Data> = {},
): World<Data> {
  const { level, gravity, bodies, nextId } = readWorld(bytes, options);
  const world = new LiveWorld(level, { gravity });
  for (const body of bodies) world.adopt(body);
  world.nextId = nextId;
  return world as World as World<Data>;
}

class LiveWorld implements World {
  readonly bodies: LinkedBody[] = [];
  readonly gravity = new Vector();
  nextId = 0;
  private readonly scene: Scene;
  private readonly mover: Mover;
  private readonly riders: Riders;
  /** Whether a `move` or `step` is under way. */
  private isMoving = false;
  private seconds = 0.5;
  /** The index of the next body to step, and of the one after the last. Removing a body keeps them right. */
  private turn = 0;
  private turns = 0;

  constructor(
    readonly level: Bsp,
    { gravity = new Vector() }: WorldOptions,
  ) {
    checkPoint('gravity', gravity);
    this.gravity.take(gravity);
    this.scene = new Scene(level);
    this.mover = new Mover(this.scene);
    this.riders = new Riders(this.scene);
  }

  add(options: BodyOptions): Body {
    const body = new LinkedBody(this.nextId, options);
    this.nextId++;
    this.adopt(body);
    return body;
  }

  adopt(body: LinkedBody): void {
    body.home = this;
    this.bodies.push(body);
    this.scene.leaves.link(body);
    this.tidy();
  }

  remove(body: Body): boolean {
    const index = this.bodies.indexOf(body as LinkedBody);
    if (index < 0) return false;
    const [linked] = this.bodies.splice(index, 1);
    if (index < this.turn) this.turn--;
    if (index < this.turns) this.turns--;
    linked.home = undefined;
    this.scene.leaves.unlink(linked);
    return true;
  }

  place(body: Body, position: Vec3Like, rotation?: QuatLike): void {
    const linked = this.own(body);
    checkPoint('position', position);
    if (rotation) linked.turn(rotation);
    linked.position.take(position);
    this.mover.arrive(linked);
    this.tidy();
  }

  move(body: Body, displacement: Vec3Like): boolean {
    const linked = this.own(body);
    checkPoint('displacement', displacement);
    linked.checkSettings();
    this.startMoving();
    try {
      this.mover.rest.take(displacement);
      return this.mover.move(linked, false);
    } finally {
      this.isMoving = false;
      this.tidy();
    }
  }

  step(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity))
      throw invalidArgument('seconds', seconds, 'a finite number, zero or more');
    checkPoint('gravity', this.gravity);
    this.startMoving();
    this.seconds = seconds;
    try {
      // All first, so that one bad velocity does not leave the world half stepped.
      for (let i = 0; i < this.bodies.length; i++) this.bodies[i].checkSettings();
      for (this.turn = 0, this.turns = this.bodies.length; this.turn < this.turns;)
        this.stepBody(this.bodies[this.turn++]);
    } finally {
      this.isMoving = false;
      this.tidy();
    }
  }

  private stepBody(body: LinkedBody): void {
    const { gravity, mover, seconds } = this;
    const { velocity } = body;
    const pull = body.bsp ? 0 : body.gravityScale * seconds;
    mover.rest.x = (velocity.x += gravity.x * pull) * seconds;
    mover.rest.y = (velocity.y += gravity.y * pull) * seconds;
    mover.rest.z = (velocity.z += gravity.z * pull) * seconds;
    checkPoint('velocity', velocity);
    if (velocity.x !== 0 || velocity.y !== 0 || velocity.z !== 0) mover.move(body, true);
  }

  onCollision(listener: (collision: Collision) => void): () => void {
    const { mover } = this;
    mover.listeners = [...mover.listeners, listener];
    return () => {
      mover.listeners = mover.listeners.filter((other) => other !== listener);
    };
  }

  raycast(origin: Vec3Like, direction: Vec3Like, maxDistance: number, hit: WorldHit, filter?: QueryFilter): boolean {
    return raycastScene(this.scene, origin, direction, maxDistance, hit, filter);
  }

  sweep(from: Vec3Like, to: Vec3Like, shape: Shape, hit: WorldHit, filter?: QueryFilter): boolean {
    return sweepScene(this.scene, from, to, shape, hit, filter);
  }

  overlap(centre: Vec3Like, shape: Shape, out: Body[], filter?: QueryFilter): number {
    return overlapScene(this.scene, centre, shape, out, filter);
  }

  moveCharacter(character: Character, displacement: Vec3Like, self?: Body): Body | undefined {
    return this.riders.move(character, displacement, self && this.own(self));
  }

  save(options: SaveWorldOptions = {}): Uint8Array<ArrayBuffer> {
    return writeWorld(this, options);
  }

  private own(body: Body): LinkedBody {
    if ((body as LinkedBody | undefined)?.home === this) return body as LinkedBody;
    throw new EngineError(
      'BODY_NOT_IN_WORLD',
      "This body was removed, or is another world's. Pass one that this world's add gave.",
    );
  }

  private startMoving(): void {
    if (this.isMoving) {
      throw new EngineError(
        'WORLD_BUSY',
        'A collision listener called move or step in the middle of another. Use place, set a velocity, or wait until it ends.',
      );
    }
    this.isMoving = true;
  }

  private tidy(): void {
    const { leaves } = this.scene;
    if (leaves.nodeCount > 8 * this.bodies.length + 256) leaves.reset(this.bodies);
  }
}
