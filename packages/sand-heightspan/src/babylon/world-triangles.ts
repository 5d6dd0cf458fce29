import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { EngineError, mergeMeshes, type IndexedMesh } from '@engine/math';
import { meshesUnder, readTriangles } from '@engine/scene-reader';

/** The triangles of a node and all under it, in the world and in their present pose. */
export function worldTriangles(node: TransformNode): IndexedMesh {
  const parts = readTriangles(meshesUnder(node), 'Sand');
  if (parts.length > 0) return mergeMeshes(parts);
  throw new EngineError('BAD_MESH', `"${node.name}" has no triangles, nor has anything under it. Give a loaded mesh.`);
}
