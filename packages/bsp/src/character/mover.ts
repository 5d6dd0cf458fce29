import { copyVec3, createVec3, type Vec3Like } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { spaceOf } from '../space/space';
import { dot, Vector } from '../vector';
import type { Body, CharacterBodyOptions } from '../world/body';
import type { Level, World } from '../world/world';
import { copyCharacter, createCharacter, type Character, type CharacterOptions } from './character';
import { hasRoomToStand } from './has-room';
import { moveCharacter } from './move-character';

/** Options of {@link createMover}. `layer` and `data` are for its body in a world. */
export interface MoverOptions extends CharacterOptions, CharacterBodyOptions {
  /** How fast `walk` gains speed as it falls. @defaultValue 9.8 */
  gravity?: number;
  /** How high a jump of `walk` lifts the feet. @defaultValue 1 */
  jumpHeight?: number;
  /** Its height while it crouches. @defaultValue 0.6 of its height, and at least twice its radius */
  crouchHeight?: number;
  /** About how many seconds `eyeHeight` and `stepOffset` take to catch up. @defaultValue 0.08 */
  smoothing?: number;
  /** Whether other characters and bodies run into it, in a world. @defaultValue true */
  blocks?: boolean;
}

/** All that a {@link Mover} remembers between moves, as plain data. */
export interface MoverState {
  /** Tells what the last move met, and holds the position and the settings. */
  readonly character: Character;
  /** How fast `walk` is lifting it: below 0 in a fall. Set it to launch the character, or to 0 after a teleport. */
  verticalSpeed: number;
  /** The level velocity that it keeps in the air from the platform that it left. Write to it for a knock-back. */
  readonly momentum: Vec3Like;
  /** Whether it wants to crouch. When this is cleared, it stands up as soon as there is room. */
  crouch: boolean;
  /** The height that it goes back to while it is crouched, and otherwise 0. */
  standingHeight: number;
  /** Add this to the height of a mesh or a camera, and it glides over steps where the feet jump. `walk` keeps it. */
  stepOffset: number;
  /** How far its eyes are above its feet, smoothed over steps and crouches. `walk` keeps it. */
  eyeHeight: number;
}

/** A character with gravity, jumps, crouching and momentum. */
export interface Mover extends MoverState {
  /** Whether it is crouched now, by choice or for want of room. */
  readonly isCrouched: boolean;
  /** The platform, body or character that it stands on, if any. */
  readonly ground: Body | undefined;
  /** Its capsule, where it is in a world and blocks others. */
  readonly body: Body | undefined;
  /** Moves it by a displacement, with no gravity. */
  move(displacement: Vec3Like): void;
  /**
   * Moves it for a time, under gravity. Call it at every update, also while it stands still.
   * @param velocity - In the world's space. Its `y` is ignored.
   * @param jump - Whether to jump, if it is on the ground.
   */
  walk(velocity: Vec3Like, seconds: number, jump?: boolean): void;
  /** Puts its feet somewhere, at rest. */
  teleport(position: Vec3Like): void;
  /** Copies its state, into an earlier copy if one is given. */
  saveState(into?: MoverState): MoverState;
  /** Rewinds it to a saved state, as network prediction does. */
  restoreState(state: MoverState): void;
  /** Takes its capsule out of the world. */
  dispose(): void;
}

/**
 * Makes a character that walks, falls, jumps and crouches. In a world it also blocks other characters, and keeps the
 * speed of a platform that it jumps from.
 * @example
 * const player = createMover(world, { position: spawn });
 * player.crouch = isCrouchHeld;
 * player.walk(velocity, dt, wantsToJump);
 */
export function createMover(level: Level, options: MoverOptions = {}): Mover {
  return new CharacterMover(level, options);
}

/** The eyes are this share of the radius below the top of the head. */
const EYE_DEPTH = 0.5;

export class CharacterMover implements Mover {
  readonly character: Character;
  verticalSpeed = 0.5;
  readonly momentum = new Vector();
  crouch = false;
  standingHeight = 0.5;
  stepOffset = 0.5;
  eyeHeight = 0.5;
  ground: Body | undefined = undefined;
  body: Body | undefined = undefined;
  protected readonly world: World | undefined;
  private readonly gravity: number;
  private readonly jumpSpeed: number;
  private readonly crouchHeight: number | undefined;
  private readonly smoothing: number;
  private readonly step = new Vector();
  private readonly platformVelocity = new Vector();
  private seconds = 0.5;

  constructor(
    private readonly level: Level,
    options: MoverOptions,
  ) {
    const { gravity = 9.8, jumpHeight = 1, crouchHeight, smoothing = 0.08, blocks = true } = options;
    const character = (this.character = createCharacter(options));
    this.gravity = checkRange('gravity', gravity, 0);
    this.jumpSpeed = Math.sqrt(2 * gravity * checkRange('jumpHeight', jumpHeight, 0));
    if (crouchHeight !== undefined) checkRange('crouchHeight', crouchHeight, 2 * character.radius, character.height);
    this.crouchHeight = crouchHeight;
    this.smoothing = checkRange('smoothing', smoothing, 0);
    this.verticalSpeed = this.standingHeight = this.stepOffset = 0;
    this.eyeHeight = character.height - EYE_DEPTH * character.radius;
    this.world = spaceOf(level) && (level as World);
    if (blocks) this.body = this.world?.addCharacter(character, options);
  }

