import { copyQuat, copyVec3, EngineError, normalizeQuat, type QuatLike, type Vec3Like } from '@engine/math';
import type { Pose } from '../bodies/solid';
import type { SandRegion } from './types';

/** No coordinate may be further out than this, in metres. */
const FURTHEST = 1e7;

export function checkRange(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const shown = typeof value === 'string' ? `the text "${value}"` : value;
  throw new EngineError('BAD_OPTION', `${name} is ${shown}. Give a number from ${min} to ${max}.`);
}

export function checkCount(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(checkRange(name, value, min, max))) return value;
  throw new EngineError('BAD_OPTION', `${name} is ${value}. Give a whole number from ${min} to ${max}.`);
}

export function checkPoint(name: string, point: Vec3Like, code = 'BAD_OPTION'): Vec3Like {
  const isNumeric = Number.isFinite(point?.x) && Number.isFinite(point.y) && Number.isFinite(point.z);
  if (isNumeric && Math.max(Math.abs(point.x), Math.abs(point.y), Math.abs(point.z)) <= FURTHEST) return point;
  const shown = point ? `(${point.x}, ${point.y}, ${point.z})` : point;
  throw new EngineError(code, `${name} is ${shown}. Give { x, y, z }, each finite and within ${FURTHEST} of zero.`);
}

/** Copies a pose into `out` if all of it is sound. With no rotation, `out` keeps its own. */
export function readPose(position: Vec3Like, rotation: QuatLike | null | undefined, out: Pose): Pose {
  checkPoint('The position', position, 'BAD_POSE');
  if (rotation) {
    const { x, y, z, w } = rotation;
    const squared = x * x + y * y + z * z + w * w;
    if (!(squared > 1e-12 && squared < Infinity)) {
      const message = `The rotation is (${x}, ${y}, ${z}, ${w}). Give a quaternion { x, y, z, w }, finite and not zero.`;
      throw new EngineError('BAD_POSE', message);
    }
    // Normalising again may flip a last bit, and a body given its own rotation would never rest.
    if (Math.abs(squared - 1) < 1e-14) copyQuat(rotation, out.rotation);
    else normalizeQuat(rotation, out.rotation);
  }
  copyVec3(position, out.position);
  return out;
}

/** A region that lies within the field, which it is all of unless given. */
export function readRegion(region: SandRegion | undefined, field: { columns: number; rows: number }): SandRegion {
  if (region === undefined) return { column: 0, row: 0, columns: field.columns, rows: field.rows };
  const column = checkCount('region.column', region?.column, 0, field.columns - 1);
  const row = checkCount('region.row', region.row, 0, field.rows - 1);
  const columns = checkCount('region.columns', region.columns, 1, field.columns - column);
  return { column, row, columns, rows: checkCount('region.rows', region.rows, 1, field.rows - row) };
}
