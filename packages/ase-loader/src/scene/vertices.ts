import { determinantMat4, type Mat4Like } from '@engine/math';
import type { MeshData } from './types';

/** The first `count` points of a flat list, moved by `m`. */
export function transformPoints(m: Mat4Like, points: ArrayLike<number>, count = points.length / 3): Float32Array {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , tx, ty, tz] = Array.from(m);
  const out = new Float32Array(count * 3);
  for (let i = 0; i < out.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    out[i] = xx * x + yx * y + zx * z + tx;
    out[i + 1] = xy * x + yy * y + zy * z + ty;
    out[i + 2] = xz * x + yz * y + zz * z + tz;
  }
  return out;
}

/** The normals of a surface that `m` has moved, at unit length. A zero normal stays zero. */
export function transformNormals(
  m: Mat4Like,
  normals: Float32Array,
  out: Float32Array = new Float32Array(normals.length),
): Float32Array {
  // The cofactors, which point as the inverse transpose does but exist for every matrix.
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = [0, 1, 2].flatMap((column) => {
    const a = ((column + 1) % 3) * 4;
    const b = ((column + 2) % 3) * 4;
    return [
      m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1],
      m[a + 2] * m[b] - m[a] * m[b + 2],
      m[a] * m[b + 1] - m[a + 1] * m[b],
    ];
  });
  const sign = isMirror(m) ? -1 : 1;
  for (let i = 0; i < normals.length; i += 3) {
    const x = xx * normals[i] + yx * normals[i + 1] + zx * normals[i + 2];
    const y = xy * normals[i] + yy * normals[i + 1] + zy * normals[i + 2];
    const z = xz * normals[i] + yz * normals[i + 1] + zz * normals[i + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    const factor = length > 0 ? sign / length : 0;
    // Adding zero turns -0 into 0.
    out[i] = x * factor + 0;
    out[i + 1] = y * factor + 0;
    out[i + 2] = z * factor + 0;
  }
  return out;
}

export function isMirror(m: Mat4Like): boolean {
  return determinantMat4(m) < 0;
}

/** Swaps the last two corners of every triangle, in place. */
export function reverseTriangles<T extends Int32Array | Uint32Array>(corners: T): T {
  for (let i = 0; i < corners.length; i += 3) {
    const second = corners[i + 1];
    corners[i + 1] = corners[i + 2];
    corners[i + 2] = second;
  }
  return corners;
}

/** The same surface in another space, with its fronts still in front. */
export function transformMesh(m: Mat4Like, mesh: MeshData): MeshData {
  const moved: MeshData = {
    ...mesh,
    positions: transformPoints(m, mesh.positions),
    normals: transformNormals(m, mesh.normals),
    indices: isMirror(m) ? reverseTriangles(mesh.indices.slice()) : mesh.indices,
  };
  if (mesh.frames) {
    moved.frames = mesh.frames.map(({ positions, normals }) => ({
      positions: transformPoints(m, positions),
      normals: transformNormals(m, normals),
    }));
  }
  return moved;
}

/** The rows of `values` that `rows` names, in that order. Row -1 is all `fallback`. */
export function gather(values: ArrayLike<number>, width: number, rows: ArrayLike<number>, fallback = 0): Float32Array {
  const out = new Float32Array(rows.length * width);
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] * width;
    for (let k = 0; k < width; k++) out[i * width + k] = from < 0 ? fallback : values[from + k];
  }
  return out;
}
