import { clip, cosine, heights, measure, type Plane, type Winding } from './winding';

/** A triangle of the level. */
export interface Face {
  corners: Winding;
  /** Its normal is zero when the triangle has no area. */
  plane: Plane;
  occludes: boolean;
  chunk: number;
}

/** The part of a face that lies in some piece of space. */
export interface Fragment {
  face: Face;
  winding: Winding;
  /** Set once it lies on the boundary of that space: 1 with the space in front of the face, -1 with it behind. */
  flush: number;
}

/** Planes whose cosine is above this meet at so shallow an angle that a tolerance spreads wide along them. */
export const SHALLOW = 0.7;

/** What lies behind a plane, and what lies in front. */
export type Halves = [back: Fragment[], front: Fragment[]];

/**
 * Shares fragments between the sides of a plane. One that pokes through by less than `snap` is not cut. One that lies
 * wholly within `snap` goes to both sides, as flush.
 */
export function splitFragments(fragments: Fragment[], plane: Plane, snap: number): Halves {
  const back: Fragment[] = [];
  const front: Fragment[] = [];
  for (const fragment of fragments) {
    const { face, winding, flush } = fragment;
    measure(winding, plane);
    const isBehind = heights[0] < -snap;
    const isInFront = heights[1] > snap;
    if (isBehind && isInFront) {
      back.push({ face, winding: clip(winding, plane, -1), flush });
      front.push({ face, winding: clip(winding, plane, 1), flush });
    } else if (isBehind) back.push(fragment);
    else if (isInFront) front.push(fragment);
    else {
      const facing = cosine(face.plane, plane);
      // A sliver that stands across the plane has no side that faces either half.
      const side = Math.abs(facing) > SHALLOW ? Math.sign(facing) : EDGE_ON;
      back.push(flush ? fragment : { face, winding, flush: -side });
      front.push(flush ? fragment : { face, winding, flush: side });
    }
  }
  return [back, front];
}

/** The size of `flush` for a fragment that is on the boundary but may be seen from either side. */
export const EDGE_ON = 2;
