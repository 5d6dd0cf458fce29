import { clamp } from '../../algebra/scalar';
import type { Vec3Like } from '../../algebra/vec3';
import { checkRange } from '../../check';
import { checkMesh, type IndexedMesh, type MeshLike } from '../../mesh/mesh';
import { boxFromPositions, createBox, type BoxLike } from '../../shapes/box';

const AXES = ['x', 'y', 'z'] as const;
const MOST_SAMPLES = 30_000;

/** The box left when a share of the corners is cut from each end of each axis. A half leaves the median corner. */
export function trimmedBox({ positions, indices }: IndexedMesh, share: number): BoxLike {
  const box = createBox();
  const stride = Math.max(1, Math.ceil(indices.length / MOST_SAMPLES));
  const length = Math.ceil(indices.length / stride);
  AXES.forEach((name, axis) => {
    const values = Float64Array.from({ length }, (_, i) => positions[indices[i * stride] * 3 + axis]).sort();
    const cut = Math.floor((length - 1) * share);
    box.min[name] = values[cut] ?? 0;
    box.max[name] = values[length - 1 - cut] ?? 0;
  });
  return box;
}

/**
 * Finds the part of a level to play in: its bounding box, cut down to at most `size` round the place where most of its
 * triangles are. For a village on a vast ground sheet, that is the village.
 * @example const within = findDetailBox(mesh, { x: 100, y: 50, z: 100 });
 */
export function findDetailBox(mesh: MeshLike, size: Vec3Like): BoxLike {
  const checked = checkMesh(mesh);
  const box = boxFromPositions(checked.positions, createBox());
  const median = trimmedBox(checked, 0.5).min;
  for (const axis of AXES) {
    const most = checkRange(`size.${axis}`, size[axis], 0, Infinity);
    if (box.max[axis] - box.min[axis] <= most) continue;
    box.min[axis] = clamp(median[axis] - most / 2, box.min[axis], box.max[axis] - most);
    box.max[axis] = box.min[axis] + most;
  }
  return box;
}
