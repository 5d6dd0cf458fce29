// Brute force over every triangle. It shares no code and no method with the package.
import { Line3, Triangle, Vector3 } from 'three';
import { orient2d, orient3d } from 'robust-predicates';

export const vec = ({ x, y, z }) => new Vector3(x, y, z);

export class Oracle {
  readonly triangles: Triangle[] = [];
  /** The indices of the triangles that have an area. */
  readonly real: number[] = [];
  private readonly boxes: Float64Array;

  constructor({ positions, indices }) {
    const corner = (i) => new Vector3(...[0, 1, 2].map((axis) => Math.fround(positions[indices[i] * 3 + axis])));
    const boxes: number[] = [];
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [corner(i), corner(i + 1), corner(i + 2)];
      this.triangles.push(new Triangle(a, b, c));
      if (!['xy', 'yz', 'zx'].some(([p, q]) => orient2d(a[p], a[q], b[p], b[q], c[p], c[q]) !== 0)) continue;
      this.real.push(i / 3);
      boxes.push(...a.clone().min(b).min(c).toArray(), ...a.clone().max(b).max(c).toArray());
    }
    this.boxes = new Float64Array(boxes);
  }

  /** Every triangle whose box meets the box round a segment, grown by `reach`. */
  near(from: Vector3, to: Vector3, reach: number): number[] {
    const { x: x0, y: y0, z: z0 } = from.clone().min(to).subScalar(reach);
    const { x: x1, y: y1, z: z1 } = from.clone().max(to).addScalar(reach);
    const { boxes } = this;
    const found: number[] = [];
    for (let i = 0; i < boxes.length; i += 6) {
      if (boxes[i] > x1 || boxes[i + 3] < x0 || boxes[i + 2] > z1 || boxes[i + 5] < z0) continue;
      if (boxes[i + 1] <= y1 && boxes[i + 4] >= y0) found.push(this.real[i / 6]);
    }
    return found;
  }

  /** The triangles that a segment crosses in exact arithmetic, edges included, nearest first. */
  crossings(from: Vector3, to: Vector3) {
    const length = from.distanceTo(to);
    return this.near(from, to, 0)
      .map((triangle) => ({ triangle, distance: crossing(from, to, this.triangles[triangle]) * length }))
      .filter(({ distance }) => distance < Infinity)
      .sort((a, b) => a.distance - b.distance);
  }

  distanceToPoint(triangle: number, point: Vector3) {
    return segmentToTriangle(point, point, this.triangles[triangle]);
  }

  /** The least distance to the level, up to `reach`, of a segment `centre ± half` as its centre goes from `from` to `to`. */
  sweptDistance(from: Vector3, to: Vector3, half: Vector3, reach: number) {
    const quad = [from.clone().sub(half), from.clone().add(half), to.clone().add(half), to.clone().sub(half)];
    const halves = [new Triangle(quad[0], quad[1], quad[2]), new Triangle(quad[0], quad[2], quad[3])];
    const isFlat = halves[0].getArea() > 1e-12;
    const sides = isFlat
      ? [0, 1, 2, 3].map((i) => [quad[i], quad[(i + 1) % 4]])
      : [
          [quad[0], quad[2]],
          [quad[1], quad[3]],
        ];
    const low = quad.reduce((min, point) => min.min(point), quad[0].clone());
    const high = quad.reduce((max, point) => max.max(point), quad[0].clone());
    let least = reach;
    for (const index of this.near(low, high, reach)) {
      const triangle = this.triangles[index];
      for (const [p, q] of sides) least = Math.min(least, segmentToTriangle(p, q, triangle));
      if (!isFlat) continue;
      for (const [p, q] of edgesOf(triangle))
        for (const part of halves) least = Math.min(least, segmentToTriangle(p, q, part));
    }
    return least;
  }
}

const edgesOf = ({ a, b, c }: Triangle) => [
  [a, b],
  [b, c],
  [c, a],
];
const volume = (a, b, c, d) => orient3d(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y, d.z);

/** The share of a segment at which it crosses a triangle, or Infinity. A segment in the triangle's plane does not. */
function crossing(p: Vector3, q: Vector3, { a, b, c }: Triangle) {
  const [before, after] = [volume(a, b, c, p), volume(a, b, c, q)];
  if (before * after > 0 || before === after) return Infinity;
  const [u, v, w] = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
  return Math.min(u, v, w) < 0 && Math.max(u, v, w) > 0 ? Infinity : before / (before - after);
}

const line = new Line3();
const [nearest, normal, u, w, offset] = Array.from({ length: 5 }, () => new Vector3());

function pointToSegment(point: Vector3, a: Vector3, b: Vector3) {
  return a.equals(b) ? point.distanceTo(a) : line.set(a, b).closestPointToPoint(point, true, nearest).distanceTo(point);
}

/** The least of the four ends' distances, and of the lines' distance where their common normal meets both segments. */
export function segmentToSegment(p: Vector3, q: Vector3, a: Vector3, b: Vector3) {
  const ends = Math.min(
    pointToSegment(p, a, b),
    pointToSegment(q, a, b),
    pointToSegment(a, p, q),
    pointToSegment(b, p, q),
  );
  const squared = normal.crossVectors(u.subVectors(q, p), w.subVectors(b, a)).lengthSq();
  if (squared < 1e-22) return ends;
  offset.subVectors(a, p);
  const s = nearest.crossVectors(offset, w).dot(normal) / squared;
  const t = nearest.crossVectors(offset, u).dot(normal) / squared;
  return s > 0 && s < 1 && t > 0 && t < 1 ? Math.min(ends, Math.abs(offset.dot(normal)) / Math.sqrt(squared)) : ends;
}

export function segmentToTriangle(p: Vector3, q: Vector3, triangle: Triangle) {
  if (crossing(p, q, triangle) < Infinity) return 0;
  let least = Infinity;
  for (const [a, b] of edgesOf(triangle)) least = Math.min(least, segmentToSegment(p, q, a, b));
  triangle.getNormal(normal);
  for (const end of [p, q]) {
    const above = nearest.copy(end).add(normal);
    const sides = edgesOf(triangle).map(([a, b]) => volume(end, above, a, b));
    if (Math.min(...sides) <= 0 && Math.max(...sides) >= 0) continue;
    least = Math.min(least, Math.abs(offset.subVectors(end, triangle.a).dot(normal)));
  }
  return least;
}
