import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Acoustics } from '../acoustics/acoustics';
import type { SceneAcousticsOptions } from '../scene/options';

/** Options of {@link createAcoustics}. */
export type MeshAcousticsOptions = SceneAcousticsOptions<Node, AbstractMesh, Material>;

/**
 * Works out how sound travels among a scene's meshes, or among some nodes and all below them. It then follows them as
 * they are added, moved, hidden and disposed of. Its code is loaded at the first call.
 * @example audio.acoustics = await createAcoustics(scene);
 * @example audio.acoustics = await createAcoustics(level.meshes, { moving: [door] });
 */
export async function createAcoustics(
  level: Scene | Node | readonly Node[],
  options: MeshAcousticsOptions = {},
): Promise<Acoustics> {
  const { followMeshes } = await import('./follow-meshes');
  return followMeshes(level, options);
}
