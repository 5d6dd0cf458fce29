import { mergeMeshes, type Vec3Like } from '@engine/math';

/** Indexed triangles in flat arrays. */
export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

/** `mergeMeshes`, which keeps single precision but cannot say so in its type. */
export function joinTriangles(meshes: readonly Triangles[]): Triangles {
  return mergeMeshes(meshes) as Triangles;
}

/** Returns a triangle's area and writes its unit normal, which points up where it has no area. */
export function measureTriangle({ positions: p, indices }: Triangles, triangle: number, normal: Vec3Like): number {
  const a = indices[triangle * 3] * 3;
  const b = indices[triangle * 3 + 1] * 3;
  const c = indices[triangle * 3 + 2] * 3;
  const x = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
  const y = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
  const z = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
  const length = Math.sqrt(x * x + y * y + z * z);
  normal.x = length > 0 ? x / length : 0;
  normal.y = length > 0 ? y / length : 1;
  normal.z = length > 0 ? z / length : 0;
  return length / 2;
}
