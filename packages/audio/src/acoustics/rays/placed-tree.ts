import { invertMat4, type Mat4Like } from '@engine/math';
import { Point } from './point';
import type { TriangleTree } from './triangle-tree';

/** The triangles of a thing that moves, and where it is now. */
export class PlacedTree {
  readonly tree: TriangleTree;
  readonly matrix = new Float64Array(16);
  readonly inverse = new Float64Array(16);
  /** A box that holds it, by its middle and half its size. */
  readonly centre = new Point();
  readonly reach = new Point();
  /** False until it is placed, and while its matrix squashes it flat. */
  isPresent = false;
  /** How far a door stands open, and the count of changes at which that was measured. */
  openness = 0.5;
  opennessAt = -1;
  #local = new Point();

  constructor(tree: TriangleTree) {
    this.tree = tree;
  }

  isAt(matrix: Mat4Like, metres: number): boolean {
    for (let i = 0; i < 15; i++) if (this.matrix[i] !== (i < 12 ? matrix[i] : matrix[i] * metres)) return false;
    return this.matrix[15] === 1;
  }

  /** The tree is in metres already, so `metres`, the length of one unit of the matrix's world, scales only its translation. */
  place(matrix: Mat4Like, metres: number): void {
    const m = this.matrix;
    for (let i = 0; i < 15; i++) m[i] = i < 12 ? matrix[i] : matrix[i] * metres;
    m[15] = 1;
    this.isPresent = invertMat4(m, this.inverse);
    const b = this.tree.bounds;
    this.centre.transform(m, this.centre.set(b[0] + b[3], b[1] + b[4], b[2] + b[5]).scale(0.5));
    const x = (b[3] - b[0]) / 2;
    const y = (b[4] - b[1]) / 2;
    const z = (b[5] - b[2]) / 2;
    this.reach.set(
      Math.abs(m[0]) * x + Math.abs(m[4]) * y + Math.abs(m[8]) * z,
      Math.abs(m[1]) * x + Math.abs(m[5]) * y + Math.abs(m[9]) * z,
      Math.abs(m[2]) * x + Math.abs(m[6]) * y + Math.abs(m[10]) * z,
    );
  }

  /** Whether a segment comes within about `margin` of its box. */
  isNear(from: Point, to: Point, margin: number): boolean {
    const { centre, reach } = this;
    const dx = (to.x - from.x) / 2;
    const x = from.x + dx - centre.x;
    const rx = reach.x + margin;
    if (Math.abs(x) > rx + Math.abs(dx)) return false;
    const dz = (to.z - from.z) / 2;
    const z = from.z + dz - centre.z;
    const rz = reach.z + margin;
    if (Math.abs(z) > rz + Math.abs(dz)) return false;
    const dy = (to.y - from.y) / 2;
    if (Math.abs(from.y + dy - centre.y) > reach.y + margin + Math.abs(dy)) return false;
    return this.isPresent && Math.abs(x * dz - z * dx) <= rx * Math.abs(dz) + rz * Math.abs(dx);
  }

  /** Whether a point is within the box of its own axes. */
  contains(point: Point): boolean {
    const { x, y, z } = this.#local.transform(this.inverse, point);
    const b = this.tree.bounds;
    return x >= b[0] && y >= b[1] && z >= b[2] && x <= b[3] && y <= b[4] && z <= b[5];
  }
}
