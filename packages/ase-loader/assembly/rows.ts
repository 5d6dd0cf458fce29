// Reads the long lists that make up nearly all of a file. Each function takes rows from `start` for as long as they are
// plainly written, numbered in sequence and not cut by the window's `end`. It writes them to `out`, and gives their count.
//
// src/ase/blocks/ reads the same rows. This copy alone makes a parse 1.5 to 2 times as fast, and the others build on it.
import { FACE_COLUMNS, FACE_GROUPS, FACE_MATERIAL, FACE_OFFSET } from '../src/ase/kernel/layout';
import { doubleAt, intAt, setDouble, setFloat, setInt } from './arrays';
import { MESH_FACENORMAL, MESH_MTLID, MESH_SMOOTHING, MESH_VERTEXNORMAL } from './keywords';
import { readUsualRow } from './usual-rows';
import { findToken, passKeyword, readDecimals, readFace, readGroups, readIndex } from './words';

/** The numbers of one row. */
export const ROW = memory.data(4 * 8, 16);

/** Where the first row that was not taken begins. */
export let stop: usize = 0;
/** How many face normals `scanNormals` took. */
export let faceCount = 0;

/** False from the first row of a scan that was not the usual kind, as a failed try costs time. */
let areRowsUsual = true;

/** Reads `count` decimals after the space at `place`, and gives the next token. */
function readNumbers(place: usize, out: usize, count: i32): usize {
  if (areRowsUsual) {
    const next = readUsualRow(place, out, count === 5);
    if (next) return next;
    areRowsUsual = false;
  }
  return readDecimals(place, out, count);
}

/** Reads a row of decimals if it has this keyword, and gives the next token. */
function readRow(place: usize, keyword: usize, out: usize, count: i32): usize {
  const values = passKeyword(place, keyword);
  return values ? readNumbers(values, out, count) : 0;
}

/** Rows of `columns` doubles. */
export function scanKeys(start: usize, end: usize, out: usize, keyword: usize, columns: i32): i32 {
  let count = 0;
  areRowsUsual = columns <= 5;
  for (let place = findToken(start); ; count++, out += columns << 3) {
    place = readRow(place, keyword, out, columns);
    if (!place || place >= end) break;
    start = place;
  }
  stop = start;
  return count;
}

/** Numbered rows: three doubles of a vertex, two floats of a UV, or three floats of a colour and an alpha of 1. */
export function scanValues(start: usize, end: usize, out: usize, id: i32, keyword: usize, columns: i32): i32 {
  let count = 0;
  areRowsUsual = true;
  for (let place = findToken(start); ; count++) {
    place = readRow(place, keyword, ROW, columns === 2 ? 3 : 4);
    if (!place || place >= end || doubleAt(ROW, 0) !== <f64>(id + count)) break;
    start = place;
    if (columns === 3) {
      for (let i = 0; i < 3; i++) setDouble(out, count * 3 + i, doubleAt(ROW, i + 1));
    } else {
      for (let i = 0; i < columns; i++) setFloat(out, count * columns + i, i < 3 ? doubleAt(ROW, i + 1) : 1);
    }
  }
  stop = start;
  return count;
}

/** Rows of three corners and the other columns of a face. Its place in the file is `shift` on from its place here. */
export function scanFaces(
  start: usize,
  end: usize,
  out: usize,
  id: i32,
  keyword: usize,
  columns: i32,
  shift: i32,
): i32 {
  let count = 0;
  for (let place = findToken(start); ; count++, out += columns << 2) {
    setInt(out, FACE_OFFSET, <i32>place + shift);
    place = passKeyword(place, keyword);
    if (place) place = readFace(place, ROW);
    if (place && columns === FACE_COLUMNS) place = readGroupsAndMaterial(place, out);
    if (!place || place >= end || intAt(ROW, 0) !== id + count) break;
    start = place;
    for (let corner = 0; corner < 3; corner++) setInt(out, corner, intAt(ROW, corner + 1));
  }
  stop = start;
  return count;
}

function readGroupsAndMaterial(place: usize, face: usize): usize {
  setInt(face, FACE_GROUPS, 0);
  setInt(face, FACE_MATERIAL, 0);
  const groups = passKeyword(place, MESH_SMOOTHING);
  if (groups) place = readGroups(groups, face + FACE_GROUPS * 4);
  const material = passKeyword(place, MESH_MTLID);
  return material ? readIndex(material, face + FACE_MATERIAL * 4) : place;
}

/**
 * Vertex normals go to `out` and the vertices that they name to `named`. For each face normal, `starts` gets the
 * number of vertex normals before it, counting on from `before`.
 */
export function scanNormals(
  start: usize,
  end: usize,
  out: usize,
  faceId: i32,
  named: usize,
  starts: usize,
  before: i32,
): i32 {
  let count = 0;
  let faces = 0;
  areRowsUsual = true;
  for (let place = findToken(start); ; start = place) {
    const values = passKeyword(place, MESH_VERTEXNORMAL);
    if (values) {
      place = readNumbers(values, ROW, 4);
      const vertex = doubleAt(ROW, 0);
      if (!place || place >= end || vertex !== floor(vertex)) break;
      setInt(named, count++, <i32>vertex);
      setFloat(out, 0, doubleAt(ROW, 1));
      setFloat(out, 1, doubleAt(ROW, 2));
      setFloat(out, 2, doubleAt(ROW, 3));
      out += 12;
    } else {
      place = passKeyword(place, MESH_FACENORMAL);
      if (place) place = readIndex(place, ROW);
      if (!place || place >= end || intAt(ROW, 0) !== faceId + faces) break;
      setInt(starts, faces++, before + count);
    }
  }
  stop = start;
  faceCount = faces;
  return count;
}
