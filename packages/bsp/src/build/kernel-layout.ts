// The memory of the build kernel, in bytes. The kernel in assembly/ reads these constants too. After the corners come
// the nodes, the members and the items, at addresses that grow-tree.ts works out from the number of triangles.

/** The root's box, as two vectors of four floats. */
export const BOX = 0;
/** Room for three vectors, to pick one by its index. */
export const POINTS = 64;
/** The cost, place and side of the best plane on each axis. */
export const BEST_PLANES = 128;
/** The bins in which planes are weighed. */
export const PLANE_BINS = 1024;
/** The triangles' corners: nine floats each, three x, three y, three z. */
export const CORNERS = 16384;
/** The size of an item, which is the box of the part of one triangle that lies in one node. */
export const ITEM_BYTES = 32;
