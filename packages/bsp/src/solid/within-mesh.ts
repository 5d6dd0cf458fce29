import { ALL_LAYERS, type Tree } from '../bsp';
import { createHit } from '../hit';
import { rays } from '../ray/ray';
import { traceRay } from '../ray/trace-ray';
import type { Transform } from '../shape/transform';
import type { Obstacle } from '../space/obstacle';
import { Vector } from '../vector';

/**
 * Whether the backs of a door's faces are all round a point. Unlike isSolid it needs no cache and no guess at what is
 * air, and unlike a winding number it gives the same answer in every engine.
 */
export function isWithinMesh(mesh: Obstacle, point: Vector): boolean {
  const tree = mesh.tree as Tree;
  const transform = mesh.transform as Transform;
  const origin = transform.toLocal(new Vector().copy(point).subtract(transform.position));
  const { box } = tree;
  const { x, y, z } = origin;
  if (x < box[0] || y < box[1] || z < box[2] || x > box[3] || y > box[4] || z > box[5]) return false;
  const hit = createHit();
  const ray = rays.take();
  try {
    for (let side = 0; side < 6; side++) {
      const sign = side < 3 ? 1 : -1;
      ray.aim(origin, new Vector(sign * +(side % 3 === 0), sign * +(side % 3 === 1), sign * +(side % 3 === 2)));
      ray.limit = Infinity;
      const triangle = traceRay(ray, tree, ALL_LAYERS, false);
      if (triangle < 0) return false;
      ray.describe(tree, triangle, hit);
      if (!hit.backFace) return false;
    }
    return true;
  } finally {
    rays.release();
  }
}
