import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import { createCharacter, type Character, type CharacterSettings } from '../character/character';
import { moveCharacter } from '../character/move-character';
import type { World } from '../world/world';

/** Options of {@link attachCharacter}. */
export interface AttachOptions extends Partial<CharacterSettings> {
  /** How far the node's position is above the feet: half the height for Babylon's own capsule. @defaultValue 0 */
  anchorHeight?: number;
}

/** A node that moves with collision. */
export interface NodeMover {
  /** Tells what the last move met, and holds the settings. */
  readonly character: Character;
  /** Moves the node, in the world's space, from wherever it is now. To teleport it, set its position. */
  move(displacement: Vec3Like): void;
}

const point = new Vector3();
const inverse = new Matrix();

export function readWorldPosition(node: TransformNode | Camera, out: Vector3): Vector3 {
  if (!node.parent) return out.copyFrom(node.position);
  return Vector3.TransformCoordinatesToRef(node.position, node.parent.computeWorldMatrix(true), out);
}

export function writeWorldPosition(node: TransformNode | Camera, position: Vector3): void {
  if (!node.parent) node.position.copyFrom(position);
  else Vector3.TransformCoordinatesToRef(position, node.parent.getWorldMatrix().invertToRef(inverse), node.position);
}

/**
 * Gives a mesh, or any node, the moves of a character in a level or a world.
 * @example
 * const mover = attachCharacter(hero, bsp, { radius: 0.3, height: 1.8 });
 * mover.move(velocity.scale(dt));
 */
export function attachCharacter<Data>(
  node: TransformNode | Camera,
  level: Bsp | World<Data>,
  { anchorHeight = 0, ...settings }: AttachOptions = {},
): NodeMover {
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
  return {
    character,
    move(displacement) {
      follow();
      if ('moveCharacter' in level) level.moveCharacter(character, displacement);
      else moveCharacter(level, character, displacement);
      writeWorldPosition(node, point.set(position.x, position.y + anchorHeight, position.z));
      readWorldPosition(node, left);
    },
  };
}
