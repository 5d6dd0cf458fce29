import type { QuatLike } from '@engine/math';
import { invalidArgument, MAX_COORDINATE } from '../arguments';
import { Pool } from '../pool';
import { dot, Vector } from '../vector';
import { Frame } from './frame';
import type { BoxShape, CapsuleShape, ConvexShape, Shape } from './shape';

/** Shapes that overlap by less than this only touch. */
export const TOUCH = 1e-6;
/** The least radius. It keeps the cores of touching shapes apart, so that a direction between them exists. */
const LEAST_RADIUS = 4 * TOUCH;

/** Anything that the distance between two things can be measured for: a core, grown all over by a radius. */
export interface Piece {
  readonly radius: number;
  /** The core's point that lies farthest along a unit vector, measured from the piece's centre. `local` is working room. */
  support(direction: Vector, out: Vector, local: Vector): void;
  /** Directions of its edges, and of its faces' normals where those are no edges. */
  readonly axes: readonly Vector[];
}

/** The working room of {@link Convex.setCustom}. */
const measurements = new Pool(() => ({ axis: new Vector(), farthest: new Vector(), local: new Vector() }));

/** A shape, checked and put in the form that queries use. */
export class Convex implements Piece {
  radius = 0.5;
  /** Half the size of the box round it. */
  readonly extent = new Vector();
  /** Whether the core is the segment from `-half` to `half`, as in spheres and capsules. */
  isSegment = true;
  /** Whether it is a sphere, or a capsule that stands upright. */
  isUpright = true;
  readonly half = new Vector();
  readonly frame = new Frame();
  readonly axes = [this.frame.x, this.frame.y, this.frame.z];
  private readonly halfExtents = new Vector();
  private custom: ConvexShape | undefined = undefined;
  private inset = 0.5;

  /** `rotation` replaces the shape's own. */
  set(shape: Shape, rotation?: QuatLike): void {
    const kind = shape?.kind;
    this.custom = undefined;
    if (kind === 'sphere') {
      this.frame.set(undefined);
      this.radius = shape.radius;
      this.half.clear();
      this.finishSegment();
    } else if (kind === 'capsule') this.setCapsule(shape, rotation);
    else if (kind === 'box') this.setBox(shape, rotation);
    else if (kind === 'convex') this.setCustom(shape, rotation);
    else throw invalidArgument("The shape's kind", kind, "'sphere', 'capsule', 'box' or 'convex'");
  }

  /** Makes this a sphere or capsule, once `radius` and `half` are set. */
  finishSegment(): void {
    this.checkRadius();
    if (this.radius < LEAST_RADIUS) this.radius = LEAST_RADIUS;
    this.isSegment = true;
    this.isUpright = this.half.x === 0 && this.half.z === 0;
    this.extent.x = Math.abs(this.half.x) + this.radius;
    this.extent.y = Math.abs(this.half.y) + this.radius;
    this.extent.z = Math.abs(this.half.z) + this.radius;
  }

  support(direction: Vector, out: Vector, local: Vector): void {
    if (this.isSegment) {
      out.copy(this.half);
      if (dot(direction, out).value < 0) out.negate();
      return;
    }
    this.frame.turnBack(local.copy(direction));
    if (this.custom) {
      this.custom.support(local, out);
      out.takePoint('The point that support() gave', out);
      out.x *= this.inset;
      out.y *= this.inset;
      out.z *= this.inset;
    } else {
      out.x = local.x < 0 ? -this.halfExtents.x : this.halfExtents.x;
      out.y = local.y < 0 ? -this.halfExtents.y : this.halfExtents.y;
      out.z = local.z < 0 ? -this.halfExtents.z : this.halfExtents.z;
    }
    this.frame.turn(out);
  }

  private checkRadius(): void {
    if (this.radius >= 0 && this.radius <= MAX_COORDINATE) return;
    throw invalidArgument('radius', this.radius, 'a finite number, zero or more');
  }

  private setCapsule({ radius, height, rotation: own }: CapsuleShape, rotation: QuatLike | undefined): void {
    this.radius = radius;
    this.checkRadius();
    const halfLength = height * 0.5 - radius;
    if (!(halfLength >= 0 && halfLength <= MAX_COORDINATE)) {
      throw invalidArgument('height', height, 'at least twice the radius: it is measured from tip to tip');
    }
    this.frame.set(rotation ?? own);
    this.half.clear().y = halfLength;
    this.frame.turn(this.half);
    this.finishSegment();
  }

  private setBox({ halfExtents, rotation: own }: BoxShape, rotation: QuatLike | undefined): void {
    const { x, y, z } = this.halfExtents.takePoint('halfExtents', halfExtents);
    if (x < 0 || y < 0 || z < 0) throw invalidArgument('halfExtents', halfExtents, 'sizes of zero or more');
    this.frame.set(rotation ?? own);
    this.isSegment = this.isUpright = false;
    this.radius = LEAST_RADIUS;
    this.halfExtents.x = Math.max(0, x - LEAST_RADIUS);
    this.halfExtents.y = Math.max(0, y - LEAST_RADIUS);
    this.halfExtents.z = Math.max(0, z - LEAST_RADIUS);
    this.frame.turnExtent(this.extent.copy(this.halfExtents));
    this.growExtent();
  }

  private setCustom(shape: ConvexShape, rotation: QuatLike | undefined): void {
    if (typeof shape.support !== 'function') throw invalidArgument('support', shape.support, 'a function');
    this.frame.set(rotation ?? shape.rotation);
    this.isSegment = this.isUpright = false;
    this.custom = shape;
    this.radius = shape.radius ?? 0;
    this.checkRadius();
    this.inset = 1;
    const { extent } = this;
    const { axis, farthest, local } = measurements.take();
    try {
      extent.clear();
      for (let side = 0; side < 6; side++) {
        const sign = side < 3 ? 1 : -1;
        axis.x = side % 3 === 0 ? sign : 0;
        axis.y = side % 3 === 1 ? sign : 0;
        axis.z = side % 3 === 2 ? sign : 0;
        this.support(axis, farthest, local);
        extent.x = Math.max(extent.x, Math.abs(farthest.x));
        extent.y = Math.max(extent.y, Math.abs(farthest.y));
        extent.z = Math.max(extent.z, Math.abs(farthest.z));
      }
    } finally {
      measurements.release();
    }
    if (this.radius < LEAST_RADIUS) {
      // The core shrinks by more than the radius gives back, so that a shape at rest on a floor does not overlap it.
      this.radius = LEAST_RADIUS;
      const thinnest = Math.max(Math.min(extent.x, extent.y, extent.z), 1e4 * LEAST_RADIUS);
      this.inset = 1 - (4 * LEAST_RADIUS) / thinnest;
    }
    this.growExtent();
  }

  private growExtent(): void {
    this.extent.x += this.radius;
    this.extent.y += this.radius;
    this.extent.z += this.radius;
  }
}
