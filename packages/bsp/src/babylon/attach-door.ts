import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { followNode, type Door, type DoorBodyOptions } from '../glue/door';
import type { World } from '../world/world';
import { buildBspFromMeshes, createPoseReader, type MeshesOptions } from './from-meshes';

/** Options of {@link attachDoor}. */
export interface DoorOptions<Data = unknown> extends DoorBodyOptions<Data>, Pick<MeshesOptions, 'include'> {}

/**
 * Makes a node, with the meshes under it, a door, lift or platform of a world. Before each frame it follows the node's
 * position and rotation, however they were changed, until the node is disposed of.
 * @example attachDoor(gate, world);
 */
export function attachDoor<Data>(node: TransformNode, world: World<Data>, options: DoorOptions<Data> = {}): Door<Data> {
  const scene = node.getScene();
  const bsp = buildBspFromMeshes(node, { relativeTo: node, include: options.include });
  const door = followNode(world, bsp, options, createPoseReader(node), (listener) => {
    const observers = [
      scene.onBeforeRenderObservable.add(() => listener(scene.getEngine().getDeltaTime() / 1000)),
      node.onDisposeObservable.add(() => door.dispose()),
    ];
    return () => observers.forEach((observer) => observer.remove(true));
  });
  return door;
}
