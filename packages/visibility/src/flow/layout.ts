// What the host and the kernel in assembly/flow.ts must agree on. Offsets are in bytes.

/** The ways out of a pocket: up x, down x, up y, down y, up z, down z, and through cracks. */
export const WAYS = 7;
export const CRACKS = 6;

/** A box is two vectors of 32-bit floats: its lowest x, y and z, then its highest. */
export const BOX_HIGH = 16;
export const BOX_BYTES = 32;

// A beam. assembly/beams.ts says what these bound.
export const CEILING_DEPTH = 0;
export const FLOOR_DEPTH = 16;
export const MIN_SLOPE = 32;
export const MAX_SLOPE = 48;
export const SOURCE_CEILING = 64;
export const SOURCE_FLOOR = 80;
export const CEILING = 96;
export const FLOOR = 112;
export const BEAM_BYTES = 128;

/** All ones in the lane of each axis that the lines go down. */
export const DOWN = 64;
/** Turns x, y, z into u, v, w, w. */
export const ORDER = 80;
/** The beam of all lines that leave the source. Its depths are the source's ends. */
export const SOURCE = 128;
export const FIRST_FREE_BYTE = 1024;
