import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { createMat4, multiplyMat4, type Mat4Like } from '@engine/math';
import { joinRuns, listDifferences, placeMesh, type PlacedTriangles, type TriangleRun } from '../placed-triangles';
import type { DrawnMesh } from './drawn-mesh';
import type { DrawnPart } from './drawn-part';
import { SceneReader } from './scene-reader';
import { warnOnce } from './warn';

/**
 * Copies meshes as they stand now, at their finest level of detail, whether or not they are shown or opaque.
 * What plain triangles cannot express gets one warning, which names `user`: the call that the application made.
 * @param toSpace - Takes the world to the space that is wanted.
 * @example mergeMeshes(readTriangles(meshesUnder(level), 'buildBspFromMeshes'));
 */
export function readTriangles(
  meshes: readonly AbstractMesh[],
  user: string,
  toSpace: Mat4Like = createMat4(),
): PlacedTriangles<AbstractMesh>[] {
  const reader = new SceneReader({ betweenFrames: true });
  return meshes.flatMap((mesh) => {
    const drawn = reader.read(mesh);
    const { source } = drawn;
    warnOfDifferences(drawn, user);
    const { indices, faceIds } = joinRuns(source?.parts.map(runOf) ?? []);
    if (!source || indices.length === 0) return [];
    return Array.from({ length: drawn.copyCount }, (_, copy) => {
      const matrix = multiplyMat4(toSpace, drawn.matrices.subarray(16 * copy, 16 * copy + 16), createMat4());
      const placed = placeMesh(mesh.name, matrix, { positions: source.positions, indices });
      return { ...placed, mesh, matrix, faceIds, instanceIndex: source.thinInstanceCount > 0 ? copy : -1 };
    });
  });
}

function runOf({ triangles, start, isList }: DrawnPart): TriangleRun {
  return { triangles, firstFace: isList ? Math.floor(start / 3) : start };
}

/** For an adapter that takes a mesh's triangles whole: says once where that is not what Babylon draws. */
export function warnOfDifferences({ mesh, source }: DrawnMesh, user: string): void {
  for (const [topic, text] of source ? listDifferences(source) : []) {
    warnOnce(mesh.getScene(), `${user} ${topic}`, `${user}: "${mesh.name}" ${text}`);
  }
}
