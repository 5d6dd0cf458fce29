import type { Vec3Like } from '@engine/math';
import { invalidDirection, invalidPoint, MAX_COORDINATE } from '../arguments';
import { layerOf, type Tree } from '../bsp';
import type { Hit } from '../hit';

/** The ray being cast. Doubles wait here, because V8 boxes those that are passed to a call it does not inline. */
export const ray = new Float64Array(8);
export const ORIGIN = 0;
/** A unit vector. */
export const DIRECTION = 3;
/** Nothing farther counts. Each crossing that is found brings it nearer. */
export const LIMIT = 6;

export function aimRay(origin: Vec3Like, direction: Vec3Like): void {
  const { x, y, z } = origin;
  const { x: dx, y: dy, z: dz } = direction;
  if (!(Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE)) {
    throw invalidPoint('origin', origin);
  }
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  if (!(length > 1e-150 && length < Infinity)) throw invalidDirection(direction);
  const scale = 1 / length;
  ray[ORIGIN] = x;
  ray[ORIGIN + 1] = y;
  ray[ORIGIN + 2] = z;
  ray[DIRECTION] = dx * scale;
  ray[DIRECTION + 1] = dy * scale;
  ray[DIRECTION + 2] = dz * scale;
}

/** Describes the ray's crossing of a triangle at `LIMIT`. */
export function describeCrossing(tree: Tree, triangle: number, hit: Hit): void {
  const { corners } = tree;
  const at = triangle * 9;
  const ax = corners[at],
    ay = corners[at + 3],
    az = corners[at + 6];
  const ux = corners[at + 1] - ax,
    uy = corners[at + 4] - ay,
    uz = corners[at + 7] - az;
  const vx = corners[at + 2] - ax,
    vy = corners[at + 5] - ay,
    vz = corners[at + 8] - az;
  const nx = uy * vz - uz * vy,
    ny = uz * vx - ux * vz,
    nz = ux * vy - uy * vx;
  const dx = ray[DIRECTION],
    dy = ray[DIRECTION + 1],
    dz = ray[DIRECTION + 2];
  const backFace = nx * dx + ny * dy + nz * dz > 0;
  const scale = (1 - 2 * +backFace) / Math.sqrt(nx * nx + ny * ny + nz * nz);
  const distance = ray[LIMIT];
  const { point, normal } = hit;
  hit.distance = distance;
  point.x = ray[ORIGIN] + dx * distance;
  point.y = ray[ORIGIN + 1] + dy * distance;
  point.z = ray[ORIGIN + 2] + dz * distance;
  // Adding zero turns -0 into 0.
  normal.x = nx * scale + 0;
  normal.y = ny * scale + 0;
  normal.z = nz * scale + 0;
  hit.triangle = triangle;
  hit.layer = layerOf(tree, triangle);
  hit.backFace = backFace;
  hit.depth = 0;
}
