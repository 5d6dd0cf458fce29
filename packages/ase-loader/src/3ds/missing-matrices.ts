// Some exporters store every mesh where it belongs, yet give each the identity for its matrix. Its node then moves it a
// second time, and the model falls apart, as it does in assimp. Other files have identity matrices because their meshes
// really are stored about the origin. The two differ in whether the stored meshes already lie at their nodes.
import type { Mat4Like } from '@engine/math';
import { transformPoints } from '../scene/vertices';
import type { StoredMesh } from './mesh';

/** One or two meshes can lie at their nodes by chance. */
const LEAST_MESHES = 3;
const LEAST_SHARE = 0.75;

/** A mesh, and how its node would move its stored vertices. */
export interface ShownMesh {
  stored: StoredMesh;
  toWorld: Mat4Like;
}

export function lackMatrices(meshes: ShownMesh[]): boolean {
  if (!meshes.every(({ stored }) => Array.from(stored.matrix).every((value, i) => value === Number(i % 5 === 0))))
    return false;
  const atTheirNodes = meshes.filter(({ stored: { points }, toWorld }) => {
    const centre = [0, 0, 0];
    points.forEach((value, i) => (centre[i % 3] += (3 * value) / points.length));
    const origin = transformPoints(toWorld, [0, 0, 0]);
    return Math.hypot(...centre.map((value, axis) => value - origin[axis])) < Math.hypot(...centre) / 2;
  });
  return atTheirNodes.length >= Math.max(LEAST_MESHES, LEAST_SHARE * meshes.length);
}
