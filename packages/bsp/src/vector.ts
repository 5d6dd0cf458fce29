import type { Vec3Like } from '@engine/math';
import { invalidPoint, MAX_COORDINATE } from '@engine/math/check';

/**
 * The package's own vector. All `{ x, y, z }` literals in a program share one hidden class, and once any code puts
 * something other than a number in one, every write to any of them allocates. A class of our own is safe from that.
 */
export class Vector implements Vec3Like {
  // They start as fractions, or V8 would take them for integers and throw its compiled code away at the first fraction.
  x = 0.5;
  y = 0.5;
  z = 0.5;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Copies a user's vector. It is apart from `copy`, which stays fast by only ever seeing this class. */
  take(from: Vec3Like): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }

  /** Copies a user's point, and throws if it is not finite or is out of range. */
  takePoint(name: string, from: Vec3Like): this {
    const { x, y, z } = from;
    if (!(Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE)) {
      throw invalidPoint(name, from, 'BAD_VECTOR');
    }
    this.x = +x;
    this.y = +y;
    this.z = +z;
    return this;
  }

  /** Writes this into a user's vector. Adding zero turns -0 into 0. */
  give(to: Vec3Like): void {
    to.x = this.x + 0;
    to.y = this.y + 0;
    to.z = this.z + 0;
  }

  equals(other: Vector): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  copy(from: Vector): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }

  clear(): this {
    this.x = this.y = this.z = 0;
    return this;
  }

  add(other: Vector): this {
    this.x += other.x;
    this.y += other.y;
    this.z += other.z;
    return this;
  }

  subtract(other: Vector): this {
    this.x -= other.x;
    this.y -= other.y;
    this.z -= other.z;
    return this;
  }

  negate(): this {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return this;
  }

  /** Sets this to `a × b`. It must be neither of them. */
  cross(a: Vector, b: Vector): this {
    this.x = a.y * b.z - a.z * b.y;
    this.y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    return this;
  }

  /** Makes the length 1. Returns false, and changes nothing, where there is no length. */
  normalize(): boolean {
    const length = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    if (length === 0) return false;
    this.x /= length;
    this.y /= length;
    this.z /= length;
    return true;
  }
}

class Product {
  value = 0.5;
}

const product = new Product();

/** Read `value` at once: the holder is reused. A bare double would be boxed wherever V8 chose not to inline the call. */
export function dot(a: Vector, b: Vector): Readonly<Product> {
  product.value = a.x * b.x + a.y * b.y + a.z * b.z;
  return product;
}
