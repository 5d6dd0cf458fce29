import type { Light } from '@babylonjs/core/Lights/light.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { invalidArgument } from '@engine/math/check';
import type { BakeRequest, SceneCulling, SceneCullingOptions, WithBake } from '../scene/api';
import { BabylonCuller } from './culling';

/** Options of {@link enableCulling}. */
export type CullingOptions = SceneCullingOptions<AbstractMesh>;

/** The culling of one scene. Disposing of the scene disposes of it. */
export type Culling = SceneCulling<AbstractMesh, Light>;

/**
 * Does the same with a bake, which it loads or makes. The scene is culled meanwhile.
 * @example const { pvs } = await enableCulling(scene, { bake: true, onProgress });
 */
export function enableCulling(scene: Scene, options: CullingOptions & BakeRequest): Promise<Culling & WithBake>;
/**
 * Stops a scene drawing what is hidden behind its opaque meshes, from the next frame on and however the scene changes.
 * Only the cameras' draws shrink: `isVisible` and `setEnabled` stay yours, and hidden meshes still cast shadows,
 * reflect, collide and are picked.
 * @example await enableCulling(scene);
 */
export function enableCulling(scene: Scene, options?: CullingOptions): Promise<Culling>;
export async function enableCulling(scene: Scene, options: CullingOptions = {}): Promise<Culling> {
  if (!Array.isArray(scene?.meshes)) throw invalidArgument('scene', scene, "Babylon's Scene", 'BAD_ARGUMENT');
  return new BabylonCuller(scene, options).start();
}
