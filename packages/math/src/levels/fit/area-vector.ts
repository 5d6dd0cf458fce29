import type { Vec3Like } from '../../algebra/vec3';
import type { IndexedMesh } from '../../mesh/mesh';

/** Writes a triangle's normal, as long as the triangle is large, and returns that area. */
export function areaVector({ positions: p, indices }: IndexedMesh, triangle: number, out: Vec3Like): number {
  const a = indices[triangle * 3] * 3;
  const b = indices[triangle * 3 + 1] * 3;
  const c = indices[triangle * 3 + 2] * 3;
  out.x = ((p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1])) / 2;
  out.y = ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2;
  out.z = ((p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a])) / 2;
  return Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
}
