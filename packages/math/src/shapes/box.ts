import type { Mat4Like } from '../algebra/mat4';
import { copyVec3, createVec3, readVec3, type Vec3Like } from '../algebra/vec3';

/** A box along the axes, its faces included. It is empty where `min` exceeds `max`. */
export interface BoxLike {
  /** The corner with the least x, y and z. */
  min: Vec3Like;
  /** The corner with the greatest. */
  max: Vec3Like;
}

const EMPTY = /* @__PURE__ */ createBox();
const point = /* @__PURE__ */ createVec3();

/** Makes an empty box, ready to grow. */
export function createBox(): BoxLike {
  return { min: createVec3(Infinity, Infinity, Infinity), max: createVec3(-Infinity, -Infinity, -Infinity) };
}

/** Copies `box` into `out`. */
export function copyBox<T extends BoxLike>(box: BoxLike, out: T): T {
  copyVec3(box.min, out.min);
  copyVec3(box.max, out.max);
  return out;
}

/** Whether the box holds no point at all. */
export function isBoxEmpty(box: BoxLike): boolean {
  const { min, max } = box;
  return !(min.x <= max.x && min.y <= max.y && min.z <= max.z);
}

/** Grows `box` just enough to hold `point`. */
export function growBox<T extends BoxLike>(box: T, point: Vec3Like): T {
  const { min, max } = box;
  const { x, y, z } = point;
  if (x < min.x) min.x = x;
  if (y < min.y) min.y = y;
  if (z < min.z) min.z = z;
  if (x > max.x) max.x = x;
  if (y > max.y) max.y = y;
  if (z > max.z) max.z = z;
  return box;
}

/** The box round a flat array of x, y, z. */
export function boxFromPositions<T extends BoxLike>(positions: ArrayLike<number>, out: T): T {
  copyBox(EMPTY, out);
  for (let i = 0; i + 2 < positions.length; i += 3) growBox(out, readVec3(positions, i, point));
  return out;
}

/** The smallest box that holds both. */
export function unionBox<T extends BoxLike>(a: BoxLike, b: BoxLike, out: T): T {
  out.min.x = Math.min(a.min.x, b.min.x);
  out.min.y = Math.min(a.min.y, b.min.y);
  out.min.z = Math.min(a.min.z, b.min.z);
  out.max.x = Math.max(a.max.x, b.max.x);
  out.max.y = Math.max(a.max.y, b.max.y);
  out.max.z = Math.max(a.max.z, b.max.z);
  return out;
}

/** Whether `point` is in the box or on its surface. */
export function boxContains(box: BoxLike, point: Vec3Like): boolean {
  const { min, max } = box;
  const { x, y, z } = point;
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}

/** Whether two boxes share a point. */
export function boxesOverlap(a: BoxLike, b: BoxLike): boolean {
  return (
    Math.max(a.min.x, b.min.x) <= Math.min(a.max.x, b.max.x) &&
    Math.max(a.min.y, b.min.y) <= Math.min(a.max.y, b.max.y) &&
    Math.max(a.min.z, b.min.z) <= Math.min(a.max.z, b.max.z)
  );
}

/** How far `point` is from the box; 0 inside it. */
export function distanceToBox(box: BoxLike, point: Vec3Like): number {
  const { min, max } = box;
  const { x, y, z } = point;
  const gapX = Math.max(min.x - x, 0, x - max.x);
  const gapY = Math.max(min.y - y, 0, y - max.y);
  const gapZ = Math.max(min.z - z, 0, z - max.z);
  return Math.sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ);
}

/** The smallest box that holds a finite `box` after the affine transform `m`. */
export function transformBox<T extends BoxLike>(m: Mat4Like, box: BoxLike, out: T): T {
  if (isBoxEmpty(box)) return copyBox(EMPTY, out);
  const { min, max } = box;
  const halfX = (max.x - min.x) / 2;
  const halfY = (max.y - min.y) / 2;
  const halfZ = (max.z - min.z) / 2;
  const x = min.x + halfX;
  const y = min.y + halfY;
  const z = min.z + halfZ;
  const centreX = m[0] * x + m[4] * y + m[8] * z + m[12];
  const centreY = m[1] * x + m[5] * y + m[9] * z + m[13];
  const centreZ = m[2] * x + m[6] * y + m[10] * z + m[14];
  const reachX = Math.abs(m[0]) * halfX + Math.abs(m[4]) * halfY + Math.abs(m[8]) * halfZ;
  const reachY = Math.abs(m[1]) * halfX + Math.abs(m[5]) * halfY + Math.abs(m[9]) * halfZ;
  const reachZ = Math.abs(m[2]) * halfX + Math.abs(m[6]) * halfY + Math.abs(m[10]) * halfZ;
  out.min.x = centreX - reachX;
  out.min.y = centreY - reachY;
  out.min.z = centreZ - reachZ;
  out.max.x = centreX + reachX;
  out.max.y = centreY + reachY;
  out.max.z = centreZ + reachZ;
  return out;
}
