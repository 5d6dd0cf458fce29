import { invalidArgument } from '@engine/math/check';
import type { Light, Mesh, Scene } from 'three';
import type { BakeRequest, SceneCulling, SceneCullingOptions, WithBake } from '../scene/api';
import { ThreeCuller } from './culling';

/** Options of {@link enableCulling}. */
export type CullingOptions = SceneCullingOptions<Mesh>;

/** The culling of one scene. */
export type Culling = SceneCulling<Mesh, Light>;

/**
 * Does the same with a bake, which it loads or makes. The scene is culled meanwhile.
 * @example const { pvs } = await enableCulling(scene, { bake: true, onProgress });
 */
export function enableCulling(scene: Scene, options: CullingOptions & BakeRequest): Promise<Culling & WithBake>;
/**
 * Stops a scene drawing what is hidden behind its opaque meshes, from the next `renderer.render` on and however the
 * scene changes. `visible` stays yours, and hidden meshes still cast shadows and are hit by rays.
 * @example await enableCulling(scene);
 */
export function enableCulling(scene: Scene, options?: CullingOptions): Promise<Culling>;
export async function enableCulling(scene: Scene, options: CullingOptions = {}): Promise<Culling> {
  if (scene?.isScene !== true) throw invalidArgument('scene', scene, "three.js's Scene", 'BAD_ARGUMENT');
  return new ThreeCuller(scene, options).start();
}
