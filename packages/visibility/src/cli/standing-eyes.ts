import { createHit, raycast, raycastAny, type Bsp } from '@engine/bsp';
import {
  boxContains,
  createRandom,
  createVec3,
  randomDirection,
  type BoxLike,
  type IndexedMesh,
  type Vec3Like,
} from '@engine/math';

const EYE_HEIGHT = 1.6;
const UP = { x: 0, y: 1, z: 0 };
/** A triangle counts for no more square metres than this, so that a vast ground sheet does not drown the town on it. */
const MOST_AREA = 25;

/**
 * Up to `count` random eyes within a box, as players would have them: over a face that looks up, with room to stand,
 * and with the fronts of triangles round them.
 */
export function findStandingEyes(
  { positions: p, indices }: IndexedMesh,
  bsp: Bsp,
  box: BoxLike,
  count: number,
): Vec3Like[] {
  const random = createRandom(1);
  const totals: number[] = [];
  let total = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const area = ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2;
    totals.push((total += Math.min(Math.max(area, 0), MOST_AREA)));
  }

  const hit = createHit();
  const direction = createVec3();
  const eyes: Vec3Like[] = [];
  for (let tries = 0; total > 0 && eyes.length < count && tries < 20 * count; tries++) {
    const triangle = firstAbove(totals, random() * total);
    const [u, v] = [Math.sqrt(random()), random()];
    const [x, y, z] = [0, 1, 2].map((axis) =>
      [1 - u, u * (1 - v), u * v].reduce((sum, weight, i) => sum + weight * p[3 * indices[3 * triangle + i] + axis], 0),
    );
    const eye = createVec3(x, y + EYE_HEIGHT, z);
    if (!boxContains(box, eye) || raycastAny(bsp, createVec3(x, y + 0.01, z), UP, EYE_HEIGHT + 0.2)) continue;
    let backFaces = 0;
    for (let ray = 0; ray < 32; ray++) {
      if (raycast(bsp, eye, randomDirection(random, direction), Infinity, hit) && hit.backFace) backFaces++;
    }
    if (backFaces <= 2) eyes.push(eye);
  }
  return eyes;
}

function firstAbove(rising: number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
