import type { Vec3Like } from '@engine/math';
import { invalidDirection, invalidPoint, MAX_COORDINATE } from '../arguments';
import { layerOf, type Tree } from '../bsp';
import type { Hit } from '../hit';
import { Vector } from '../vector';

/** The ray being cast. Doubles wait here, because V8 boxes those that are passed to a call it does not inline. */
class Ray {
  readonly origin = new Vector();
  /** A unit vector. */
  readonly direction = new Vector();
  /** Nothing farther counts. */
  limit = 0.5;
  /** The distance of the last crossing that was found. */
  crossing = 0.5;
  /** The axis along which it moves fastest. */
  mainAxis = 0;
  /** The origin and then the direction, to be read by axis. */
  readonly byAxis = new Float64Array(6);
}

export const ray = new Ray();

export function aimRay(origin: Vec3Like, direction: Vec3Like): void {
  const { x, y, z } = origin;
  const { x: dx, y: dy, z: dz } = direction;
  if (!(Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE)) {
    throw invalidPoint('origin', origin);
  }
  const xx = dx * dx,
    yy = dy * dy,
    zz = dz * dz;
  const length = Math.sqrt(xx + yy + zz);
  if (!(length > 1e-150 && length < Infinity)) throw invalidDirection(direction);
  const scale = 1 / length;
  const { byAxis } = ray;
  byAxis[0] = ray.origin.x = x;
  byAxis[1] = ray.origin.y = y;
  byAxis[2] = ray.origin.z = z;
  byAxis[3] = ray.direction.x = dx * scale;
  byAxis[4] = ray.direction.y = dy * scale;
  byAxis[5] = ray.direction.z = dz * scale;
  // By arithmetic, since branches on a random direction are mispredicted.
  const isZ = +(zz >= xx) & +(zz >= yy);
  ray.mainAxis = (isZ << 1) | (+(yy > xx) & (isZ ^ 1));
}

/** Describes the ray's crossing of a triangle at its `crossing`. */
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
  const { x: dx, y: dy, z: dz } = ray.direction;
  const backFace = nx * dx + ny * dy + nz * dz > 0;
  const scale = (1 - 2 * +backFace) / Math.sqrt(nx * nx + ny * ny + nz * nz);
  const distance = ray.crossing;
  const { point, normal } = hit;
  hit.distance = distance;
  point.x = ray.origin.x + dx * distance;
  point.y = ray.origin.y + dy * distance;
  point.z = ray.origin.z + dz * distance;
  // Adding zero turns -0 into 0.
  normal.x = nx * scale + 0;
  normal.y = ny * scale + 0;
  normal.z = nz * scale + 0;
  hit.triangle = triangle;
  hit.layer = layerOf(tree, triangle);
  hit.backFace = backFace;
  hit.depth = 0;
}
