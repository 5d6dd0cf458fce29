import type { Material, Mesh, Object3D } from 'three';
import type { Acoustics } from '../acoustics/acoustics';
import type { SceneAcousticsOptions } from '../scene/options';

/** Options of {@link createAcoustics}. */
export type MeshAcousticsOptions = SceneAcousticsOptions<Object3D, Mesh, Material>;

/**
 * Works out how sound travels among the meshes of a scene, or of some objects and all below them. It then follows them
 * as they are added, moved, hidden and removed. Its code is loaded at the first call.
 * @example audio.acoustics = await createAcoustics(scene);
 * @example audio.acoustics = await createAcoustics(gltf.scene, { moving: [door] });
 */
export async function createAcoustics(
  level: Object3D | readonly Object3D[],
  options: MeshAcousticsOptions = {},
): Promise<Acoustics> {
  const { followMeshes } = await import('./follow-meshes');
  return followMeshes(level, options);
}
