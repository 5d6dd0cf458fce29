import type { Vector } from '../vector';

/** A vector out of a triangle's front, as long as its area. */
export function areaOf(corners: Float32Array, triangle: number, area: Vector): Vector {
  const at = triangle * 9;
  const ux = corners[at + 1] - corners[at],
    uy = corners[at + 4] - corners[at + 3],
    uz = corners[at + 7] - corners[at + 6];
  const vx = corners[at + 2] - corners[at],
    vy = corners[at + 5] - corners[at + 3],
    vz = corners[at + 8] - corners[at + 6];
  area.x = (uy * vz - uz * vy) / 2;
  area.y = (uz * vx - ux * vz) / 2;
  area.z = (ux * vy - uy * vx) / 2;
  return area;
}

/** Whether a triangle's corners are not all on one line. The builder, in assembly/items.ts, decides alike. */
export function hasArea(corners: Float32Array, triangle: number, area: Vector): boolean {
  const { x, y, z } = areaOf(corners, triangle, area);
  return x !== 0 || y !== 0 || z !== 0;
}
