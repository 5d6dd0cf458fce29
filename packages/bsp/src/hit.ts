import { createVec3, type Vec3Like } from '@engine/math';

/** Where a query met something. Make one with {@link createHit} and reuse it: a miss leaves it as it was. */
export interface Hit {
  /** How far the ray, or the centre of the swept shape, got. For a closest point, how far away it is. */
  distance: number;
  /** The point of contact, on the surface that was met. */
  readonly point: Vec3Like;
  /** The unit direction from that surface towards the ray or shape. At an edge or corner it lies between the faces. */
  readonly normal: Vec3Like;
  /** The index of the triangle in the source mesh, or -1 where a convex body was met. */
  triangle: number;
  /** The layer of what was met. */
  layer: number;
  /** Whether the triangle was met from behind. */
  backFace: boolean;
  /** Above zero where a shape overlaps: moving it this far along `normal` clears what was met. */
  depth: number;
}

/** Makes a result for queries to fill. */
export function createHit(): Hit {
  return {
    distance: Infinity,
    point: createVec3(),
    normal: createVec3(),
    triangle: -1,
    layer: 0,
    backFace: false,
    depth: 0,
  };
}
