import type { QuatLike, Vec3Like } from '@engine/math';

/** A ball. */
export interface SphereShape {
  /** Names the shape. */
  kind: 'sphere';
  /** Zero or more. */
  radius: number;
}

/** A cylinder with round ends, upright until it is rotated. */
export interface CapsuleShape {
  /** Names the shape. */
  kind: 'capsule';
  /** Zero or more. */
  radius: number;
  /** From tip to tip, so at least twice the radius. */
  height: number;
  /** Turns the shape about its centre. */
  rotation?: QuatLike;
}

/** A box, along the axes until it is rotated. */
export interface BoxShape {
  /** Names the shape. */
  kind: 'box';
  /** Half the size along each of its axes. */
  halfExtents: Vec3Like;
  /** Turns the shape about its centre. */
  rotation?: QuatLike;
}

/** Any convex shape, given by its farthest point in each direction. Its centre, the origin, should lie within it. */
export interface ConvexShape {
  /** Names the shape. */
  kind: 'convex';
  /**
   * Writes to `out` the point of the shape that lies farthest along `direction`, a unit vector. Both are in the shape's
   * own space. It may make queries of its own.
   */
  support(direction: Readonly<Vec3Like>, out: Vec3Like): void;
  /** Rounds the shape by growing it this much all over. @defaultValue 0 */
  radius?: number;
  /** Turns the shape about its centre. */
  rotation?: QuatLike;
}

/** What can be swept, tested for overlap, or given to a body. Its position is that of its centre. */
export type Shape = SphereShape | CapsuleShape | BoxShape | ConvexShape;
