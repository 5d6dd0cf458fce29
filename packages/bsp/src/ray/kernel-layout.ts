// The memory of the ray kernel, in bytes. The kernel in assembly/ reads these constants too.

// The ray, in doubles. The direction is a unit vector, and a hit brings the limit down to its distance.
export const RAY_ORIGIN = 0;
export const RAY_DIRECTION = 24;
export const RAY_LIMIT = 48;
export const RAY_DOUBT = 56;

/** The kernel's working room while it traces. */
export const TRACE_ROOM = 64;
/** Its working room while it folds a tree: four subtrees at each level. */
export const BRANCHES = 4096;

// A batch of rays, in doubles, and its results.
export const BATCH_SIZE = 1024;
export const BATCH_ORIGINS = 16384;
export const BATCH_DIRECTIONS = BATCH_ORIGINS + BATCH_SIZE * 24;
export const BATCH_DISTANCES = BATCH_DIRECTIONS + BATCH_SIZE * 24;
export const BATCH_TRIANGLES = BATCH_DISTANCES + BATCH_SIZE * 8;

/** The slots follow one another from here. Each is a copy of one BSP: a header, and then its arrays. */
export const FIRST_SLOT = BATCH_TRIANGLES + BATCH_SIZE * 4;

// A slot's header: the addresses of its arrays, and its box. The layers' address is 0 where there are none.
export const SLOT_NODES = 0;
export const SLOT_MEMBERS = 4;
export const SLOT_CORNERS = 8;
export const SLOT_LAYERS = 12;
export const SLOT_FORKS = 16;
export const SLOT_BOX = 20;
export const SLOT_HEADER_BYTES = 64;
