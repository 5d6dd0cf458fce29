// The memory of the ray kernel, in bytes. The kernel in assembly/ reads these constants too.

// A ray starts with these doubles. The direction is a unit vector, and a hit brings the limit down to its distance.
export const enum Given {
  ORIGIN = 0,
  DIRECTION = 24,
  LIMIT = 48,
  DOUBT = 56,
}

export const RAY_GIVEN_BYTES = 64;
/** With what assembly/ray-state.ts adds. It is an odd number of cache lines, so that rays do not evict each other. */
export const RAY_BYTES = 1856;

/** The ray that is traced alone. The host writes its doubles by the offsets above. */
export const SINGLE_RAY = 0;
/** Working room for folding a tree: four subtrees at each level. */
export const BRANCHES = 2048;

// The rays of a batch that are under way, and two queues of their addresses.
export const RAYS_IN_FLIGHT = 24;
export const BATCH_QUEUES = 15360;
export const BATCH_RAYS = 16384;

// A batch of rays, in doubles, and its results.
export const BATCH_SIZE = 2048;
export const BATCH_ORIGINS = BATCH_RAYS + RAYS_IN_FLIGHT * RAY_BYTES;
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
/** Members are read four at a time, so three zeros follow the last. */
export const MEMBERS_PADDING_BYTES = 12;
