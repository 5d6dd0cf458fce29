// Reads a whole `*MESH` into the heap, and gives up at the first thing that is not as 3ds Max would write it.
import { CORNER_FACE_COLUMNS, FACE_COLUMNS, ROW_BYTES_A_WINDOW, WINDOW_BYTES } from '../src/ase/kernel/layout';
import { doubleAt } from './arrays';
import { at, end, enter, moveTo, takeBrace, takeKeyword } from './blocks';
import { allocate, clearHeap, reserve, top } from './heap';
import * as keywords from './keywords';
import { faceCount, ROW, scanFaces, scanNormals, scanValues, stop } from './rows';
import { CLOSE, OPEN, readDecimals } from './words';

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
export function readMesh(start: usize, textEnd: usize): usize {
  clearHeap();
  for (let i = 0; i < LIST_COUNT; i++) {
    listAt(i).data = 0;
    listAt(i).count = 0;
    listAt(i).declared = -1;
  }
  if (!enter(start, textEnd)) return 0;
  while (!takeBrace(CLOSE)) if (at >= end || !readPart()) return 0;
  for (let i = 0; i < LIST_COUNT; i++) if (listAt(i).declared >= 0 && listAt(i).declared !== listAt(i).count) return 0;
  return at;
}

function readPart(): bool {
  if (takeKeyword(keywords.TIMEVALUE)) return readNumber();
  if (takeKeyword(keywords.MESH_NUMVERTEX)) return readCount(vertices);
  if (takeKeyword(keywords.MESH_NUMFACES)) return readCount(faces);
  if (takeKeyword(keywords.MESH_VERTEX_LIST)) return readList(vertices, keywords.MESH_VERTEX, 3);
  if (takeKeyword(keywords.MESH_FACE_LIST)) return readList(faces, keywords.MESH_FACE, FACE_COLUMNS);
  if (takeKeyword(keywords.MESH_NUMTVERTEX)) return readCount(uvs);
  if (takeKeyword(keywords.MESH_TVERTLIST)) return readList(uvs, keywords.MESH_TVERT, 2);
  if (takeKeyword(keywords.MESH_NUMTVFACES)) return readCount(uvFaces);
  if (takeKeyword(keywords.MESH_TFACELIST)) return readList(uvFaces, keywords.MESH_TFACE, CORNER_FACE_COLUMNS);
  if (takeKeyword(keywords.MESH_NUMCVERTEX)) return readCount(colors);
  if (takeKeyword(keywords.MESH_CVERTLIST)) return readList(colors, keywords.MESH_VERTCOL, 4);
  if (takeKeyword(keywords.MESH_NUMCVFACES)) return readCount(colorFaces);
  if (takeKeyword(keywords.MESH_CFACELIST)) return readList(colorFaces, keywords.MESH_CFACE, CORNER_FACE_COLUMNS);
  // Blender's misspelling, which JavaScript does not check either.
  if (takeKeyword(keywords.MESH_NUMCFACES)) return readNumber();
  return takeKeyword(keywords.MESH_NORMALS) && readNormals();
}

function readNumber(): bool {
  return moveTo(readDecimals(at, ROW, 1));
}

function readCount(list: List): bool {
  if (!readNumber()) return false;
  list.declared = <i32>doubleAt(ROW, 0);
  return list.declared >= 0 && <f64>list.declared === doubleAt(ROW, 0);
}

/** The list grows at the top of the heap, window by window, so its declared count reserves nothing. */
function readList(list: List, row: usize, columns: i32): bool {
  if (list.data !== 0 || !takeBrace(OPEN)) return false;
  list.data = top;
  while (!takeBrace(CLOSE)) {
    reserve(ROW_BYTES_A_WINDOW);
    const count =
      list === vertices || list === uvs || list === colors
        ? scanValues(at, end, top, list.count, row, columns)
        : scanFaces(at, end, top, list.count, row, columns, 0);
    if (count === 0) return false;
    allocate(count * columns * (list === vertices ? 8 : 4));
    list.count += count;
    moveTo(stop);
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
    reserve(ROW_BYTES_A_WINDOW);
    const named = namedVertices + normals.count * 4;
    const count = scanNormals(at, end, top, face, named, normalStarts + face * 4, normals.count);
    allocate(count * 12);
    normals.count += count;
    face += faceCount;
    if (count + faceCount === 0 || normals.count > faces.count * 3 || face > faces.count) return false;
    moveTo(stop);
  }
  return face === faces.count && normals.count === face * 3;
}
