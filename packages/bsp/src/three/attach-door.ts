import type { Object3D } from 'three';
import { followNode, type Door, type DoorBodyOptions } from '../glue/door';
import type { World } from '../world/world';
import { buildBspFromMeshes, createPoseReader, type MeshesOptions } from './from-meshes';

/** Options of {@link attachDoor}. */
export interface DoorOptions<Data = unknown> extends DoorBodyOptions<Data>, Pick<MeshesOptions, 'include'> {}

/**
 * Makes an object, with the meshes under it, a door, lift or platform of a world. At each `world.step` it follows the
 * object's position and rotation, however they were changed, until it is disposed of.
 * @example attachDoor(gate, world);
 */
export function attachDoor<Data>(object: Object3D, world: World<Data>, options: DoorOptions<Data> = {}): Door<Data> {
  const bsp = buildBspFromMeshes(object, { relativeTo: object, include: options.include });
  return followNode(world, bsp, options, createPoseReader(object), (listener) => world.onStep(listener));
}
