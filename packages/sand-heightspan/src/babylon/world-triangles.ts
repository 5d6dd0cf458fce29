import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { EngineError, mergeMeshes, transformMesh, type IndexedMesh } from '@engine/math';

/** Babylon's fill modes above this draw points, lines or strips. */
const WIREFRAME = 1;

/** The triangles of a node and all under it, in the world and in their present pose. */
export function worldTriangles(node: TransformNode): IndexedMesh {
  const parts = [...(node instanceof AbstractMesh ? [node] : []), ...node.getChildMeshes()].flatMap(readCopies);
  if (parts.length > 0) return mergeMeshes(parts);
  throw new EngineError('BAD_MESH', `"${node.name}" has no triangles, nor has anything under it. Give a loaded mesh.`);
}

/** Each place where a mesh is drawn: once, or once for each thin instance. */
function readCopies(mesh: AbstractMesh): IndexedMesh[] {
  const source = (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
  if ((source.material?.fillMode ?? 0) > WIREFRAME || source.getClassName().includes('Line')) return [];
  const positions = source.getPositionData(true, true);
  if (!positions?.length) return [];
  const indices = source.getIndices();
  const local = { positions, indices: indices?.length ? indices : null };
  const world = mesh.computeWorldMatrix(true);
  const thin = mesh.hasThinInstances && source._thinInstanceDataStorage.matrixData;
  if (!thin) return [transformMesh(world.m, local)];
  return Array.from({ length: source.thinInstanceCount }, (_, i) =>
    transformMesh(Matrix.FromArray(thin, 16 * i).multiply(world).m, local),
  );
}
