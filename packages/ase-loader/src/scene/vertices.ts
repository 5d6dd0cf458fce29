import { determinantMat4, type Mat4Like } from '@engine/math';
import { inverse, product } from './affine';
import type { MeshData } from './types';

/** The first `count` points of a flat list, moved by `m`. */
export function transformPoints(m: Mat4Like, points: ArrayLike<number>, count = points.length / 3): Float32Array {
  const out = new Float32Array(count * 3);
  for (let i = 0; i < out.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    out[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
    out[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    out[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
  return out;
}

/** Three columns that turn normals as `m` turns surfaces: its cofactors, which unlike its inverse always exist. */
export function normalMatrix(m: Mat4Like): number[] {
  const sign = isMirror(m) ? -1 : 1;
  const columns: number[] = [];
  for (let i = 0; i < 9; i++) {
    const a = ((Math.floor(i / 3) + 1) % 3) * 4;
    const b = (a + 4) % 12;
    columns.push(sign * (m[a + ((i + 1) % 3)] * m[b + ((i + 2) % 3)] - m[a + ((i + 2) % 3)] * m[b + ((i + 1) % 3)]));
  }
  return columns;
}

/** The normals of a surface that `m` has moved, at unit length. A zero normal stays zero. */
export function transformNormals(
  m: Mat4Like,
  normals: Float32Array,
  out: Float32Array = new Float32Array(normals.length),
): Float32Array {
  const n = normalMatrix(m);
  for (let i = 0; i < normals.length; i += 3) {
    const x = n[0] * normals[i] + n[3] * normals[i + 1] + n[6] * normals[i + 2];
    const y = n[1] * normals[i] + n[4] * normals[i + 1] + n[7] * normals[i + 2];
    const z = n[2] * normals[i] + n[5] * normals[i + 1] + n[8] * normals[i + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    const factor = length > 0 ? 1 / length : 0;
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
export function reverseTriangles<T extends Int32Array | Uint32Array | number[]>(corners: T): T {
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
  if (mesh.skin?.inverseBindMatrices) {
    const back = inverse(m);
    moved.skin = {
      ...mesh.skin,
      inverseBindMatrices: mesh.skin.inverseBindMatrices.map((bind) => product(bind, back)),
    };
  }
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
