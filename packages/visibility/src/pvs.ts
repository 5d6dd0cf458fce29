import { createBox, EngineError, readVec3, type BoxLike } from '@engine/math';
import { checkCount } from '@engine/math/check';
import type { Tables } from './tables';

/** A baked level: its cells, its chunks, and what each cell may see. It is plain data, and can be sent to a worker. */
export interface Pvs {
  /** Cells are the pieces of space, numbered from 0. */
  readonly cellCount: number;
  /** Chunks are the pieces of the level's meshes, numbered from 0, mesh after mesh. */
  readonly chunkCount: number;
  /** The triangles of all the chunks. */
  readonly triangleCount: number;
  /** The box that the cells fill. */
  readonly bounds: BoxLike;
  /** An eye outside this box sees everything. */
  readonly eyeBounds: BoxLike;
  /** Openings that are nowhere farther than this from a surface may have been shut. */
  readonly tolerance: number;
  /** The names of its doors. */
  readonly doors: readonly string[];
  /** A hash of the meshes and options that it was baked from. Its form may change in any release. */
  readonly sourceHash: string;
  /** The memory that it takes. */
  readonly byteLength: number;
  /** The baked arrays. Their layout may change in any release. */
  readonly data: unknown;
}

/** Triangles of one mesh that are drawn or culled together. */
export interface PvsChunk {
  /** The mesh's place in the list that was baked. */
  mesh: number;
  /** Their numbers in that mesh, rising. */
  triangles: Uint32Array;
  /** The box round them. */
  bounds: BoxLike;
}

export function wrapTables(tables: Tables, tolerance: number, sourceHash: string, doors: readonly string[]): Pvs {
  return {
    cellCount: tables.cellRows.length,
    chunkCount: tables.chunkMeshes.length,
    triangleCount: tables.chunkTriangles.length,
    bounds: readBox(tables.boxes, 0, createBox()),
    eyeBounds: readBox(tables.boxes, 1, createBox()),
    tolerance,
    doors,
    sourceHash,
    byteLength: Object.values(tables).reduce((sum, array) => sum + array.byteLength, 0),
    data: tables,
  };
}

export function tablesOf(pvs: Pvs): Tables {
  if (pvs?.data) return pvs.data as Tables;
  throw new EngineError(
    'BAD_ARGUMENT',
    'This is not a baked set. Give what loadPvs returns, or await bakePvs. enableCulling bakes one with bake: true.',
  );
}

/** Throws unless `index` numbers one of `count` things. */
export function checkIndex(what: string, index: number, count: number): void {
  checkCount(what, index, 0, count - 1, 'BAD_ARGUMENT');
}

function readBox<T extends BoxLike>(boxes: Float64Array, index: number, out: T): T {
  readVec3(boxes, 6 * index, out.min);
  readVec3(boxes, 6 * index + 3, out.max);
  return out;
}

/** Tells which triangles make a chunk. */
export function getChunk(pvs: Pvs, chunk: number): PvsChunk {
  const { chunkMeshes, chunkStarts, chunkTriangles, chunkBoxes } = tablesOf(pvs);
  checkIndex('chunk', chunk, pvs.chunkCount);
  return {
    mesh: chunkMeshes[chunk],
    triangles: chunkTriangles.slice(chunkStarts[chunk], chunkStarts[chunk + 1]),
    bounds: readBox(chunkBoxes, chunk, createBox()),
  };
}

/**
 * The indices that draw a chunk from its mesh's own vertices, so that UVs, normals and all else stay as they are.
 * `indices` are that mesh's; leave them out if it has none.
 * @example geometry.setIndex(new BufferAttribute(getChunkIndices(pvs, chunk, indices), 1));
 */
export function getChunkIndices(pvs: Pvs, chunk: number, indices?: ArrayLike<number> | null): Uint32Array {
  const { triangles, mesh } = getChunk(pvs, chunk);
  if (indices && 3 * triangles[triangles.length - 1] >= indices.length) {
    throw new EngineError('BAD_ARGUMENT', `These indices are too few for chunk ${chunk}. Give those of mesh ${mesh}.`);
  }
  return Uint32Array.from({ length: 3 * triangles.length }, (_, i) => {
    const corner = 3 * triangles[Math.floor(i / 3)] + (i % 3);
    return indices ? indices[corner] : corner;
  });
}

/** The box round a cell. The boxes of two cells that a wall parts may overlap. */
export function getCellBounds<T extends BoxLike>(pvs: Pvs, cell: number, out: T): T {
  const { cellBoxes } = tablesOf(pvs);
  checkIndex('cell', cell, pvs.cellCount);
  return readBox(cellBoxes, cell, out);
}
