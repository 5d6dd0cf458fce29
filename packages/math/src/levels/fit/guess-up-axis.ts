import { createVec3 } from '../../algebra/vec3';
import { checkChoice } from '../../check';
import { checkMesh, type MeshLike } from '../../mesh/mesh';
import { areaVector } from './area-vector';
import { trimmedBox } from './detail-box';

/** The axis of a file that points up. */
export type UpAxis = 'y' | 'z';

export const UP_AXES: readonly UpAxis[] = ['y', 'z'];
/** The signs must favour the other axis by this much to overrule the usual one. */
const NEAR_TIE = 0.4;

/**
 * Guesses which axis of a level points up, from three signs: levels are wider than they are tall, much of their area is
 * floor, and floors often lack the opposite faces that walls have.
 * @param usual - The axis that the file's format favours. It wins a near tie.
 */
export function guessUpAxis(mesh: MeshLike, usual: UpAxis = 'y'): UpAxis {
  checkChoice('usual', usual, UP_AXES);
  const checked = checkMesh(mesh);
  const facing = { y: 0, z: 0 };
  const unopposed = { y: 0, z: 0 };
  const normal = createVec3();
  let total = 0;
  for (let triangle = 0; triangle < checked.indices.length / 3; triangle++) {
    const area = areaVector(checked, triangle, normal);
    total += area;
    for (const axis of UP_AXES) {
      if (normal[axis] > 0.95 * area) facing[axis] += area;
      unopposed[axis] += normal[axis];
    }
  }
  if (total === 0) return usual;
  const { min, max } = trimmedBox(checked, 0.02);
  const forZ =
    logRatio(facing.z, facing.y) +
    1.5 * logRatio(max.y - min.y, max.z - min.z) +
    (4 * (unopposed.z - unopposed.y)) / total;
  return forZ > (usual === 'y' ? NEAR_TIE : -NEAR_TIE) ? 'z' : 'y';
}

/** Softened, so that a zero on one side does not decide alone. */
function logRatio(a: number, b: number): number {
  return Math.log((a + 0.05 * b) / (b + 0.05 * a)) || 0;
}
