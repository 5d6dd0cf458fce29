// A corner is in front of a plane, behind it, or on it. With only the first two cases, a cut that grazes a corner would
// leave a sliver too thin to have a normal.
import { createVec3, type Vec3Like } from '../algebra/vec3';
import { EngineError } from '../engine-error';
import { ON_EPSILON, type Plane, type Side } from './plane';

/** A flat polygon. Its front is the side from which its corners run anticlockwise. */
export interface Polygon {
  /** x, y, z of each corner. */
  positions: number[];
  /** Flat arrays with the same count of numbers for each corner: `uvs`, `normals`, or anything else. */
  attributes?: Record<string, number[]>;
}

/** The parts of a polygon on each side of a plane. */
export interface PolygonHalves<T extends Polygon = Polygon> {
  /** The part in front, or null. */
  front: T | null;
  /** The part behind, or null. */
  back: T | null;
}

/** A place on the outline: `fraction` of the way from one corner to another. */
type OutlinePoint = [from: number, to: number, fraction: number];

const scratch = /* @__PURE__ */ createVec3();

/** Twice the area, along the normal. It is measured from the first corner, to keep digits far from the origin. */
function areaVector({ positions: p }: Polygon, out: Vec3Like): number {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let b = 3, c = 6; c < p.length; b = c, c += 3) {
    x += (p[b + 1] - p[1]) * (p[c + 2] - p[2]) - (p[b + 2] - p[2]) * (p[c + 1] - p[1]);
    y += (p[b + 2] - p[2]) * (p[c] - p[0]) - (p[b] - p[0]) * (p[c + 2] - p[2]);
    z += (p[b] - p[0]) * (p[c + 1] - p[1]) - (p[b + 1] - p[1]) * (p[c] - p[0]);
  }
  const length = Math.sqrt(x * x + y * y + z * z);
  out.x = length && x / length;
  out.y = length && y / length;
  out.z = length && z / length;
  return length;
}

/** The area of a polygon, convex or not. */
export function polygonArea(polygon: Polygon): number {
  return areaVector(polygon, scratch) / 2;
}

/** The unit normal of a polygon, convex or not; zero where it has no area. */
export function polygonNormal<T extends Vec3Like>(polygon: Polygon, out: T): T {
  areaVector(polygon, out);
  return out;
}

function heightOf({ positions }: Polygon, corner: number, { normal, offset }: Plane, epsilon: number): number {
  const at = corner * 3;
  const height = normal.x * positions[at] + normal.y * positions[at + 1] + normal.z * positions[at + 2] - offset;
  return Math.abs(height) <= epsilon ? 0 : height;
}

/** Which side of the plane the polygon is on. Corners within `epsilon` of the plane count for neither side. */
export function classifyPolygon(polygon: Polygon, plane: Plane, epsilon = ON_EPSILON): Side | 'spanning' {
  let front = false;
  let back = false;
  for (let corner = 0; corner * 3 < polygon.positions.length; corner++) {
    const height = heightOf(polygon, corner, plane, epsilon);
    front ||= height > 0;
    back ||= height < 0;
  }
  return front ? (back ? 'spanning' : 'front') : back ? 'back' : 'on';
}

/**
 * Cuts a convex polygon by a plane. Attributes are blended linearly along the cut, and other fields are copied.
 * A polygon that is not cut is returned as it is; one in the plane goes to the side that it faces.
 * @example const { front, back } = splitPolygon({ positions, attributes: { uvs, normals } }, plane);
 */
export function splitPolygon<T extends Polygon>(polygon: T, plane: Plane, epsilon = ON_EPSILON): PolygonHalves<T> {
  const corners = cornerCount(polygon);
  let side = classifyPolygon(polygon, plane, epsilon);
  if (side === 'on') {
    const { x, y, z } = polygonNormal(polygon, scratch);
    side = x * plane.normal.x + y * plane.normal.y + z * plane.normal.z >= 0 ? 'front' : 'back';
  }
  if (side === 'front') return { front: polygon, back: null };
  if (side === 'back') return { front: null, back: polygon };

  const front: OutlinePoint[] = [];
  const back: OutlinePoint[] = [];
  for (let corner = 0; corner < corners; corner++) {
    const next = (corner + 1) % corners;
    const here = heightOf(polygon, corner, plane, epsilon);
    const there = heightOf(polygon, next, plane, epsilon);
    if (here >= 0) front.push([corner, corner, 0]);
    if (here <= 0) back.push([corner, corner, 0]);
    if (here * there >= 0) continue;
    // Always from the front corner: the neighbour that shares this edge then gets the same bits, and no crack opens.
    const cut: OutlinePoint = here > 0 ? [corner, next, here / (here - there)] : [next, corner, there / (there - here)];
    front.push(cut);
    back.push(cut);
  }
  return { front: resample(polygon, front), back: resample(polygon, back) };
}

function resample<T extends Polygon>(polygon: T, outline: OutlinePoint[]): T {
  const corners = polygon.positions.length / 3;
  const blend = (values: number[]): number[] => {
    const size = values.length / corners;
    const blended: number[] = [];
    for (const [from, to, fraction] of outline) {
      for (let i = 0; i < size; i++) {
        const start = values[from * size + i];
        blended.push(start + (values[to * size + i] - start) * fraction);
      }
    }
    return blended;
  };
  const part = { ...polygon, positions: blend(polygon.positions) };
  if (polygon.attributes) {
    part.attributes = {};
    for (const [name, values] of Object.entries(polygon.attributes)) part.attributes[name] = blend(values);
  }
  return part;
}

/** Counts the corners, and refuses a polygon whose arrays disagree about that. */
export function cornerCount({ positions, attributes = {} }: Polygon): number {
  const corners = positions.length / 3;
  if (!Number.isInteger(corners) || corners < 3 || !positions.every(Number.isFinite)) {
    throw new EngineError(
      'BAD_POLYGON',
      `A polygon has ${positions.length} coordinates, or one that is not finite. Give x, y, z for three corners or more.`,
    );
  }
  for (const name in attributes) {
    if (attributes[name].length % corners === 0) continue;
    throw new EngineError(
      'BAD_POLYGON',
      `"${name}" has ${attributes[name].length} numbers for ${corners} corners. Give each corner the same count.`,
    );
  }
  return corners;
}
