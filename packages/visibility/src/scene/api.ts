import type { LoadOrBakeOptions } from '../file/load-or-bake';
import type { PictureLike } from '../live/depth-picture';
import type { Pvs } from '../pvs';
import type { PvsView } from '../query/view';

/** Options of `enableCulling`, for a renderer whose meshes are `Mesh`. */
export interface SceneCullingOptions<Mesh> extends LoadOrBakeOptions {
  /** Chooses the meshes that may be culled. It is asked in each frame. @defaultValue every mesh */
  culls?: (mesh: Mesh) => boolean;
  /**
   * Return false for a mesh that must hide nothing. Return true for one that should hide things although it has an
   * alpha test or a shader that may discard. @defaultValue those that are surely opaque hide things
   */
  occludes?: (mesh: Mesh) => boolean | undefined;
  /**
   * For a mesh whose shader may move its vertices, as wind does: how far at most, in the mesh's own units. Such a mesh
   * is culled only where this gives a number, or where it is one of `meshes`.
   */
  vertexReach?: (mesh: Mesh) => number | undefined;
  /**
   * Whether to load or bake the level's potentially visible sets as well.
   * @defaultValue true where `pvs`, `url`, `meshes`, `doors` or an option of the bake is given
   */
  bake?: boolean;
  /** The level to bake: meshes that never move. @defaultValue every mesh on show that gives no sign of moving */
  meshes?: readonly Mesh[];
  /** The level's doors by name, as they stand when shut. The bake counts one as open once it moves or is hidden. */
  doors?: Readonly<Record<string, Mesh | readonly Mesh[]>>;
  /** A bake of the level's triangles in world space, one mesh for each part. Nothing is then loaded or baked. */
  pvs?: Pvs;
  /**
   * Set it to false on the slowest devices, to cull by the bake alone. Both sides of a baked wall then hide.
   * @defaultValue true
   */
  live?: boolean;
  /**
   * Set it where the baked level casts shadows from every light that has shadows. Far fewer lights and casters then
   * count as visible. @defaultValue false
   */
  levelBlocksLight?: boolean;
}

/** The culling of one scene, for a renderer whose meshes are `Mesh` and whose lights are `Light`. */
export interface SceneCulling<Mesh, Light> {
  /** The baked level, or null where there is none. Save it with `savePvs` and pass its `url`, and players need not bake. */
  readonly pvs: Pvs | null;
  /** What the bake lets the camera that was drawn last see, or null where there is no bake. */
  readonly view: PvsView | null;
  /** While false, the renderer draws as it does with no culling. */
  enabled: boolean;
  /**
   * While true the eye stays where it was, so that you can fly round and look. The eye is drawn in yellow, what is hidden
   * from it in red, and what lies outside its frustum in grey.
   */
  frozen: boolean;
  /** A baked wall that is no longer as it was baked, or null. While there is one, the bake is not used. */
  readonly displaced: Mesh | null;
  /** False only where the camera that was drawn last could see none of the mesh. */
  isVisible(mesh: Mesh): boolean;
  /** False only where the light reaches nothing that the camera sees. */
  isLightVisible(light: Light): boolean;
  /** False only where the camera cannot see the mesh's shadow from that light. */
  isShadowVisible(light: Light, mesh: Mesh): boolean;
  /** Paints the occluders of the last frame into an `ImageData`: pale where near, and blue where there are none. */
  paintDepth(picture: PictureLike): void;
  /** Stops culling, and puts the scene back as it was. */
  dispose(): void;
}

/** What a culling has once it is sure to have a bake. */
export interface WithBake {
  /** The baked level. */
  readonly pvs: Pvs;
  /** What the bake lets the camera that was drawn last see. */
  readonly view: PvsView;
}

/** Options with which there is sure to be a bake. */
export type BakeRequest =
  { bake: true } | { bake?: true; pvs: Pvs } | { bake?: true; url: string | URL } | { bake?: true; meshes: unknown };
