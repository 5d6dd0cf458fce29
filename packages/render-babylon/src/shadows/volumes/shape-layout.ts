// A shape is a mesh as the volume program reads it: four floats a texel, with references counted from its first texel.
//
// | texels    | hold                                                                                         |
// | --------- | -------------------------------------------------------------------------------------------- |
// | 1         | zeros: the plane of the polygon that an open edge lacks                                      |
// | a vertex  | x, y, z, 1                                                                                   |
// | a polygon | two texels: its plane (nx, ny, nz, offset), and its bounding sphere (x, y, z, radius)        |
// | a face    | three vertices and a polygon                                                                 |
// | an edge   | vertices a and b, the polygon that runs from a to b, and the other (negative if it too does) |

/** Floats in a texel. */
export const TEXEL = 4;
export const FIRST_VERTEX = 1;
export const POLYGON_TEXELS = 2;
/** How many floats after the start of a polygon its sphere starts. */
export const POLYGON_SPHERE = TEXEL;
/** The last lane of a sphere, a face and an edge. */
export const RADIUS = 3;
export const FACE_POLYGON = 3;
export const OTHER_POLYGON = 3;

/** Faces or edges in one cluster, which is the least that the GPU is asked to look at. */
export const CLUSTER_SIZE = 16;
/** Clusters in one group. */
export const GROUP_SIZE = 16;

/** The bounds of a cluster or group. They start with the sphere around its vertices. */
export const BOUNDS = {
  radius: RADIUS,
  /** The radius that holds its polygons' spheres too. */
  outerRadius: 4,
  /** The cone around its normals. A cosine of 0 means that there is no cone. */
  axis: 5,
  cosine: 8,
  squaredSine: 9,
} as const;
export const BOUNDS_SIZE = 10;
