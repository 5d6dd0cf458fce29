import { Vector3, type Object3D } from 'three';
import { createCameraMover, type CameraCollision, type CameraOptions } from '../glue/camera-mover';
import { AttachedMover, type AttachOptions, type MovableNode, type NodeMover } from '../glue/node-mover';
import type { Level } from '../world/world';

/** A camera that cannot pass through walls. */
export interface CameraController extends CameraCollision {
  /** Call it at every frame, after your controls have moved the camera and before you render. */
  update(seconds: number): void;
}

/**
 * Gives a mesh, or any object, the moves of a character in a level or a world. Characters that are attached to the same
 * one block each other, until their objects are removed from their parents or their movers are disposed of.
 * @example
 * const mover = attachCharacter(hero, bsp, { radius: 0.3, height: 1.8 });
 * mover.walk(velocity, dt, wantsToJump);
 */
export function attachCharacter(object: Object3D, level: Level, options: AttachOptions = {}): NodeMover {
  return new AttachedMover(toMovableNode(object, level), level, options);
}

/**
 * Keeps a camera out of the walls, whatever moves it. three.js has no hook for each frame, so call `update` yourself.
 * @example
 * const collision = collideCamera(camera, bsp, { eyeHeight: 1.65 });
 * collision.update(dt);
 */
export function collideCamera(camera: Object3D, level: Level, options: CameraOptions = {}): CameraController {
  return createCameraMover(toMovableNode(camera, level), level, options);
}

/** An object need not be in a scene yet, so all that share a level meet. */
function toMovableNode(object: Object3D, level: Level): MovableNode {
  const point = new Vector3();
  return {
    node: object,
    scene: level,
    read(out) {
      point.copy(object.position);
      object.parent?.localToWorld(point);
      out.x = point.x;
      out.y = point.y;
      out.z = point.z;
    },
    write({ x, y, z }) {
      object.position.set(x, y, z);
      object.parent?.worldToLocal(object.position);
    },
    watch(listener) {
      const [onAdded, onRemoved] = [() => listener(true), () => listener(false)];
      object.addEventListener('added', onAdded);
      object.addEventListener('removed', onRemoved);
      listener(true);
      return () => {
        object.removeEventListener('added', onAdded);
        object.removeEventListener('removed', onRemoved);
      };
    },
  };
}
