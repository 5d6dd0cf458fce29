// How the live stage lies in WebAssembly memory. The kernel in assembly/live reads these constants too. Every offset
// is in bytes, and a link is the address of what it links to, or 0.

// The screen is cut into tiles, and a tile's samples are the 128 bits of one vector.
export const TILE_WIDTH = 16;
export const TILE_HEIGHT = 8;
/** A tile takes a mask and two depths, each in an array of its own. */
export const TILE_BYTES = 24;

// The settings of a frame. Depth is kept as nearness, which is linear across the screen and greater towards the eye.
/** Four columns that take a point to x, y, w and nearness times w, with x and y in samples. */
export const VIEW_MATRIX = 1024;
/** For each row of a tile, how far its samples are moved along x. */
export const ROW_SHIFTS = VIEW_MATRIX + 64;
export const VIEW_WIDTH = ROW_SHIFTS + 4 * TILE_HEIGHT;
export const VIEW_HEIGHT = VIEW_WIDTH + 4;
/** What is nearer than this may be cut away by the near plane, so it hides nothing. */
export const NEAREST_HIDING = VIEW_HEIGHT + 4;
/** What is nearer than this is surely cut away. */
export const NEAREST_SHOWING = NEAREST_HIDING + 4;
export const FARTHEST_SHOWING = NEAREST_SHOWING + 4;
/** What is tested has its nearness multiplied by the first and raised by the second, to cover the GPU's rounding. */
export const BIAS_FACTOR = FARTHEST_SHOWING + 4;
export const BIAS = BIAS_FACTOR + 4;
/** A polygon is worth drawing where its size times (nearness × the first + the second) is 1 or more. */
export const WORTH_FACTOR = BIAS + 4;
export const WORTH = WORTH_FACTOR + 4;
/** Corners are rounded to this many steps a sample, as the GPU rounds them. */
export const SNAP_STEPS = WORTH + 4;
/** A whole number: 1 where the fronts of polygons run clockwise on the screen. */
export const FRONTS_CLOCKWISE = SNAP_STEPS + 4;
/** The node that `testProbe` tests, in world space. */
export const PROBE = 1216;
/** The kernel's working space. */
export const SCRATCH = 1280;
export const FIRST_FREE_BYTE = 4096;

// A node of a tree. There is one tree for each shape, in its own space, and one over the objects.
export const NODE_MIN = 0;
export const NODE_MAX = 16;
/** Links to the first of two children, the first polygon, or the object. */
export const NODE_FIRST = 32;
/** How many polygons a leaf has, or one of the three kinds below. */
export const NODE_COUNT = 36;
/** The square root of the area of the largest polygon under it. */
export const NODE_SIZE = 40;
export const NODE_PARENT = 44;
export const NODE_BYTES = 48;
export const BRANCH = 0;
export const OBJECT_LEAF = -1;
export const BOX_LEAF = -2;

// A polygon: a triangle, or two in a row that make a flat, convex quad. It starts with links to four corners, of which
// a triangle repeats its last.
/** Twice the number of its first triangle, plus 1 for a quad. */
export const POLYGON_TRIANGLES = 16;
export const POLYGON_BYTES = 20;

// What a tree is built from: an item is a centre and a size, then a link or a number.
export const ITEM_VALUE = 16;
export const ITEM_BYTES = 20;
// A range of items that will be a node.
export const RANGE_START = 0;
export const RANGE_COUNT = 4;
/** The number of its first child, or 0. */
export const RANGE_CHILD = 8;
export const RANGE_BYTES = 12;

// An object: a shape or a box, placed in the world.
export const OBJECT_MATRIX = 0;
/** The view's matrix times its own. */
export const OBJECT_PROJECTION = 64;
/** The node of an object that is only a box. */
export const OBJECT_BOX = 128;
/** Its leaf, until the tree over the objects is next built. */
export const OBJECT_OWN_LEAF = OBJECT_BOX + NODE_BYTES;
export const OBJECT_ROOT = OBJECT_OWN_LEAF + NODE_BYTES;
export const OBJECT_TREE_LEAF = OBJECT_ROOT + 4;
export const OBJECT_FLAGS = OBJECT_TREE_LEAF + 4;
export const OBJECT_NUMBER = OBJECT_FLAGS + 4;
/** The most that its matrix stretches a length. It is negative where the matrix mirrors. */
export const OBJECT_SCALE = OBJECT_NUMBER + 4;
/** The number of the last frame in which it was seen. The next two hold for that frame. */
export const OBJECT_SEEN_FRAME = OBJECT_SCALE + 4;
export const OBJECT_NEXT_SEEN = OBJECT_SEEN_FRAME + 4;
/** Links to the first of its seen chunks. With 0, all of it counts as seen. */
export const OBJECT_SEEN_CHUNKS = OBJECT_NEXT_SEEN + 4;
export const OBJECT_BYTES = OBJECT_SEEN_CHUNKS + 4;

export const ENABLED = 1;
/** Its chunks are culled one by one. */
export const SPLIT = 2;
export const FRONT_HIDES = 4;
export const BACK_HIDES = 8;
export const FRONT_SHOWS = 16;
export const BACK_SHOWS = 32;

// A seen chunk.
export const CHUNK_NODE = 0;
export const CHUNK_NEXT = 4;
export const CHUNK_BYTES = 8;
/** Past this many, objects count as seen whole. */
export const MOST_CHUNKS = 1 << 17;

// A node that waits to be visited.
/** The lowest x and y of its box on the screen, then the highest. */
export const VISIT_RECT = 0;
export const VISIT_NEARNESS = 16;
export const VISIT_NODE = 20;
/** 0 for a node of the tree over the objects. */
export const VISIT_OBJECT = 24;
export const VISIT_BYTES = 32;
/** Past this many, no more occluders are looked for. */
export const MOST_VISITS = 1 << 14;
