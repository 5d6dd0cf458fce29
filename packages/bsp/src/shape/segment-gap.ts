// Distances for spheres and capsules, in closed form. Each shape's core runs from `centre - half` to `centre + half`.
import { dot, type Vector } from '../vector';
import { MET, type Gap } from './gap';
import type { Triangle } from './triangle';

export function measureSegmentToTriangle(centre: Vector, half: Vector, triangle: Triangle, gap: Gap): void {
  const nearest = gap.first;
  const { a, normal } = triangle;
  const height = (centre.x - a.x) * normal.x + (centre.y - a.y) * normal.y + (centre.z - a.z) * normal.z;
  const tilt = dot(half, normal).value;
  // The point of the core that is nearest to the plane: where it crosses, or else an end.
  const crosses = Math.abs(height) < Math.abs(tilt);
  const along = crosses ? -height / tilt : height < 0 === tilt < 0 ? -1 : 1;
  nearest.x = centre.x + half.x * along;
  nearest.y = centre.y + half.y * along;
  nearest.z = centre.z + half.z * along;
  if (triangle.covers(nearest)) {
    const above = crosses ? 0 : height + tilt * along;
    const side = height < 0 ? -1 : 1;
    gap.distance = Math.abs(above);
    gap.normal.x = normal.x * side;
    gap.normal.y = normal.y * side;
    gap.normal.z = normal.z * side;
    gap.point.x = nearest.x - normal.x * above;
    gap.point.y = nearest.y - normal.y * above;
    gap.point.z = nearest.z - normal.z * above;
    return;
  }
  // Any other point of the core over the face is farther from it than where the core passes over an edge.
  gap.distance = Infinity;
  keepNearerEdge(centre, half, a, triangle.ab, gap);
  keepNearerEdge(centre, half, triangle.b, triangle.bc, gap);
  keepNearerEdge(centre, half, triangle.c, triangle.ca, gap);
  finishEdges(gap);
}

/** The target's core is centred on the origin. */
export function measureSegmentToSegment(centre: Vector, half: Vector, targetHalf: Vector, gap: Gap): void {
  gap.distance = Infinity;
  keepNearerEdge(centre, half, gap.first.copy(targetHalf).negate(), gap.second.copy(targetHalf).add(targetHalf), gap);
  finishEdges(gap);
}

/** Leaves the distance squared and the normal unscaled, until {@link finishEdges}. */
function keepNearerEdge(centre: Vector, half: Vector, from: Vector, edge: Vector, gap: Gap): void {
  const { x: hx, y: hy, z: hz } = half;
  const { x: ex, y: ey, z: ez } = edge;
  const rx = centre.x - from.x,
    ry = centre.y - from.y,
    rz = centre.z - from.z;
  const hh = hx * hx + hy * hy + hz * hz,
    ee = ex * ex + ey * ey + ez * ez,
    he = hx * ex + hy * ey + hz * ez;
  const hr = hx * rx + hy * ry + hz * rz,
    er = ex * rx + ey * ry + ez * rz;
  // From the cross product, since hh * ee - he * he cancels for an edge that is nearly parallel to the core.
  const nx = hy * ez - hz * ey,
    ny = hz * ex - hx * ez,
    nz = hx * ey - hy * ex;
  const nn = nx * nx + ny * ny + nz * nz;
  let onCore = 0;
  if (nn > 1e-24 * hh * ee) {
    onCore = (nx * (ey * rz - ez * ry) + ny * (ez * rx - ex * rz) + nz * (ex * ry - ey * rx)) / nn;
    onCore = onCore < -1 ? -1 : onCore > 1 ? 1 : onCore;
  }
  let onEdge = ee > 0 ? (er + he * onCore) / ee : 0;
  if (onEdge <= 0 || onEdge >= 1) {
    onEdge = onEdge <= 0 ? 0 : 1;
    onCore = hh > 0 ? (he * onEdge - hr) / hh : 0;
    onCore = onCore < -1 ? -1 : onCore > 1 ? 1 : onCore;
  }
  const x = rx + hx * onCore - ex * onEdge,
    y = ry + hy * onCore - ey * onEdge,
    z = rz + hz * onCore - ez * onEdge;
  const squared = x * x + y * y + z * z;
  if (squared >= gap.distance) return;
  gap.distance = squared;
  gap.normal.x = x;
  gap.normal.y = y;
  gap.normal.z = z;
  gap.point.x = from.x + ex * onEdge;
  gap.point.y = from.y + ey * onEdge;
  gap.point.z = from.z + ez * onEdge;
}

function finishEdges(gap: Gap): void {
  const distance = Math.sqrt(gap.distance);
  const scale = distance > MET ? 1 / distance : 0;
  gap.distance = distance;
  gap.normal.x *= scale;
  gap.normal.y *= scale;
  gap.normal.z *= scale;
}
