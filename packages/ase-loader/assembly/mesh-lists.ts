// Reads a whole `*MESH` into the heap, and gives up at the first thing that is not as 3ds Max would write it.
import { CLOSE, end, enter, OPEN, takeBrace, WINDOW_BYTES } from './blocks';
import { allocate, clearHeap, reserve, top } from './heap';
import * as keywords from './keywords';
import { faceCount, scanDoubles, scanFaces, scanFloats, scanNormals, stop } from './rows';
import { at, begin, failed, readDecimal, readIndex, takeKeyword } from './words';

/** Rows in the heap. */
export class List {
  /** 0 until the list is read. */
  data: usize = 0;
  count: i32 = 0;
  /** -1 unless the file gives a count. */
  declared: i32 = -1;
}

const LIST_BYTES = 16;
const LIST_COUNT = 7;
const LISTS = memory.data(LIST_COUNT * LIST_BYTES);
export const vertices = listAt(0);
export const faces = listAt(1);
export const uvs = listAt(2);
export const uvFaces = listAt(3);
export const colors = listAt(4);
export const colorFaces = listAt(5);
/** Three for each face. */
export const normals = listAt(6);
/** The vertex that each normal names. */
export let namedVertices: usize = 0;
/** For each face, how many normals come before its own. */
export let normalStarts: usize = 0;

function listAt(index: i32): List {
  return changetype<List>(LISTS + index * LIST_BYTES);
}

/** Reads the block that opens after `start`, and gives the place behind it, or 0 if it is not plain. */
export function readMesh(start: usize): usize {
  clearHeap();
  for (let i = 0; i < LIST_COUNT; i++) {
    listAt(i).data = 0;
    listAt(i).count = 0;
    listAt(i).declared = -1;
  }
  if (!enter(start)) return 0;
  while (!takeBrace(CLOSE)) if (at >= end || !readPart() || failed) return 0;
  for (let i = 0; i < LIST_COUNT; i++) if (listAt(i).declared >= 0 && listAt(i).declared !== listAt(i).count) return 0;
  return at;
}

function readPart(): bool {
  if (takeKeyword(keywords.TIMEVALUE)) return skipNumber();
  if (takeKeyword(keywords.MESH_NUMVERTEX)) return readCount(vertices);
  if (takeKeyword(keywords.MESH_NUMFACES)) return readCount(faces);
  if (takeKeyword(keywords.MESH_VERTEX_LIST)) return readList(vertices, keywords.MESH_VERTEX, 3);
  if (takeKeyword(keywords.MESH_FACE_LIST)) return readList(faces, keywords.MESH_FACE, 6);
  if (takeKeyword(keywords.MESH_NUMTVERTEX)) return readCount(uvs);
  if (takeKeyword(keywords.MESH_TVERTLIST)) return readList(uvs, keywords.MESH_TVERT, 2);
  if (takeKeyword(keywords.MESH_NUMTVFACES)) return readCount(uvFaces);
  if (takeKeyword(keywords.MESH_TFACELIST)) return readList(uvFaces, keywords.MESH_TFACE, 4);
  if (takeKeyword(keywords.MESH_NUMCVERTEX)) return readCount(colors);
  if (takeKeyword(keywords.MESH_CVERTLIST)) return readList(colors, keywords.MESH_VERTCOL, 4);
  if (takeKeyword(keywords.MESH_NUMCVFACES)) return readCount(colorFaces);
  if (takeKeyword(keywords.MESH_CFACELIST)) return readList(colorFaces, keywords.MESH_CFACE, 4);
  // Blender's misspelling, which JavaScript does not check either.
  if (takeKeyword(keywords.MESH_NUMCFACES)) return skipNumber();
  return takeKeyword(keywords.MESH_NORMALS) && readNormals();
}

function skipNumber(): bool {
  readDecimal();
  return true;
}

function readCount(list: List): bool {
  list.declared = readIndex();
  return true;
}

/** The list grows at the top of the heap, window by window, so its declared count reserves nothing. */
function readList(list: List, row: usize, columns: i32): bool {
  if (list.data !== 0 || !takeBrace(OPEN)) return false;
  list.data = top;
  while (!takeBrace(CLOSE)) {
    reserve(4 * WINDOW_BYTES);
    let count = 0;
    if (list === vertices) count = scanDoubles(at, end, top, list.count, row, columns);
    else if (list === uvs || list === colors) count = scanFloats(at, end, top, list.count, row, columns);
    else count = scanFaces(at, end, top, list.count, row, columns, 0);
    if (count === 0) return false;
    allocate(count * columns * (list === vertices ? 8 : 4));
    list.count += count;
    begin(stop);
  }
  return true;
}

function readNormals(): bool {
  if (normals.data !== 0 || faces.count === 0 || !takeBrace(OPEN)) return false;
  // A window's worth of spare room, as too many rows are noticed only once they are read.
  namedVertices = allocate(faces.count * 12 + WINDOW_BYTES);
  normalStarts = allocate(faces.count * 4 + WINDOW_BYTES);
  normals.data = top;
  let face = 0;
  while (!takeBrace(CLOSE)) {
    reserve(4 * WINDOW_BYTES);
    const named = namedVertices + normals.count * 4;
    const count = scanNormals(at, end, top, face, named, normalStarts + face * 4, normals.count);
    allocate(count * 12);
    normals.count += count;
    face += faceCount;
    if (count + faceCount === 0 || normals.count > faces.count * 3 || face > faces.count) return false;
    begin(stop);
  }
  return face === faces.count && normals.count === face * 3;
}
