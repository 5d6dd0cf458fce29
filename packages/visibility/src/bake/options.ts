import type { BoxLike, MeshLike } from '@engine/math';

/** A mesh of a level, in world space. */
export interface PvsMesh extends MeshLike {
  /** Set it to false for what hides nothing, such as glass or leaves. It is still culled. @defaultValue true */
  occludes?: boolean;
  /** Set it to false to keep the mesh as one chunk, however many triangles it has. @defaultValue true */
  split?: boolean;
  /**
   * Makes the mesh a door of this name, or part of one. Give it as it stands when shut. It hides things only from a
   * view that was told so with `setDoor`.
   */
  door?: string;
}

/** What stands still in a level: one mesh, or many. No chunk mixes two meshes. */
export type PvsLevel = PvsMesh | readonly PvsMesh[];

/** How many cells a regular grid has along each axis. */
export interface PvsGrid {
  /** Along X. */
  x: number;
  /** Along Y, which is up. @defaultValue 1 */
  y?: number;
  /** Along Z. */
  z: number;
}

/** Options of {@link bakePvs}. */
export interface BakeOptions {
  /**
   * Where the eye may be. An eye elsewhere sees everything. An infinite side stops at the level's own.
   * @defaultValue the box round the level
   */
  eyeBounds?: BoxLike;
  /**
   * The greatest width of a cell, in metres; one that touches nothing may be twice as wide. Smaller cells cull more and
   * take longer to bake.
   * @defaultValue by place: small where the level has much, large where it has little
   */
  cellSize?: number;
  /** Divides `eyeBounds` into equal boxes, each one cell, in place of cells that follow the walls. */
  grid?: PvsGrid;
  /**
   * About how many triangles make a chunk. Fewer cull more and take more draw calls.
   * @defaultValue 16, and more in a level of over 32,000 triangles
   */
  chunkTriangles?: number;
  /**
   * An opening that is nowhere farther than this from a surface, so a gap up to twice as wide, may be taken for a seam
   * and shut. In metres.
   * @defaultValue 0.03, and less in a level under 36 m across
   */
  tolerance?: number;
  /** A bake that would need more memory than this, in bytes, is refused. @defaultValue 2 GiB */
  maxBytes?: number;
  /** How many workers bake. The result does not depend on it. @defaultValue one for each core */
  workers?: number;
  /** Gets the share that is done, rising from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the bake, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}
