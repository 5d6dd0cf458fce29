import { createHit, raycast, type Bsp } from '@engine/bsp';
import { createVec3, randomBetween, randomDirection, type BoxLike, type Vec3Like } from '@engine/math';
import { findCell, getChunk, isBoxVisible, isChunkVisible, type Pvs } from '@engine/visibility';

export function randomPoint(random: () => number, { min, max }: BoxLike): Vec3Like {
  const between = (axis: 'x' | 'y' | 'z') => randomBetween(random, min[axis], max[axis]);
  return createVec3(between('x'), between('y'), between('z'));
}

export function boxAround({ x, y, z }: Vec3Like, reach: number): BoxLike {
  return { min: createVec3(x - reach, y - reach, z - reach), max: createVec3(x + reach, y + reach, z + reach) };
}

/** The chunk of each triangle of a level that is one mesh. */
export function chunksByTriangle(pvs: Pvs): Int32Array {
  const chunks = new Int32Array(pvs.triangleCount);
  for (let chunk = 0; chunk < pvs.chunkCount; chunk++) {
    for (const triangle of getChunk(pvs, chunk).triangles) chunks[triangle] = chunk;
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
