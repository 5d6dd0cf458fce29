import { composeMat4, createVec3, type BoxLike, type IndexedMesh, type QuatLike } from '@engine/math';

/** A mesh made ready for rasterising, with lengths in cells. */
export interface Shape {
  /** A copy of what the caller gave, in metres. */
  source: IndexedMesh;
  positions: Float64Array;
  indices: Uint32Array;
  /** The triangles that rays might miss, or leave gaps in. */
  thinIndices: Uint32Array;
  bounds: BoxLike;
  /** The furthest vertex from the mesh's origin. */
  radius: number;
  /** Whether it has no inside: a sheet or a cup, and not a solid with at most a small hole. */
  hollow: boolean;
}

/** Where a shape lies on the grid. */
export interface GridPose {
  /** The column that holds its origin. */
  cellX: number;
  cellZ: number;
  /** How far into that column, from 0 to 1. */
  phaseX: number;
  phaseZ: number;
  /** The height of its origin, in units. */
  height: number;
  rotation: QuatLike;
}

const ZERO = createVec3();
const ONE = createVec3(1, 1, 1);

/** Math.hypot need not give the same bits everywhere. */
export function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The matrix of a rigid pose. */
export function matrixOf(rotation: QuatLike, out: Float64Array, position = ZERO): Float64Array {
  return composeMat4(position, rotation, ONE, out);
}

/** The normal of the triangle whose corners start at these places in `p`, as long as twice its area. */
export function areaNormal(p: Float64Array, a: number, b: number, c: number): [number, number, number] {
  const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
  const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}
