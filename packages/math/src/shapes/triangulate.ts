import earcut from 'earcut';
import { createVec3 } from '../algebra/vec3';
import { polygonNormal, type Polygon } from './polygon';

const normal = /* @__PURE__ */ createVec3();

/** Cuts a polygon, convex or not, into triangles that face as it does. Gives three corner numbers for each. */
export function triangulatePolygon(polygon: Polygon): number[] {
  const { positions } = polygon;
  const corners = positions.length / 3;
  if (corners === 3) return [0, 1, 2];

  // Seen along the normal's longest axis, with the other two ordered so that the outline runs anticlockwise.
  polygonNormal(polygon, normal);
  const parts = [normal.x, normal.y, normal.z];
  const axis = parts.reduce((best, part, i) => (Math.abs(part) > Math.abs(parts[best]) ? i : best), 0);
  const across = (axis + (parts[axis] < 0 ? 2 : 1)) % 3;
  const up = 3 - axis - across;
  const flat: number[] = [];
  for (let i = 0; i < positions.length; i += 3) flat.push(positions[i + across], positions[i + up]);
  const turn = (a: number, b: number, c: number): number =>
    (flat[2 * b] - flat[2 * a]) * (flat[2 * c + 1] - flat[2 * a + 1]) -
    (flat[2 * b + 1] - flat[2 * a + 1]) * (flat[2 * c] - flat[2 * a]);

  // Other programs fan from the first corner, so where a fan does not fold over, a warped face keeps its diagonal.
  const fan: number[] = [];
  for (let corner = 2; corner < corners; corner++) {
    if (turn(0, corner - 1, corner) < 0) break;
    fan.push(0, corner - 1, corner);
  }
  if (fan.length === 3 * (corners - 2)) return fan;

  const ears = earcut(flat);
  for (let i = 0; i < ears.length; i += 3) {
    if (turn(ears[i], ears[i + 1], ears[i + 2]) < 0) [ears[i + 1], ears[i + 2]] = [ears[i + 2], ears[i + 1]];
  }
  return ears;
}
