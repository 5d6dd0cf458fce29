import { dot, Vector } from '../vector';
import type { Piece } from './convex';
import type { Transform } from './transform';

/** One triangle, measured from a point near the query so that no precision is lost far from the origin. */
export class Triangle implements Piece {
  readonly radius = 0;
  readonly a = new Vector();
  readonly b = new Vector();
  readonly c = new Vector();
  readonly ab = new Vector();
  readonly bc = new Vector();
  readonly ca = new Vector();
  /** A unit vector out of the front, or zero for a sliver too thin to have one. */
  readonly normal = new Vector();
  readonly axes = [this.normal, this.ab, this.bc, this.ca];

  read(corners: Float32Array, triangle: number, origin: Vector): void {
    const { a, b, c } = this;
    const at = triangle * 9;
    a.x = corners[at] - origin.x;
    b.x = corners[at + 1] - origin.x;
    c.x = corners[at + 2] - origin.x;
    a.y = corners[at + 3] - origin.y;
    b.y = corners[at + 4] - origin.y;
    c.y = corners[at + 5] - origin.y;
    a.z = corners[at + 6] - origin.z;
    b.z = corners[at + 7] - origin.z;
    c.z = corners[at + 8] - origin.z;
  }

  /** Takes the corners to the world's space. In a mirror two change places, so that the front stays the front. */
  transform(transform: Transform): void {
    const { a, b, c, ab } = this;
    transform.toWorld(a);
    transform.toWorld(b);
    transform.toWorld(c);
    if (!transform.isMirrored) return;
    ab.copy(b);
    b.copy(c);
    c.copy(ab);
  }

  /** Works out the edges and the normal from the corners. */
  finish(): void {
    const { a, b, c, ab, bc, ca, normal } = this;
    const ux = (ab.x = b.x - a.x),
      uy = (ab.y = b.y - a.y),
      uz = (ab.z = b.z - a.z);
    const vx = (bc.x = c.x - b.x),
      vy = (bc.y = c.y - b.y),
      vz = (bc.z = c.z - b.z);
    ca.x = a.x - c.x;
    ca.y = a.y - c.y;
    ca.z = a.z - c.z;
    const x = uy * vz - uz * vy,
      y = uz * vx - ux * vz,
      z = ux * vy - uy * vx;
    const squared = x * x + y * y + z * z;
    const hasPlane = squared > 1e-18 * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
    const scale = hasPlane ? 1 / Math.sqrt(squared) : 0;
    normal.x = x * scale;
    normal.y = y * scale;
    normal.z = z * scale;
  }

  support(direction: Vector, out: Vector): void {
    const a = dot(direction, this.a).value,
      b = dot(direction, this.b).value,
      c = dot(direction, this.c).value;
    out.copy(a >= b && a >= c ? this.a : b >= c ? this.b : this.c);
  }

  /** Whether a point lies strictly within the triangle, seen along the normal. */
  covers(point: Vector): boolean {
    const { a, b, c, normal } = this;
    return (
      isInside(a, this.ab, normal, point) && isInside(b, this.bc, normal, point) && isInside(c, this.ca, normal, point)
    );
  }
}

function isInside(start: Vector, edge: Vector, normal: Vector, point: Vector): boolean {
  const x = point.x - start.x,
    y = point.y - start.y,
    z = point.z - start.z;
  return (
    normal.x * (edge.y * z - edge.z * y) + normal.y * (edge.z * x - edge.x * z) + normal.z * (edge.x * y - edge.y * x) >
    0
  );
}
