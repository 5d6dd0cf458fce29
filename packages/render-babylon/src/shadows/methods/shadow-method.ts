import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';

/**
 * A way to shadow one light, in place of this package's own. Babylon shades that light itself, so whatever works on a
 * plain Babylon light works here.
 *
 * @param light - The light that is being given to this method.
 * @param casters - The meshes that cast. This array is brought up to date each frame.
 * @returns What to dispose when the light changes method, or when it or the shadows are disposed.
 * @example
 * shadows.setMethod(sun, (light, casters) => {
 *   const cascades = new CascadedShadowGenerator(2048, sun);
 *   cascades.getShadowMap()!.renderList = casters;
 *   return cascades;
 * });
 */
export type ShadowMethod = (light: ShadowLight, casters: AbstractMesh[]) => ShadowMethodHandle;

/** What a {@link ShadowMethod} made for one light. */
export interface ShadowMethodHandle {
  /** Frees it. */
  dispose(): void;
}
