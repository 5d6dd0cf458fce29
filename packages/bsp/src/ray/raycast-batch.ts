import { invalidArgument, invalidDistance } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import { Vector } from '../vector';
import { aimRay, ray } from './ray';
import { traceRay } from './trace-ray';

/** Many rays, in flat arrays. */
export interface RayBatch {
  /** x, y and z of each origin, or of one that all the rays share. */
  origins: ArrayLike<number>;
  /** x, y and z of each direction, of any length but zero. */
  directions: ArrayLike<number>;
  /** How far each ray goes. @defaultValue Infinity */
  maxDistance?: number;
  /** The layers to meet, one bit each. @defaultValue all */
  mask?: number;
}

/** Where {@link raycastBatch} writes, one number for each ray. */
export interface RayBatchResults {
  /** How far each ray got, or `Infinity` for a miss. */
  distances: Float32Array | Float64Array;
  /** The triangle that each met, or -1 for a miss. */
  triangles?: Int32Array;
}

const origin = new Vector();
const direction = new Vector();

/** Finds the first triangle along each of many rays, and returns how many met one. */
export function raycastBatch(bsp: Bsp, rays: RayBatch, { distances, triangles }: RayBatchResults): number {
  const { origins, directions, maxDistance = Infinity, mask = ALL_LAYERS } = rays;
  const count = directions.length / 3;
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  if (!Number.isInteger(count))
    throw invalidArgument('directions.length', directions.length, 'x, y and z for each ray');
  if (origins.length !== 3 && origins.length !== directions.length) {
    throw invalidArgument('origins.length', origins.length, `one origin, or one for each of the ${count} rays`);
  }
  const room = Math.min(distances.length, triangles ? triangles.length : count);
  if (room < count) throw invalidArgument('The room for results', room, `arrays that hold all ${count} rays`);
  const tree = treeOf(bsp);
  const originStride = origins.length === 3 ? 0 : 3;
  let hits = 0;
  for (let i = 0; i < count; i++) {
    origin.x = origins[i * originStride];
    origin.y = origins[i * originStride + 1];
    origin.z = origins[i * originStride + 2];
    direction.x = directions[i * 3];
    direction.y = directions[i * 3 + 1];
    direction.z = directions[i * 3 + 2];
    aimRay(origin, direction);
    ray.limit = maxDistance;
    const triangle = traceRay(tree, mask, false);
    distances[i] = triangle < 0 ? Infinity : ray.limit;
    if (triangles) triangles[i] = triangle;
    if (triangle >= 0) hits++;
  }
  return hits;
}
