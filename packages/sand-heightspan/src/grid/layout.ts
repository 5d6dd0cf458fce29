// How a span map lies in memory. A column is a list of pockets, bottom up: each is the room above one solid span, with
// the sand that lies in it. A pocket is an index into one heap of 32-bit words, and its fields are a plane apart, so
// the ground pockets of a tile form dense rows for SIMD while all other code treats every pocket alike.
// assembly/erosion.ts reads these constants too.

/** Heights are integers, so that sand is counted exactly. This many make one cell width. */
export const UNIT = 65536;
/** Columns along each side of a tile. */
export const TILE = 16;
export const PLANE = TILE * TILE;

/** The top of the sand. It equals the floor where there is none. */
export const TOP = 0;
/** Sand under this level is bonded or packed, and does not slide. */
export const FIRM = PLANE;
/** The next pocket up, or 0. */
export const NEXT = 2 * PLANE;
/** The top of the solid that the sand lies on. */
export const FLOOR = 3 * PLANE;
/** The height that the sand has lost by compaction. Its mass is top - floor + packed. */
export const PACKED = 4 * PLANE;
/** How high the sand stood before a foot or a body first pressed it, or 0. A foot's sinkage is measured from here. */
export const TRODDEN = 5 * PLANE;
/** Ground pockets only: the surface as it was made or imported, which refilling goes back to. */
export const BASE = 6 * PLANE;
export const PLAIN_PAGE = 7 * PLANE;

/** With several layers only: how many runs lie under the top one, and the layer of each. See strata.ts. */
export const RUN_LAYERS = 7 * PLANE;
/** With several layers only: the mass of each run but the top one, a plane each. */
export const RUN_MASSES = 8 * PLANE;
export const MAX_LAYERS = 4;
/** One more than there are layers, so that a full pocket always has two runs of one layer to join. */
export const MAX_RUNS = MAX_LAYERS + 1;
export const LAYERED_PAGE = RUN_MASSES + (MAX_RUNS - 1) * PLANE;

/** Upper pockets only: the underside of their solid, which is the ceiling of the pocket below. */
export const BOTTOM = BASE;
/** Upper pockets only: whose solid it is, ROCK, ROOF or a body's id. */
export const OWNER = LAYERED_PAGE;
/** Upper pockets only: how high the sand stood before this solid pressed it down. */
export const LEVEL = OWNER + PLANE;
export const UPPER_PAGE = LEVEL + PLANE;

export const ROCK = 0;
/** Owns the solid of no thickness that sand over a tunnel lies on. */
export const ROOF = -3;
/** The owner that matches no solid. */
export const NOBODY = -1;

/** Solids are cut off here. */
export const MAX_HEIGHT = 2 << 28;
/** The deepest that sand may be, on average. It then finds room under the sky even on the highest solid. */
export const MAX_DEPTH = 1 << 28;
/** The ceiling of a column's highest pocket. */
export const SKY = 3 << 28;
/** The floor of the columns round the field. It is above the sky, so nothing flows there. */
export const WALL = (1 << 30) - 1;
/** Sand that drops further than this falls as a particle. */
export const FALL_HEIGHT = 3 * UNIT;

// An erosion job: the pages of a tile and its four neighbours, a block for its changes, and two words of flags.
export const JOB_PAGE = 0;
export const JOB_EAST = 1;
export const JOB_WEST = 2;
export const JOB_SOUTH = 3;
export const JOB_NORTH = 4;
export const JOB_BLOCK = 5;
/** In: 1 where the tile or a neighbour has upper pockets. Out: like JOB_MOVED, for the graph pass. */
export const JOB_STACKED = 6;
/** Out: a bit for each column (low half) and row (high half) that sand left. */
export const JOB_MOVED = 7;
export const JOB_WORDS = 8;

// A block: the change of each height in rows -1 to 16, what leaves east and west, and a word for each row that says
// what is left to the graph pass: a bit for each column's ground pocket (low half) and upper pockets (high half).
export const BLOCK_EAST = (TILE + 2) * TILE;
export const BLOCK_WEST = BLOCK_EAST + TILE;
export const BLOCK_SKIPPED = BLOCK_WEST + TILE;
export const BLOCK_WORDS = BLOCK_SKIPPED + TILE;

/** Scratch for the kernel. Word 0 stays unused, so that 0 can mean no pocket. */
export const SCRATCH = 16;
export const SCRATCH_END = SCRATCH + 10 * PLANE;

/** Rounding four shares to the nearest unit can move this much more than was meant, so as much is kept back. */
export const ROUNDING = 2;
/** With less loose sand than this, no share would round to a unit. */
export const LEAST_LOOSE = ROUNDING + 4;
/** The most that leaves a column in a sweep. It keeps the shares small enough to round by adding 1.5 · 2^23. */
export const MOST_LOOSE = 1 << 21;
