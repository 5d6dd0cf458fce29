import type { Light } from '@babylonjs/core/Lights/light.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';

/** Lets an occlusion culler save shadow work. It is asked each frame, after the active meshes have been chosen. */
export interface ShadowCulling {
  /** False only if nothing that the light falls on can be seen. */
  isLightVisible(light: Light): boolean;
  /** False only if the shadow that the mesh casts from the light cannot be seen. */
  isShadowVisible(light: Light, mesh: AbstractMesh): boolean;
}

/**
 * What to draw over the picture: each light's `volumes` in a colour of its own, the `silhouettes` that they grow from,
 * or `overdraw`, which goes from red through yellow to white where more faces of volumes cover a pixel.
 */
export type ShadowDebugView = 'volumes' | 'silhouettes' | 'overdraw';

/** This package's own ways to shadow a light: depth `maps`, stencil `volumes`, or whichever suits the moment. */
export type BuiltInShadowMethod = 'auto' | 'maps' | 'volumes';

/** The options of `enableShadows`, checked and with their defaults. The last three can change between frames. */
export interface ShadowSettings {
  readonly casts: ((mesh: AbstractMesh) => boolean) | undefined;
  readonly receives: ((mesh: AbstractMesh) => boolean) | undefined;
  readonly maxLights: number;
  readonly maxShadowedLights: number;
  readonly fadeSeconds: number;
  readonly method: BuiltInShadowMethod;
  readonly mapMegabytes: number;
  softness: number;
  debug: ShadowDebugView | null;
  culling: ShadowCulling | undefined;
}
