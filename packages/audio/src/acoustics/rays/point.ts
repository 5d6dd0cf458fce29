import type { Vec3Like } from '@engine/math';

/**
 * A point or a direction in metres. Math's vector functions see every renderer's classes, which makes V8 box the numbers
 * that pass through them. These methods see only this class.
 */
export class Point implements Vec3Like {
  x = 0.5;
  y = 0.5;
  z = 0.5;

  constructor() {
    this.x = this.y = this.z = 0;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(from: Point): this {
    return this.set(from.x, from.y, from.z);
  }

  read(numbers: Float32Array, at: number): this {
    return this.set(numbers[at], numbers[at + 1], numbers[at + 2]);
  }

  /** Becomes `to` − `from`. */
  between(from: Point, to: Point): this {
    return this.set(to.x - from.x, to.y - from.y, to.z - from.z);
  }

  lerp(from: Point, to: Point, share: number): this {
    return this.set(
      from.x + (to.x - from.x) * share,
      from.y + (to.y - from.y) * share,
      from.z + (to.z - from.z) * share,
    );
  }

  addScaled(step: Point, scale: number): this {
    return this.set(this.x + step.x * scale, this.y + step.y * scale, this.z + step.z * scale);
  }

  scale(factor: number): this {
    return this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  cross(a: Point, b: Point): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** A zero vector stays zero. */
  normalize(): this {
    return this.scale(1 / (this.length() + 1e-30));
  }

  /** Becomes a unit vector at a right angle to `axis`, and level unless `axis` is upright. */
  across(axis: Point): this {
    const isUpright = axis.x * axis.x + axis.z * axis.z <= 1e-6 * axis.y * axis.y;
    return isUpright ? this.set(1, 0, 0) : this.set(axis.z, 0, -axis.x).normalize();
  }

  dot(other: Point): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  distanceTo(other: Point): number {
    const x = other.x - this.x;
    const y = other.y - this.y;
    const z = other.z - this.z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** Becomes `point` after the transform `m`, which has its translation at 12 to 14. */
  transform(m: Float64Array, point: Point): this {
    const { x, y, z } = point;
    return this.set(
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
    );
  }
}

export function createPoints(count: number): Point[] {
  return Array.from({ length: count }, () => new Point());
}
