// Measures a level's rooms with a few hundred upward rays. They are sorted along x and each triangle is offered to
// those under it, in one pass. Building a collision tree for so few rays takes longer, and would need another package.
import { createVec3, type Vec3Like } from '../../algebra/vec3';
import type { IndexedMesh } from '../../mesh/mesh';
import { areaVector } from './area-vector';

const RAYS = 400;

interface UpwardRay extends Vec3Like {
  /** The distance to the nearest face overhead. */
  reach: number;
  /** Whether that face looks down. One that looks up is the top of something that stands on this floor. */
  meetsCeiling: boolean;
}

/** The median height from floor to ceiling, or 0 for a level that is mostly under the sky. */
export function measureHeadroom(mesh: IndexedMesh, clearance: number): number {
  const rays = spreadOverFloors(mesh, clearance).sort((a, b) => a.x - b.x);
  const { positions: p, indices } = mesh;
  const normal = createVec3();
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const a = indices[triangle * 3] * 3;
    const b = indices[triangle * 3 + 1] * 3;
    const c = indices[triangle * 3 + 2] * 3;
    areaVector(mesh, triangle, normal);
    if (normal.y === 0) continue;
    const right = Math.max(p[a], p[b], p[c]);
    for (let i = firstFrom(rays, Math.min(p[a], p[b], p[c])); i < rays.length && rays[i].x <= right; i++) {
      const ray = rays[i];
      const [x, z] = [ray.x - p[a], ray.z - p[a + 2]];
      const towardB = (z * (p[c] - p[a]) - x * (p[c + 2] - p[a + 2])) / (2 * normal.y);
      const towardC = (x * (p[b + 2] - p[a + 2]) - z * (p[b] - p[a])) / (2 * normal.y);
      if (towardB < 0 || towardC < 0 || towardB + towardC > 1) continue;
      const reach = p[a + 1] + towardB * (p[b + 1] - p[a + 1]) + towardC * (p[c + 1] - p[a + 1]) - ray.y;
      if (reach < 0 || reach >= ray.reach) continue;
      ray.reach = reach;
      ray.meetsCeiling = normal.y < 0;
    }
  }
  const heights = rays.filter(({ meetsCeiling }) => meetsCeiling).map(({ reach }) => reach);
  return heights.length < RAYS / 2 ? 0 : heights.sort((a, b) => a - b)[heights.length >> 1];
}

function spreadOverFloors(mesh: IndexedMesh, clearance: number): UpwardRay[] {
  const { positions, indices } = mesh;
  const normal = createVec3();
  const floorAreas = Float64Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const area = areaVector(mesh, triangle, normal);
    return normal.y > 0.9 * area ? area : 0;
  });
  const spacing = floorAreas.reduce((sum, area) => sum + area, 0) / RAYS;
  const rays: UpwardRay[] = [];
  let owed = 0;
  for (let triangle = 0; spacing > 0 && triangle < floorAreas.length; triangle++) {
    for (owed += floorAreas[triangle]; owed >= spacing; owed -= spacing) {
      const [x, y, z] = [0, 1, 2].map((axis) =>
        [0, 1, 2].reduce((sum, corner) => sum + positions[indices[triangle * 3 + corner] * 3 + axis] / 3, 0),
      );
      rays.push({ x, y: y + clearance, z, reach: Infinity, meetsCeiling: false });
    }
  }
  return rays;
}

function firstFrom(rays: readonly UpwardRay[], x: number): number {
  let [low, high] = [0, rays.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rays[middle].x < x) low = middle + 1;
    else high = middle;
  }
  return low;
}
