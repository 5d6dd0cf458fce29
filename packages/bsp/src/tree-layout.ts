// What the kernels in assembly/ share with JavaScript about the tree. bsp.ts describes its nodes.

/** In a node's low two bits, where an inner node has its axis. */
export const LEAF = 3;

/** No leaf lies deeper, so every walk fits a fixed stack. */
export const MAX_DEPTH = 60;
