// Distances between any two convex cores, from their support points alone (Gilbert, Johnson and Keerthi, 1988).
import { dot, Vector } from '../vector';
import type { Piece } from './convex';
import { MET, type Gap } from './gap';
import { Simplex } from './simplex';

/** Shapes with flat faces settle in a few rounds. Curved ones only come ever nearer. */
const MAX_ROUNDS = 48;
const SETTLED = 1e-10;

/** Measures from a shape at `centre` to a target at the origin, into a {@link Gap}. */
export class ConvexGauge {
  private readonly simplex = new Simplex();
  private readonly direction = new Vector();
  private readonly opposite = new Vector();
  private readonly onShape = new Vector();
  private readonly onTarget = new Vector();

  constructor(private readonly gap: Gap) {}

  /** The distance is that of a plane which truly parts them, so it never overshoots, and a sweep cannot tunnel. */
  measure(shape: Piece, centre: Vector, target: Piece): void {
    const { gap, simplex, direction, onShape, onTarget } = this;
    if (!direction.copy(centre).normalize()) direction.y = 1;
    simplex.count = 0;
    gap.distance = 0;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.findLowest(shape, centre, target);
      const parting = dot(onShape, direction).value;
      if (parting > gap.distance) {
        gap.distance = parting;
        gap.normal.copy(direction);
      }
      if (round > 0 && Math.sqrt(simplex.squaredDistance) - gap.distance <= SETTLED) break;
      simplex.points[simplex.count].copy(onShape);
      simplex.sources[simplex.count].copy(onTarget);
      if (!simplex.grow() || simplex.squaredDistance <= MET * MET) break;
      direction.copy(simplex.nearest).normalize();
    }
    gap.point.copy(simplex.witness);
  }

  /**
   * For cores that have met: finds a short way out, as a normal and a distance below zero. It tries the directions of
   * faces and of pairs of edges, so it is the shortest way for boxes, capsules and triangles.
   */
  measureEscape(shape: Piece, centre: Vector, target: Piece): void {
    const { direction } = this;
    this.gap.distance = -Infinity;
    for (let j = 0; j < target.axes.length; j++) {
      direction.copy(target.axes[j]);
      this.tryEscape(shape, centre, target);
    }
    for (let i = 0; i < shape.axes.length; i++) {
      direction.copy(shape.axes[i]);
      this.tryEscape(shape, centre, target);
      for (let j = 0; j < target.axes.length; j++) {
        direction.cross(shape.axes[i], target.axes[j]);
        this.tryEscape(shape, centre, target);
      }
    }
  }

  private tryEscape(shape: Piece, centre: Vector, target: Piece): void {
    const { gap, direction } = this;
    if (!direction.normalize()) return;
    for (let side = 0; side < 2; side++, direction.negate()) {
      this.findLowest(shape, centre, target);
      const parting = dot(this.onShape, direction).value;
      if (parting <= gap.distance + MET) continue;
      gap.distance = parting;
      gap.normal.copy(direction);
    }
  }

  /** Finds the point of the shape, less the point of the target, that lies least far along `direction`. */
  private findLowest(shape: Piece, centre: Vector, target: Piece): void {
    const { gap, direction, onShape, onTarget } = this;
    shape.support(this.opposite.copy(direction).negate(), onShape, gap.first);
    target.support(direction, onTarget, gap.first);
    onShape.add(centre).subtract(onTarget);
  }
}
