import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { findPlugin } from '../lighting/plugin';
import { classify, isUnlit, shownFaces } from './materials';

export function startOf(subMesh: SubMesh): number {
  return subMesh.getRenderingMesh().isUnIndexed ? subMesh.verticesStart : subMesh.indexStart;
}

export function endOf(subMesh: SubMesh): number {
  return startOf(subMesh) + (subMesh.getRenderingMesh().isUnIndexed ? subMesh.verticesCount : subMesh.indexCount);
}

/** Whether a submesh starts where the one before it ends, and is drawn alike. */
export function continues(previous: SubMesh, next: SubMesh): boolean {
  if (endOf(previous) !== startOf(next)) return false;
  if (previous.materialIndex === next.materialIndex) return true;
  const a = previous.getMaterial();
  const b = next.getMaterial();
  if (!a || !b) return false;
  const mesh = next.getRenderingMesh();
  return (
    classify(a, mesh) === classify(b, mesh) &&
    shownFaces(a, mesh, false) === shownFaces(b, mesh, false) &&
    isUnlit(a) === isUnlit(b) &&
    findPlugin(a)?.ignoresRange() === findPlugin(b)?.ignoresRange() &&
    findPlugin(a)?.altersCoverage === findPlugin(b)?.altersCoverage
  );
}
