import { clip, cosine, heights, measure, type Plane, type Winding } from './winding';

/** A triangle of the level. */
export interface Face {
  corners: Winding;
  /** Its normal is zero when the triangle has no area. */
  plane: Plane;
  occludes: boolean;
  /** The number of the door that it is part of, or -1. */
  door: number;
  /** Its number among the faces of all the meshes. */
  index: number;
}

/** The part of a face that lies in some piece of space. */
export interface Fragment {
  face: Face;
  winding: Winding;
  /**
   * Not 0 once it lies on the boundary of that space: 1 with the space in front of the face, -1 with it behind, and
   * `EDGE_ON` for a sliver that stands across the boundary.
   */
  flush: number;
}

const EDGE_ON = 2;

/** Planes whose cosine is above this meet at so shallow an angle that a tolerance spreads wide along them. */
export const SHALLOW = 0.7;

/**
 * Shares fragments between the back and the front of a plane. What lies within `snap` of the plane is flush with both,
 * so that rounding never makes a slice too thin to reason about. Each side also gets what is within `overlap` of it, of
 * faces at a shallow angle: that strip can be wide, and would leave a hole in the side's walls.
 */
export function splitFragments(
  fragments: Fragment[],
  plane: Plane,
  snap: number,
  overlap = 0,
): [Fragment[], Fragment[]] {
  const back: Fragment[] = [];
  const front: Fragment[] = [];
  for (const fragment of fragments) {
    const { face, winding, flush } = fragment;
    measure(winding, plane);
    const depth = -heights[0];
    const height = heights[1];
    const facing = cosine(face.plane, plane);
    const side = Math.abs(facing) > SHALLOW ? Math.sign(facing) : 0;
    if (depth <= snap && height <= snap) {
      back.push(flush ? fragment : { face, winding, flush: -side || EDGE_ON });
      front.push(flush ? fragment : { face, winding, flush: side || EDGE_ON });
      continue;
    }
    const slack = Math.abs(facing) > 0.9 && face.occludes ? overlap : 0;
    if (depth > snap) back.push(height > snap ? { face, winding: clip(winding, plane, -1, slack), flush } : fragment);
    else if (slack && depth > -slack)
      back.push({ face, winding: clip(winding, plane, -1, slack), flush: flush || -side });
    if (height > snap) front.push(depth > snap ? { face, winding: clip(winding, plane, 1, slack), flush } : fragment);
    else if (slack && height > -slack)
      front.push({ face, winding: clip(winding, plane, 1, slack), flush: flush || side });
  }
  return [back, front];
}
