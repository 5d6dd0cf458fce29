// What the materials' shaders read, named once for the code that writes it and the code that reads it.

/** One for each bit of a 32-bit word. Sets of lights cross to the shader as two floats of 16 bits. */
export const MAX_LIGHTS = 32;

/** The vectors that the light table starts with. */
export const HEADER = {
  /** Three rows that give a point's pixel in the mask, times w, and then w. */
  maskX: 0,
  maskY: 1,
  maskW: 2,
  /** The two terms that give the mask's depth from w, and the share by which depths may differ. */
  maskDepth: 3,
  /** The mask's last pixel in x and y; then half the softness, in pixels at w = 1 and in units of w. */
  maskBlur: 4,
  /** The lights that have maps, and those that have a bit in the mask. */
  methods: 5,
  /** The lights whose shadows are fading, and so shine in shadow too; then half the softness. */
  fading: 6,
  /** The least x and z of the light grid, and its cells to a unit along each. */
  grid: 7,
  /** The point around which a sun's maps lie. */
  focus: 8,
} as const;
export const HEADER_VECTORS = 9;

/** The vectors that each light has after that. */
export const LIGHT = {
  /** Its position and 1 / range. For a sun, its direction and -1. */
  place: 0,
  /** Its diffuse colour, and the share of its light that is left in shadow. */
  diffuse: 1,
  /** Its specular colour and its radius. */
  specular: 2,
  /** A spot's direction and the cosine of its half angle, or `NO_CONE`. */
  cone: 3,
  /** A spot's exponent and glTF scale, 1 / reach, and the falloff type. */
  beam: 4,
} as const;
export const LIGHT_VECTORS = 5;
export const TABLE_VECTORS = HEADER_VECTORS + MAX_LIGHTS * LIGHT_VECTORS;
export const NO_CONE = -2;

/** The lanes of a vector. */
export const X = 0;
export const Y = 1;
export const Z = 2;
export const W = 3;

/** Where one of a light's vectors starts among the table's floats. */
export function lightField(slot: number, field: number): number {
  return 4 * (HEADER_VECTORS + slot * LIGHT_VECTORS + field);
}

/** Writes a set of lights into two floats. */
export function writeLightBits(floats: Float32Array, at: number, bits: number): void {
  floats[at] = bits & 0xffff;
  floats[at + 1] = bits >>> 16;
}

// What is too large for uniforms lies in a texture. It starts with a grid over x and z, which holds for each cell the
// lights that reach it. A row for each light follows, which ends with a record for each of its maps' faces.
export const GRID_SIDE = 32;
export const TEXTURE_WIDTH = 64;
export const GRID_ROWS = (GRID_SIDE * GRID_SIDE) / TEXTURE_WIDTH;
export const MOST_FACES = 8;

/** The texels of a light's row. */
export const ROW = {
  /** The point that its maps look out from, and 1 / reach. For a sun: its direction, and minus the number of its maps. */
  origin: 0,
  /** For a sun: the x axis of its maps, and 1 / the radius of the finest. */
  axis: 1,
  faces: 2,
} as const;

/** The texels of a face's record. */
export const FACE = {
  /** Texels to a unit at w = 1; the texel on the axis, in x and y; and the depth at w = 1 or at z = 0. */
  lens: 0,
  /**
   * The `CONTENTS`; the least and the greatest texel at which the moving layers matter, each as x + y × `TEXEL_BASE`;
   * and how much a sun's depth falls with a unit of z.
   */
  contents: 1,
  /** The widest filter, in texels. */
  softest: 2,
  /** For each moving layer: the step from the face's texels to the atlas's; its page; its opacity, negated for stand-ins. */
  layers: 3,
} as const;
export const MOST_MOVING_LAYERS = 4;
export const FACE_TEXELS = FACE.layers + MOST_MOVING_LAYERS;
export const TEXEL_BASE = 4096;
/**
 * A cube's face looks from this share of its near distance behind the light. Levels and lights stand on round numbers,
 * so vertices would often have a w of exactly 0, which SwiftShader draws wrongly.
 */
export const SETBACK = 0.125;

/**
 * What each of four whole numbers is multiplied by, so that they share one float: the column and row of the still layer
 * among a page's smallest tiles, its page plus 1 or else 0, and how many layers move.
 */
export const CONTENTS = { column: 1, row: 2 ** 5, page: 2 ** 10, moving: 2 ** 18 } as const;

// The `shadowDraw` uniform is set for each draw: the lights that may shine on the mesh, a `READING`, and its figure.

/** How a draw reads shadows. Each of these does what the one before it does, and more. */
export const READING = {
  nothing: 0,
  maps: 1,
  /** The mask too, whose texels are the target's samples. */
  mask: 2,
  /** The surface is in the mask's depth buffer, so where no texel fits it is thinner than one, and the best will do. */
  nearestFit: 3,
  /** The surface may be hidden in the mask's depth buffer. Where no texel fits, no volume shades it. */
  exactFit: 4,
} as const;
