import type { MeshLike } from '@engine/math';
import type { MeshPart, PlacedMesh } from '@engine/scene-reader/common';
import type { MaterialChoice } from '../acoustics/materials';

/** What differs between Babylon and three.js. */
export interface SceneAdapter<Mesh extends object> {
  /** The meshes that are now under the roots that were given, and under those that were said to move. */
  listMeshes(): Mesh[];
  listMoving(): Mesh[];
  beginFrame(): void;
  read(mesh: Mesh): PlacedMesh<Mesh>;
  /** False once it is disabled or has left the scene. A mesh that is merely invisible is still present. */
  isPresent(mesh: Mesh): boolean;
  /** Whether it is a backdrop or a sprite, which is not where it seems to be. */
  isScenery(mesh: Mesh): boolean;
  /** The caller's own choice for a part, if any. */
  chooseMaterial(mesh: Mesh, part: MeshPart): MaterialChoice | null | undefined;
  /** Its triangles in its own space, where they are not those of its parts. */
  readBatch?(mesh: Mesh): MeshLike | undefined;
  warnOfDifferences(drawn: PlacedMesh<Mesh>): void;
}
