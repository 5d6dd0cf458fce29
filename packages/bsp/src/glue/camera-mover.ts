import type { Vec3Like } from '@engine/math';
import { invalidArgument } from '../arguments';
import type { Character } from '../character/character';
import type { Mover } from '../character/mover';
import { Vector } from '../vector';
import type { Level } from '../world/world';
import { AttachedMover, type MovableNode } from './node-mover';

/** Options of `collideCamera`. */
export interface CameraOptions {
  /** How near it comes to a wall. Keep the camera's near plane under half of this. @defaultValue 0.3 */
  radius?: number;
  /** Makes it walk, under gravity, with its eye this far above the ground. @defaultValue it flies */
  eyeHeight?: number;
  /** How fast a walking camera gains speed as it falls. @defaultValue 9.8 */
  gravity?: number;
  /** The highest step that a walking camera climbs. @defaultValue a fifth of its height */
  stepHeight?: number;
  /** The layers that it collides with, one bit each. @defaultValue all */
  mask?: number;
}

/** A camera that cannot pass through walls. */
export interface CameraCollision {
  /** Tells what its last move met, and holds the settings. */
  readonly character: Character;
  /** For a walking camera: set its `crouch` to crouch, or its `verticalSpeed` to jump. */
  readonly mover: Mover;
  /** Puts the camera somewhere, through anything in between. Merely setting its position counts as a move. */
  teleport(position: Vec3Like): void;
  /** Frees the camera again. */
  dispose(): void;
}

/** After a pause, such as a hidden tab, no more than this much of a fall is made up. */
const LONGEST_FRAME = 0.1;

/** `update` takes back what has moved the camera since the last call, and makes that move again with collision. */
export function createCameraMover(
  host: MovableNode,
  level: Level,
  options: CameraOptions,
): CameraCollision & { update(seconds: number): void } {
  const { radius = 0.3, eyeHeight, gravity, stepHeight, mask } = options;
  const walks = eyeHeight !== undefined;
  if (walks && !(eyeHeight >= radius)) throw invalidArgument('eyeHeight', eyeHeight, `at least the radius, ${radius}`);
  // A flying camera is no one's body, and often follows a character closely.
  const build = walks
    ? { height: eyeHeight + radius, anchorHeight: eyeHeight, stepHeight }
    : {
        height: 2 * radius,
        anchorHeight: radius,
        stepHeight: 0,
        snapDistance: 0,
        blocks: false,
        meetsCharacters: false,
        pushMass: 0,
      };
  const mover = new AttachedMover(host, level, { radius, mask, gravity, ...build });
  mover.isEyes = walks;
  mover.followsNode = false;
  const wish = new Vector();
  return {
    character: mover.character,
    mover,
    update(seconds) {
      host.read(wish);
      wish.subtract(mover.left);
      if (walks) wish.y = 0;
      if (walks && seconds > 0) {
        const time = Math.min(seconds, LONGEST_FRAME);
        wish.x /= time;
        wish.z /= time;
        mover.walk(wish, time);
      } else mover.move(wish);
    },
    teleport(position) {
      host.write(wish.takePoint('position', position));
      mover.takeUpNode();
      mover.verticalSpeed = 0;
    },
    dispose: () => mover.dispose(),
  };
}
