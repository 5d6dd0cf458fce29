import { createVec3, type Vec3Like } from '@engine/math';
import type { Shape } from './geometry';

/** The moments of inertia of a unit mass about a shape's own axes through its centroid, in square cells. */
export function unitInertia({ positions: p, indices, bounds, hollow }: Shape): Vec3Like {
  let volume = 0;
  const first = [0, 0, 0];
  const second = [0, 0, 0];
  // Each triangle makes a signed tetrahedron with the origin.
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const size =
      (p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
        p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
        p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c])) /
      6;
    volume += size;
    for (let axis = 0; axis < 3; axis++) {
      const [u, v, w] = [p[a + axis], p[b + axis], p[c + axis]];
      first[axis] += (size * (u + v + w)) / 4;
      second[axis] += (size * (u * u + v * v + w * w + u * v + v * w + w * u)) / 10;
    }
  }
  const [x, y, z] = (['x', 'y', 'z'] as const).map((key, axis) => {
    const spread = second[axis] / volume - (first[axis] / volume) ** 2;
    const size = bounds.max[key] - bounds.min[key];
    // A mesh with no proper inside counts as its bounding box.
    return !hollow && spread > 0 && spread < (size * size) / 4 ? spread : (size * size) / 12;
  });
  return createVec3(y + z, x + z, x + y);
}
