import { isInMask, type Tree } from '../bsp';
import { LeafWalk } from '../query/leaf-walk';
import { Vector } from '../vector';
import { crossTriangle } from './cross-triangle';
import { ray } from './ray';
import { residenceOf, type Residence } from './resident';

class Trace {
  residence: Residence | undefined = undefined;
  mask = 0;
  isAnyEnough = false;
  found = -1;
}

const trace = new Trace();
const walk = new LeafWalk();
const NO_SIZE = new Vector();

/** Returns the nearest triangle that the ray crosses, or -1. Its distance is then the ray's `limit`. */
export function traceRay(tree: Tree, mask: number, isAnyEnough: boolean): number {
  let { residence } = trace;
  if (residence?.tree !== tree) residence = trace.residence = residenceOf(tree);
  trace.mask = mask;
  trace.isAnyEnough = isAnyEnough;
  trace.found = -1;
  if (residence.trace === undefined) {
    traceWithoutKernel(residence);
    return trace.found;
  }
  const shared = residence.ray;
  const { origin, direction } = ray;
  shared[0] = origin.x;
  shared[1] = origin.y;
  shared[2] = origin.z;
  shared[4] = direction.x;
  shared[5] = direction.y;
  shared[6] = direction.z;
  // Adding zero turns -0 into 0, since the kernel compares its bits.
  shared[7] = ray.limit + 0;
  residence.trace(ray.mainAxis);
  return trace.found;
}

/** Starts a walk through the triangles near the ray. */
export function walkAlongRay(tree: Tree): LeafWalk {
  walk.begin(tree, ray.origin, NO_SIZE, ray.direction, ray);
  return walk;
}

function traceWithoutKernel(residence: Residence): void {
  const { tree } = residence;
  walkAlongRay(tree);
  let triangle: number;
  do triangle = walk.nextTriangle(tree, trace.mask);
  while (triangle >= 0 && !offer(triangle));
  residence.countRay(offer);
}

/** Of triangles at the same distance the first in the mesh wins, so the answer is the same in whatever order they come. */
function offer(triangle: number): boolean {
  const residence = trace.residence as Residence;
  const { tree } = residence;
  if (!crossTriangle(tree.corners, triangle) || !isInMask(tree, triangle, trace.mask)) return false;
  if (ray.crossing === ray.limit && trace.found >= 0 && triangle > trace.found) return false;
  trace.found = triangle;
  residence.ray[7] = ray.limit = ray.crossing;
  return trace.isAnyEnough;
}
