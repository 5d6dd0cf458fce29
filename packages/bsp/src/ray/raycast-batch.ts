import { invalidArgument, invalidDistance, MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import { spaceOf } from '../space/space';
import type { Body, Part } from '../world/body';
import { createWorldHit, type Level, type QueryFilter } from '../world/world';
import { BATCH_DIRECTIONS, BATCH_DISTANCES, BATCH_ORIGINS, BATCH_SIZE, BATCH_TRIANGLES } from './kernel-layout';
import { rays, type Ray } from './ray';
import { kernelFor, slotOf, type RayKernel } from './ray-kernel';
import { castAimedRay } from './raycast';

/** Many rays, in flat arrays. */
export interface RayBatch extends QueryFilter {
  /** x, y and z of each origin, or of one that all the rays share. */
  origins: ArrayLike<number>;
  /** x, y and z of each direction, of any length but zero. */
  directions: ArrayLike<number>;
  /** How far each ray goes. @defaultValue Infinity */
  maxDistance?: number;
}

/** Where {@link raycastBatch} writes, one number for each ray. */
export interface RayBatchResults {
  /** How far each ray got, or `Infinity` for a miss. */
  distances: Float32Array | Float64Array;
  /** The triangle that each met, or -1 for a miss. */
  triangles?: Int32Array;
  /** In a world, the body or part that each met, or `undefined` for the level and for a miss. */
  owners?: (Body | Part | undefined)[];
}

/**
 * Finds the first triangle along each of many rays, and returns how many met one. On a BSP the whole batch runs in
 * WebAssembly, which is faster than a call for each ray and gives the same bits.
 */
export function raycastBatch(level: Level, batch: RayBatch, results: RayBatchResults): number {
  const { origins, directions, maxDistance = Infinity } = batch;
  const { distances, triangles } = results;
  const count = directions.length / 3;
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  if (!Number.isInteger(count))
    throw invalidArgument('directions.length', directions.length, 'x, y and z for each ray');
  if (origins.length !== 3 && origins.length !== directions.length) {
    throw invalidArgument('origins.length', origins.length, `one origin, or one for each of the ${count} rays`);
  }
  const room = Math.min(distances.length, triangles ? triangles.length : count);
  if (room < count) throw invalidArgument('The room for results', room, `arrays that hold all ${count} rays`);
  const slot = spaceOf(level) ? undefined : slotOf(treeOf(level as Bsp));
  // Results that are plain arrays, as a caller without types may pass, are filled one by one.
  const isTyped = ArrayBuffer.isView(distances) && (!triangles || ArrayBuffer.isView(triangles));
  const kernel = slot && isTyped ? kernelFor(slot, count) : undefined;
  const ray = rays.take();
  try {
    return slot && kernel
      ? castInKernel(ray, kernel, slot.address, batch, results)
      : castInTurn(ray, level, batch, results);
  } finally {
    rays.release();
  }
}

function castInKernel(ray: Ray, kernel: RayKernel, slot: number, batch: RayBatch, results: RayBatchResults): number {
  const { origins, directions, maxDistance = Infinity, mask = ALL_LAYERS } = batch;
  const { distances, triangles } = results;
  const { doubles, exports } = kernel;
  const total = directions.length / 3;
  const isShared = origins.length === 3;
  let hits = 0;
  for (let first = 0; first < total; first += BATCH_SIZE) {
    const count = Math.min(BATCH_SIZE, total - first);
    copyIn(origins, isShared ? 0 : first * 3, isShared ? 3 : count * 3, doubles, BATCH_ORIGINS >> 3);
    copyIn(directions, first * 3, count * 3, doubles, BATCH_DIRECTIONS >> 3);
    const found = exports.traceBatch(slot, count, isShared ? 0 : 24, mask, maxDistance, MAX_COORDINATE);
    // The kernel names a ray that makes no sense, and aiming it throws the error.
    if (found < 0) aimAt(ray, batch, first - 1 - found);
    hits += found;
    distances.set(new Float64Array(doubles.buffer, BATCH_DISTANCES, count), first);
    triangles?.set(new Int32Array(doubles.buffer, BATCH_TRIANGLES, count), first);
  }
  return hits;
}

function copyIn(from: ArrayLike<number>, first: number, count: number, to: Float64Array, at: number): void {
  if (ArrayBuffer.isView(from)) to.set((from as Float64Array).subarray(first, first + count), at);
  else for (let i = 0; i < count; i++) to[at + i] = from[first + i];
}

function castInTurn(ray: Ray, level: Level, batch: RayBatch, results: RayBatchResults): number {
  const { distances, triangles, owners } = results;
  const hit = createWorldHit();
  let hits = 0;
  for (let i = 0; i * 3 < batch.directions.length; i++) {
    aimAt(ray, batch, i);
    ray.limit = batch.maxDistance ?? Infinity;
    const isHit = castAimedRay(ray, level, hit, batch);
    distances[i] = isHit ? hit.distance : Infinity;
    if (triangles) triangles[i] = isHit ? hit.triangle : -1;
    if (owners) owners[i] = isHit ? (hit.body ?? hit.part) : undefined;
    if (isHit) hits++;
  }
  return hits;
}

function aimAt(ray: Ray, { origins, directions }: RayBatch, index: number): void {
  const { origin, direction } = ray;
  const at = origins.length === 3 ? 0 : index * 3;
  origin.x = origins[at];
  origin.y = origins[at + 1];
  origin.z = origins[at + 2];
  direction.x = directions[index * 3];
  direction.y = directions[index * 3 + 1];
  direction.z = directions[index * 3 + 2];
  ray.aim(origin, direction);
}
