// The walk in JavaScript stays beside the kernel's because a saved BSP must answer where WebAssembly is forbidden. It
// costs little: sweeps need the same LeafWalk.
import type { Tree } from '../bsp';
import { crossTriangle } from './cross-triangle';
import { Given } from './kernel-layout';
import type { Ray } from './ray';
import { kernelFor, slotOf } from './ray-kernel';

/** Returns the nearest triangle that the ray crosses, or -1. Its distance is then the ray's `limit` and `crossing`. */
export function traceRay(ray: Ray, tree: Tree, mask: number, isAnyEnough: boolean): number {
  let { slot } = ray;
  if (slot?.tree !== tree) slot = ray.slot = slotOf(tree);
  const kernel = kernelFor(slot, 1);
  if (kernel === undefined) return traceWithoutKernel(ray, tree, mask, isAnyEnough);
  const { doubles } = kernel;
  const { byAxis } = ray;
  doubles[Given.ORIGIN >> 3] = byAxis[0];
  doubles[(Given.ORIGIN >> 3) + 1] = byAxis[1];
  doubles[(Given.ORIGIN >> 3) + 2] = byAxis[2];
  doubles[Given.DIRECTION >> 3] = byAxis[3];
  doubles[(Given.DIRECTION >> 3) + 1] = byAxis[4];
  doubles[(Given.DIRECTION >> 3) + 2] = byAxis[5];
  doubles[Given.LIMIT >> 3] = ray.limit;
  doubles[Given.DOUBT >> 3] = ray.doubt;
  const found = kernel.trace(slot.address, ray.mainAxis, mask, +isAnyEnough);
  ray.crossing = ray.limit = doubles[Given.LIMIT >> 3];
  return found;
}

/** Of triangles at the same distance the first in the mesh wins, so the answer is the same in whatever order they come. */
function traceWithoutKernel(ray: Ray, tree: Tree, mask: number, isAnyEnough: boolean): number {
  const walk = ray.walkThrough(tree);
  let found = -1;
  for (let triangle = walk.nextTriangle(tree, mask); triangle >= 0; triangle = walk.nextTriangle(tree, mask)) {
    if (!crossTriangle(ray, tree.corners, triangle)) continue;
    if (ray.crossing === ray.limit && found >= 0 && triangle > found) continue;
    found = triangle;
    ray.limit = ray.crossing;
    if (isAnyEnough) break;
  }
  return found;
}
