import { wordsFor } from './bits';

// The arrays of a baked set, as they are saved. A box is six numbers: its lowest x, y and z, then its highest.

/** Which triangles make each chunk. */
export interface ChunkTables {
  chunkMeshes: Uint32Array;
  /** Chunk c holds `chunkTriangles` from `chunkStarts[c]` up to the next start. */
  chunkStarts: Uint32Array;
  chunkTriangles: Uint32Array;
  chunkBoxes: Float64Array;
}

/** Where the cells are. Every child comes after its parent. */
export interface CellTables {
  /** The baked box, then the box in which eyes may be. */
  boxes: Float64Array;
  /** A tree of axis-aligned cuts from node 0. A negative child is the complement of a region. */
  cutAxes: Uint8Array;
  cutPlaces: Float64Array;
  cutChildren: Int32Array;
  /** Region r holds the cells from `regionStarts[r]` up to the next start. */
  regionStarts: Uint32Array;
  /** Each region's node in the tree of planes, which tells its cells apart. A negative one is a cell's complement. */
  regionRoots: Int32Array;
  /** nx, ny, nz and offset. Each is measured from the low corner of its region's first cell, so that 32 bits are enough. */
  planes: Float32Array;
  planeChildren: Int32Array;
  cellBoxes: Float64Array;
  /** Each cell's row, or -1 where no eye can be. */
  cellRows: Int32Array;
}

/** What the cells see. */
export interface SightTables {
  /** Each row has a bit for each cell, then from the next word a bit for each chunk. */
  rows: Uint32Array;
  /** For each row, a box round all that it sees beyond the baked box. */
  beyondBoxes: Float64Array;
}

/** Only a bake with doors has these. Its other rows are with every door open. */
export interface DoorTables {
  /** Like `rows`, with every door shut. */
  shutRows?: Uint32Array;
  /** The cells that touch door d are `doorCells` from `doorStarts[d]` up to the next start. */
  doorStarts?: Uint32Array;
  doorCells?: Uint32Array;
  /** For each mesh, its door or -1. */
  meshDoors?: Int32Array;
}

export type Tables = ChunkTables & CellTables & SightTables & DoorTables;

/** The length of a row. */
export function rowWords(cellCount: number, chunkCount: number): number {
  return wordsFor(cellCount) + wordsFor(chunkCount);
}