  get isCrouched(): boolean {
    return this.standingHeight > 0;
  }

  move(displacement: Vec3Like): void {
    this.beforeMove();
    this.moveCharacter(displacement);
    this.afterMove();
  }

  /** For an adapter to read and write its node. */
  protected beforeMove(): void {}
  protected afterMove(): void {}

  private moveCharacter(displacement: Vec3Like): void {
    const { character, world } = this;
    if (this.crouch && !this.isCrouched) {
      this.standingHeight = character.height;
      character.height = Math.max(2 * character.radius, this.crouchHeight ?? 0.6 * character.height);
    } else if (!this.crouch && this.isCrouched && hasRoomToStand(this.level, character, this.standingHeight)) {
      character.height = this.standingHeight;
      this.standingHeight = 0;
    }
    if (world) this.ground = world.moveCharacter(character, displacement);
    else moveCharacter(this.level, character, displacement);
  }

  walk(velocity: Vec3Like, seconds: number, jump = false): void {
    if (!(seconds >= 0 && seconds < Infinity)) checkRange('seconds', seconds, 0);
    this.seconds = seconds;
    this.walkFor(velocity, jump);
  }

  private walkFor(velocity: Vec3Like, jump: boolean): void {
    this.beforeMove();
    const { character, momentum, step, platformVelocity, seconds } = this;
    const { position, carried } = character;
    const wasGrounded = character.grounded;
    const before = jump && wasGrounded ? this.jumpSpeed : this.verticalSpeed;
    let after = before - this.gravity * seconds;
    step.x = (velocity.x + momentum.x) * seconds;
    // The mean speed makes a jump the same at any frame rate.
    step.y = ((before + after) / 2) * seconds;
    step.z = (velocity.z + momentum.z) * seconds;
    platformVelocity.take(character.groundVelocity);
    const startHeight = position.y;
    this.moveCharacter(step);

    if (wasGrounded && !character.grounded) {
      // The platform has already carried it for this update, so its speed counts from the next.
      if (dot(platformVelocity, platformVelocity).value === 0 && seconds > 0) {
        platformVelocity.x = carried.x / seconds;
        platformVelocity.y = carried.y / seconds;
        platformVelocity.z = carried.z / seconds;
      }
      momentum.x += platformVelocity.x;
      momentum.z += platformVelocity.z;
      after += platformVelocity.y;
    } else if (carried.y > 0 && after * seconds <= carried.y) after = Math.min(after, 0); // A lift has caught it up.
    if (character.grounded) momentum.clear();
    else if (character.hitWall) {
      step.take(character.wallNormal).y = 0;
      const into = step.normalize() ? Math.min(0, dot(momentum, step).value) : 0;
      momentum.x -= step.x * into;
      momentum.z -= step.z * into;
    }
    const isStopped = character.grounded || (after > 0 && character.hitCeiling);
    this.verticalSpeed = isStopped ? 0 : after;

    const kept = this.smoothing > 0 ? this.smoothing / (this.smoothing + seconds) : 0;
    const restingEyes = character.fittedHeight - EYE_DEPTH * character.fittedRadius;
    const crouchLag = this.eyeHeight - this.stepOffset - restingEyes;
    const rideHeight = this.ground && !this.ground.bsp ? carried.y : 0;
    const climbed = wasGrounded && character.grounded ? position.y - startHeight - rideHeight : 0;
    const most = Math.max(character.stepHeight, character.snapDistance);
    this.stepOffset = Math.max(-most, Math.min(most, (this.stepOffset - climbed) * kept));
    this.eyeHeight = restingEyes + crouchLag * kept + this.stepOffset;
    this.afterMove();
  }

  teleport(position: Vec3Like): void {
    this.step.takePoint('position', position).give(this.character.position);
    this.verticalSpeed = 0;
    this.forgetMotion();
    this.afterMove();
  }

  protected forgetMotion(): void {
    this.momentum.clear().give(this.character.groundVelocity);
    this.eyeHeight -= this.stepOffset;
    this.stepOffset = 0;
  }

  saveState(into?: MoverState): MoverState {
    const blank = (): MoverState => ({
      character: createCharacter(),
      verticalSpeed: 0,
      momentum: createVec3(),
      crouch: false,
      standingHeight: 0,
      stepOffset: 0,
      eyeHeight: 0,
    });
    return copyState(this, into ?? blank());
  }

  restoreState(state: MoverState): void {
    copyState(state, this);
    this.afterMove();
  }

  dispose(): void {
    if (this.body) this.world?.remove(this.body);
    this.body = undefined;
  }
}

function copyState(from: MoverState, to: MoverState): MoverState {
  copyCharacter(from.character, to.character);
  copyVec3(from.momentum, to.momentum);
  to.verticalSpeed = from.verticalSpeed;
  to.crouch = from.crouch;
  to.standingHeight = from.standingHeight;
  to.stepOffset = from.stepOffset;
  to.eyeHeight = from.eyeHeight;
  return to;
}
