// The words that the Babylon reader and the three.js reader share.

/** Bits that say which sides of a triangle are drawn. The front of abc is where (b − a) × (c − a) points. */
export const FRONT = 1;
export const BACK = 2;
export const BOTH_SIDES = 3;

/** Bits that say what changed since a mesh was last read. All are set the first time. */
export const SHOWN_CHANGED = 1;
/** Its world matrix, or the number or places of its thin instances. */
export const MOVED = 2;
/** Its bones or the influences of its morph targets. */
export const POSED = 4;
/** Its vertices, triangles, parts, rig or level of detail. */
export const RESHAPED = 8;
/** Anything else about a part: its material, opacity, sides or clip planes. */
export const RESTYLED = 16;
export const EVERYTHING = 31;

/** How one run of a mesh's triangles is drawn. */
export interface Surface {
  /** `FRONT`, `BACK` or `BOTH_SIDES`; 0 where nothing of it is drawn. */
  sides: number;
  /** Whether it covers all that lies behind its drawn sides. Nothing below that would make this false holds. */
  isOpaque: boolean;
  /** Whether a texture's alpha cuts holes in it. */
  isAlphaTested: boolean;
  /** Whether it is blended with what lies behind it. */
  isBlended: boolean;
  /** How much of the blend is its own, before any texture or vertex alpha. It is 1 where it is not blended. */
  alpha: number;
  /** Whether it is glass, drawn over a picture of what lies behind it. */
  transmits: boolean;
  /** Whether only the edges of its triangles are drawn. */
  isWireframe: boolean;
  /** Whether its shader may move vertices by more than bones and morph targets. */
  mayMoveVertices: boolean;
  /** Whether its shader or the stencil may drop pixels, other than by the alpha test and the clip planes. */
  mayDiscard: boolean;
  /** How many of `clipPlanes` are in use. */
  clipPlaneCount: number;
  /** nx, ny, nz and offset of each, in the world. A point p is cut away where n · p > offset. */
  clipPlanes: Float64Array;
}
