import { dot, Vector } from '../vector';

/** Up to four points of the difference of two shapes, with the point among them that is nearest to the origin. */
export class Simplex {
  count = 0;
  readonly points = [new Vector(), new Vector(), new Vector(), new Vector()];
  /** The point of the target that each came from. */
  readonly sources = [new Vector(), new Vector(), new Vector(), new Vector()];
  readonly nearest = new Vector();
  /** The same blend of the sources as `nearest` is of the points. */
  readonly witness = new Vector();
  squaredDistance = 0.5;
  private readonly blend = new Float64Array(4);
  /** The point being tried, and the blend that gives it. */
  private readonly candidate = new Vector();
  private readonly weights = new Float64Array(4);
  private readonly edge = new Vector();
  private readonly other = new Vector();
  private readonly normal = new Vector();
  private readonly spare = new Vector();

  /**
   * Takes in the point at `count`, and drops the points that the nearest one does not lean on. Returns false, and keeps
   * what it had, where the new point brings it no nearer.
   */
  grow(): boolean {
    const last = this.count;
    const before = (this.squaredDistance = last === 0 ? Infinity : this.squaredDistance);
    this.tryCorner(last);
    for (let i = 0; i < last; i++) {
      this.tryEdge(i, last);
      for (let j = 0; j < i; j++) this.tryFace(j, i, last);
    }
    if (last === 3) this.tryInside();
    if (this.squaredDistance >= before) return false;
    const { points, sources, witness, blend } = this;
    this.count = 0;
    witness.clear();
    for (let i = 0; i <= last; i++) {
      if (blend[i] === 0) continue;
      witness.x += sources[i].x * blend[i];
      witness.y += sources[i].y * blend[i];
      witness.z += sources[i].z * blend[i];
      points[this.count].copy(points[i]);
      sources[this.count++].copy(sources[i]);
    }
    return true;
  }

  private tryCorner(i: number): void {
    const { weights, candidate } = this;
    clearWeights(weights);
    weights[i] = 1;
    candidate.copy(this.points[i]);
    this.keepIfNearer();
  }

  private tryEdge(i: number, j: number): void {
    const { weights, candidate, edge, spare } = this;
    const from = this.points[i];
    edge.copy(this.points[j]).subtract(from);
    const squared = dot(edge, edge).value;
    const along = -dot(from, edge).value / squared;
    if (!(along > 0 && along < 1)) return;
    clearWeights(weights);
    weights[i] = 1 - along;
    weights[j] = along;
    // Two cross products keep the answer square to the edge, however short it is beside the points.
    candidate.cross(edge, spare.cross(from, edge));
    candidate.x /= squared;
    candidate.y /= squared;
    candidate.z /= squared;
    this.keepIfNearer();
  }

  private tryFace(i: number, j: number, k: number): void {
    const { weights, candidate, edge, other, normal, spare } = this;
    const a = this.points[i],
      b = this.points[j],
      c = this.points[k];
    normal.cross(edge.copy(b).subtract(a), other.copy(c).subtract(a));
    const squared = dot(normal, normal).value;
    if (squared <= 1e-22 * dot(edge, edge).value * dot(other, other).value) return;
    clearWeights(weights);
    weights[j] = dot(normal, spare.cross(other, a)).value / squared;
    weights[k] = dot(normal, spare.cross(a, edge)).value / squared;
    weights[i] = 1 - weights[j] - weights[k];
    if (!(weights[i] > 0 && weights[j] > 0 && weights[k] > 0)) return;
    const height = dot(normal, a).value / squared;
    candidate.x = normal.x * height;
    candidate.y = normal.y * height;
    candidate.z = normal.z * height;
    this.keepIfNearer();
  }

  private tryInside(): void {
    const { points, weights, candidate, edge, other, normal } = this;
    let volume = 0;
    for (let i = 0; i < 4; i++) {
      const a = points[(i + 1) & 3];
      normal.cross(edge.copy(points[(i + 2) & 3]).subtract(a), other.copy(points[(i + 3) & 3]).subtract(a));
      weights[i] = i & 1 ? -dot(normal, a).value : dot(normal, a).value;
      volume += weights[i];
    }
    for (let i = 0; i < 4; i++) {
      weights[i] /= volume;
      if (!(weights[i] > 0 && weights[i] < 1)) return;
    }
    candidate.clear();
    this.keepIfNearer();
  }

  private keepIfNearer(): void {
    const { weights, candidate } = this;
    const squared = dot(candidate, candidate).value;
    if (squared >= this.squaredDistance) return;
    this.squaredDistance = squared;
    this.nearest.copy(candidate);
    for (let i = 0; i < 4; i++) this.blend[i] = weights[i];
  }
}

function clearWeights(weights: Float64Array): void {
  weights[0] = weights[1] = weights[2] = weights[3] = 0;
}
