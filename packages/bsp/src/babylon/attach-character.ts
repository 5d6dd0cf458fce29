import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { AttachedMover, type AttachOptions, type NodeMover } from '../glue/node-mover';
import type { Level } from '../world/world';
import { toMovableNode } from './movable-node';

/**
 * Gives a mesh, or any node, the moves of a character in a level or a world. Characters that are attached to the same
 * one block each other, for as long as their nodes are enabled.
 * @example
 * const mover = attachCharacter(hero, bsp, { radius: 0.3, height: 1.8 });
 * mover.walk(velocity, dt, wantsToJump);
 */
export function attachCharacter(node: TransformNode | Camera, level: Level, options: AttachOptions = {}): NodeMover {
  return new AttachedMover(toMovableNode(node), level, options);
}
