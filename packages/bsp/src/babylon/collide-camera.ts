import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { EngineError, type Vec3Like } from '@engine/math';
import { invalidArgument } from '../arguments';
import type { Bsp } from '../bsp';
import type { Character } from '../character/character';
import type { World } from '../world/world';
import { attachCharacter } from './attach-character';
import { readWorldPosition, writeWorldPosition } from './world-position';

/** Options of {@link collideCamera}. */
export interface CameraOptions {
  /** How near it comes to a wall. Keep the camera's `minZ` under half of this. @defaultValue 0.3 */
  radius?: number;
  /** Makes it walk, under gravity, with its eye this far above the ground. @defaultValue it flies */
  eyeHeight?: number;
  /** How fast a walking camera gains speed as it falls. @defaultValue 9.8 */
  gravity?: number;
  /** The layers that it collides with, one bit each. @defaultValue all */
  mask?: number;
}

/** A camera that cannot pass through walls. */
export interface CameraCollision {
  /** Tells what its last move met, and holds the settings. */
  readonly character: Character;
  /** Puts the camera somewhere, through anything in between. Merely setting its position counts as a move. */
  teleport(position: Vec3Like): void;
  /** Frees the camera again. Disposing of the camera does this too. */
  dispose(): void;
}

/** After a pause, such as a hidden tab, no more than this much of a fall is made up. */
const LONGEST_FRAME = 0.1;

/**
 * Keeps a free or universal camera out of the walls, whatever moves it.
 * @example collideCamera(camera, bsp, { eyeHeight: 1.65 });
 */
export function collideCamera<Data>(
  camera: TargetCamera,
  level: Bsp | World<Data>,
  { radius = 0.3, eyeHeight, gravity = 9.8, mask }: CameraOptions = {},
): CameraCollision {
  if ('alpha' in camera) {
    throw new EngineError(
      'BAD_OPTION',
      'An orbiting camera works out its own position at every frame. Shorten its radius with sweepSphere instead.',
    );
  }
  const walks = eyeHeight !== undefined;
  if (walks && !(eyeHeight >= radius)) throw invalidArgument('eyeHeight', eyeHeight, `at least the radius, ${radius}`);
  const build = walks
    ? { height: eyeHeight + radius, anchorHeight: eyeHeight }
    : { height: 2 * radius, anchorHeight: radius, stepHeight: 0, snapDistance: 0 };
  const { character, move } = attachCharacter(camera, level, { radius, mask, gravity, ...build });
  const last = readWorldPosition(camera, new Vector3());
  const wish = new Vector3();
  let fallSpeed = 0;
  const observer = camera.onAfterCheckInputsObservable.add(() => {
    readWorldPosition(camera, wish).subtractInPlace(last);
    writeWorldPosition(camera, last);
    if (walks) {
      const seconds = Math.min(camera.getEngine().getDeltaTime() / 1000, LONGEST_FRAME);
      fallSpeed = (character.grounded ? 0 : fallSpeed) + gravity * seconds;
      wish.y = -fallSpeed * seconds;
    }
    move(wish);
    readWorldPosition(camera, last);
  });
  return {
    character,
    teleport({ x, y, z }) {
      writeWorldPosition(camera, last.set(x, y, z));
      fallSpeed = 0;
    },
    dispose: () => void camera.onAfterCheckInputsObservable.remove(observer),
  };
}
