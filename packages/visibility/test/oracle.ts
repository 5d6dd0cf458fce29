import { createHit, raycast, type Bsp } from '@engine/bsp';
import {
  createVec3,
  randomBetween,
  randomDirection,
  type BoxLike,
  type IndexedMesh,
  type Vec3Like,
} from '@engine/math';
import {
  findCell,
  getChunk,
  isBoxVisible,
  isChunkVisible,
  type Culler,
  type CullObject,
  type CullScreen,
  type Pvs,
} from '@engine/visibility';
import type { Camera } from './camera';

export function randomPoint(random: () => number, { min, max }: BoxLike): Vec3Like {
  const between = (axis: 'x' | 'y' | 'z') => randomBetween(random, min[axis], max[axis]);
  return createVec3(between('x'), between('y'), between('z'));
}

export function boxAround({ x, y, z }: Vec3Like, reach: number): BoxLike {
  return { min: createVec3(x - reach, y - reach, z - reach), max: createVec3(x + reach, y + reach, z + reach) };
}

/** The chunk of each triangle of one of a level's meshes. */
export function chunksByTriangle(pvs: Pvs, mesh = 0): Int32Array {
  const chunks = new Int32Array(pvs.triangleCount);
  for (let chunk = 0; chunk < pvs.chunkCount; chunk++) {
    const own = getChunk(pvs, chunk);
    if (own.mesh === mesh) for (const triangle of own.triangles) chunks[triangle] = chunk;
  }
  return chunks;
}

/** Casts a random ray from each eye. Lists those whose surface, or a point on the way to it, the bake calls hidden. */
export function findWronglyHidden(pvs: Pvs, bsp: Bsp, random: () => number, rays: number, nextEye: () => Vec3Like) {
  const chunks = chunksByTriangle(pvs);
  const hit = createHit();
  const direction = createVec3();
  const wrong: string[] = [];
  for (let ray = 0; ray < rays; ray++) {
    const eye = nextEye();
    const isHit = raycast(bsp, eye, randomDirection(random, direction), Infinity, hit);
    const along = random() * (isHit ? hit.distance : 200);
    const inAir = createVec3(eye.x + along * direction.x, eye.y + along * direction.y, eye.z + along * direction.z);
    const isSurfaceKept =
      !isHit ||
      (isChunkVisible(pvs, findCell(pvs, eye), chunks[hit.triangle]) &&
        isBoxVisible(pvs, eye, boxAround(hit.point, 0)));
    if (isSurfaceKept && isBoxVisible(pvs, eye, boxAround(inAir, 0))) continue;
    wrong.push(JSON.stringify({ eye, direction, isSurfaceKept, along, distance: isHit && hit.distance }));
  }
  return wrong;
}

/** Casts a ray through each pixel's centre, and gives the triangles that they meet. */
export function findSeenTriangles(
  bsp: Bsp,
  camera: Camera,
  { width, height }: CullScreen,
  onHit?: (point: Vec3Like) => void,
): Set<number> {
  const hit = createHit();
  const seen = new Set<number>();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [u, v] = [((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height];
    const { origin, direction } = camera.sightLine(2 * u - 1, 2 * v - 1);
    if (!raycast(bsp, origin, direction, 1500, hit)) continue;
    seen.add(hit.triangle);
    onHit?.(hit.point);
  }
  return seen;
}

/** Lists the triangles and points that those rays meet and the last update culled. */
export function findWronglyCulled(
  culler: Culler,
  object: CullObject,
  { indices }: IndexedMesh,
  bsp: Bsp,
  camera: Camera,
  screen: CullScreen,
): string[] {
  const wrong: string[] = [];
  const seen = findSeenTriangles(bsp, camera, screen, (point) => {
    if (!culler.isBoxVisible(boxAround(point, 0))) wrong.push(JSON.stringify(point));
  });
  const listed = new Uint32Array(indices.length);
  const count = object.listIndices(listed);
  const kept = new Set(Array.from({ length: count / 3 }, (_, i) => listed.subarray(3 * i, 3 * i + 3).join()));
  for (const triangle of seen)
    if (!kept.has(indices.subarray(3 * triangle, 3 * triangle + 3).join())) wrong.push(`triangle ${triangle}`);
  return wrong;
}
