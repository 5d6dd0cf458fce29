import { copyQuat, copyVec3, EngineError, normalizeQuat, type QuatLike, type Vec3Like } from '@engine/math';
import { checkCount, checkPoint } from '@engine/math/check';
import type { Pose } from '../bodies/solid';
import type { SandRegion } from './types';

/** No coordinate may be further out than this, in metres. */
const FURTHEST = 1e7;
const LARGEST_REGION = 8192 * 8192;

/** The shared check of a point, with the limit that keeps a field's sums exact. */
export function checkCoordinates(name: string, point: Vec3Like, code?: EngineError['code']): Vec3Like {
  return checkPoint(name, point, code, FURTHEST);
}

/** Copies a pose into `out` if all of it is sound. With no rotation, `out` keeps its own. */
export function readPose(position: Vec3Like, rotation: QuatLike | null | undefined, out: Pose): Pose {
  checkCoordinates('The position', position, 'BAD_POSE');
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
  region = region === undefined ? { column: 0, row: 0, columns: field.columns, rows: field.rows } : region;
  const column = checkCount('region.column', region?.column, 0, field.columns - 1);
  const row = checkCount('region.row', region.row, 0, field.rows - 1);
  const columns = checkCount('region.columns', region.columns, 1, field.columns - column);
  const rows = checkCount('region.rows', region.rows, 1, field.rows - row);
  if (columns * rows <= LARGEST_REGION) return { column, row, columns, rows };
  throw new EngineError(
    'BAD_OPTION',
    `${columns} × ${rows} cells are too many at once. Give a region of up to 8192 × 8192.`,
  );
}
