import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';

/** The mesh that holds the geometry and materials. An instance's source may be in an `AssetContainer` and in no scene. */
export function sourceOf(mesh: AbstractMesh): Mesh {
  return mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);
}

/** Whether Babylon draws the mesh when a camera of its layer looks at it. */
export function isShown(mesh: AbstractMesh): boolean {
  if (!mesh.isVisible || !(mesh.visibility > 0) || mesh.isBlocked || mesh.scaling.hasAZeroComponent) return false;
  return mesh.isEnabled() && !mesh.isDisposed();
}

/**
 * The level of detail that a camera is given, or null where it is given nothing. With no camera it is the finest.
 * The mesh's world matrix must be up to date.
 */
export function levelOfDetail(mesh: AbstractMesh, camera: Camera | null): Mesh | null {
  if (!camera) return sourceOf(mesh);
  const { customLODSelector } = mesh.getScene();
  const level = customLODSelector ? customLODSelector(mesh, camera) : mesh.getLOD(camera);
  return level ? sourceOf(level) : null;
}

/**
 * The meshes among some nodes and below them, each once. A level of detail is left out, since its master stands for it,
 * unless it is the one node that was given.
 */
export function meshesUnder(roots: Node | readonly Node[]): AbstractMesh[] {
  const nodes = new Set([roots].flat().flatMap((root) => [root, ...root.getChildMeshes()]));
  return [...nodes].filter(isMesh).filter((mesh) => !mesh.isBlocked || mesh === roots);
}

export function isMesh(node: Node): node is AbstractMesh {
  return 'getIndices' in node;
}
