import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Vec3Like } from '@engine/math';
import { invalidArgument } from '../arguments';
import type { Bsp } from '../bsp';
import { createCharacter, type Character, type CharacterSettings } from '../character/character';
import { moveCharacter } from '../character/move-character';
import type { World } from '../world/world';
import { readWorldPosition, writeWorldPosition } from './world-position';

/** Options of {@link attachCharacter}. */
export interface AttachOptions extends Partial<CharacterSettings> {
  /** How far the node's position is above the feet: half the height for Babylon's own capsule. @defaultValue 0 */
  anchorHeight?: number;
  /** How fast `walk` gains speed as it falls. @defaultValue 9.8 */
  gravity?: number;
  /** How high a jump of `walk` lifts the feet. @defaultValue 1 */
  jumpHeight?: number;
}

/** A node that moves with collision. */
export interface NodeMover {
  /** Tells what the last move met, and holds the settings. */
  readonly character: Character;
  /** Moves the node, in the world's space, from wherever it is now. To teleport it, set its position. */
  move(displacement: Vec3Like): void;
  /**
   * Moves the node for a time, under gravity. Call it at every update, also while it stands still.
   * @param velocity - In the world's space. Its `y` is ignored.
   * @param jump - Whether to jump, if it is on the ground.
   */
  walk(velocity: Vec3Like, seconds: number, jump?: boolean): void;
  /** How fast `walk` is lifting it: below 0 in a fall. Set it to launch the node, or to 0 after a teleport. */
  verticalSpeed: number;
}

const point = new Vector3();
const step = new Vector3();

/**
 * Gives a mesh, or any node, the moves of a character in a level or a world.
 * @example
 * const mover = attachCharacter(hero, bsp, { radius: 0.3, height: 1.8 });
 * mover.walk(velocity, dt, wantsToJump);
 */
export function attachCharacter<Data>(
  node: TransformNode | Camera,
  level: Bsp | World<Data>,
  { anchorHeight = 0, gravity = 9.8, jumpHeight = 1, ...settings }: AttachOptions = {},
): NodeMover {
  if (!Number.isFinite(anchorHeight)) throw invalidArgument('anchorHeight', anchorHeight, 'a finite number');
  checkAmount('gravity', gravity);
  checkAmount('jumpHeight', jumpHeight);
  const jumpSpeed = Math.sqrt(2 * gravity * jumpHeight);
  const character = createCharacter(settings);
  const { position } = character;
  const left = new Vector3(NaN, NaN, NaN);
  const follow = (): void => {
    // Read back only if someone else has moved it. A trip through its parent's matrix would round the position.
    if (readWorldPosition(node, point).equals(left)) return;
    position.x = point.x;
    position.y = point.y - anchorHeight;
    position.z = point.z;
  };
  follow();
  const mover: NodeMover = {
    character,
    verticalSpeed: 0,
    move(displacement) {
      follow();
      if ('moveCharacter' in level) level.moveCharacter(character, displacement);
      else moveCharacter(level, character, displacement);
      writeWorldPosition(node, point.set(position.x, position.y + anchorHeight, position.z));
      readWorldPosition(node, left);
    },
    walk(velocity, seconds, jump = false) {
      checkAmount('seconds', seconds);
      const before = jump && character.grounded ? jumpSpeed : mover.verticalSpeed;
      const after = before - gravity * seconds;
      // The mean speed makes a jump the same at any frame rate.
      mover.move(step.set(velocity.x * seconds, ((before + after) / 2) * seconds, velocity.z * seconds));
      const isStopped = after > 0 ? character.hitCeiling : character.grounded;
      mover.verticalSpeed = isStopped ? 0 : after;
    },
  };
  return mover;
}

function checkAmount(name: string, value: number): void {
  if (!(value >= 0 && value < Infinity)) throw invalidArgument(name, value, 'a finite number, zero or more');
}
