import { invalidArgument, MAX_COORDINATE } from '../arguments';
import type { ConvexShape } from './shape';

/** The convex hull of some points. Unlike other convex shapes, it is saved with a world. */
export interface HullShape extends ConvexShape {
  /** x, y and z of each point. */
  readonly points: readonly number[];
}

export function isHull(shape: ConvexShape): shape is HullShape {
  return Array.isArray((shape as HullShape).points);
}

/**
 * Makes the convex hull of points, given as x, y and z of each, round the origin. Its cost grows with their number.
 * @example sweepShape(bsp, from, to, createHullShape(crate.positions), hit);
 */
export function createHullShape(positions: ArrayLike<number>): HullShape {
  if (!(positions?.length > 0) || positions.length % 3 !== 0) {
    throw invalidArgument('positions.length', positions?.length, 'x, y and z for each of one or more points');
  }
  const points = Array.from(positions);
  const unsound = points.findIndex((value) => typeof value !== 'number' || !(Math.abs(value) <= MAX_COORDINATE));
  if (unsound >= 0) throw invalidArgument(`positions[${unsound}]`, points[unsound], 'a finite number');
  return {
    kind: 'convex',
    points,
    support({ x, y, z }, out) {
      let farthest = 0;
      let record = -Infinity;
      for (let at = 0; at < points.length; at += 3) {
        const along = points[at] * x + points[at + 1] * y + points[at + 2] * z;
        if (along <= record) continue;
        record = along;
        farthest = at;
      }
      out.x = points[farthest];
      out.y = points[farthest + 1];
      out.z = points[farthest + 2];
    },
  };
}
