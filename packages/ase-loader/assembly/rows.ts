// Reads the long lists that make up nearly all of a file. Each function takes rows from `start` for as long as they are
// plainly written and numbered in sequence, writes them to `out`, and gives their count.
import { MESH_FACENORMAL, MESH_MTLID, MESH_SMOOTHING, MESH_VERTEXNORMAL } from './keywords';
import { at, begin, failed, findToken, readCorner, readDecimal, readGroups, readIndex, takeKeyword } from './words';

/** Where the first row that was not taken begins. */
export let stop: usize = 0;
/** How many face normals `scanNormals` took. */
export let faceCount = 0;
let end: usize = 0;

function open(start: usize, windowEnd: usize): void {
  end = windowEnd;
  begin(start);
  findToken();
  stop = start;
}

/** Accepts a row, unless it was unusual or the window may have cut it. */
function commit(): bool {
  if (failed) return false;
  findToken();
  if (at >= end) return false;
  stop = at;
  return true;
}

/** Rows of `columns` doubles, after a number that is checked and dropped unless `id` is negative. */
export function scanDoubles(start: usize, windowEnd: usize, out: usize, id: i32, keyword: usize, columns: i32): i32 {
  let count = 0;
  for (open(start, windowEnd); takeKeyword(keyword); count++) {
    if (id >= 0 && readIndex() !== id + count) break;
    for (let column = 0; column < columns; column++, out += 8) store<f64>(out, readDecimal());
    if (!commit()) break;
  }
  return count;
}

/** Rows of two floats, or of three and an alpha of 1. */
export function scanFloats(start: usize, windowEnd: usize, out: usize, id: i32, keyword: usize, columns: i32): i32 {
  let count = 0;
  for (open(start, windowEnd); takeKeyword(keyword); count++) {
    if (readIndex() !== id + count) break;
    for (let column = 0; column < columns; column++, out += 4) store<f32>(out, column < 3 ? <f32>readDecimal() : 1);
    if (!commit()) break;
  }
  return count;
}

/**
 * Rows of three corners and the row's place in the file, which is `shift` on from its place here. With six columns, the
 * smoothing groups and the material follow.
 */
export function scanFaces(
  start: usize,
  windowEnd: usize,
  out: usize,
  id: i32,
  keyword: usize,
  columns: i32,
  shift: i32,
): i32 {
  let count = 0;
  open(start, windowEnd);
  for (let first = at; takeKeyword(keyword); first = at) {
    if (readIndex() !== id + count) break;
    for (let corner = 0; corner < 3; corner++) store<i32>(out + (corner << 2), readCorner(0x41 + corner));
    store<i32>(out, <i32>first + shift, 12);
    if (columns === 6 && !failed) {
      findToken();
      store<i32>(out, takeKeyword(MESH_SMOOTHING) ? readGroups() : 0, 16);
      findToken();
      store<i32>(out, takeKeyword(MESH_MTLID) ? readIndex() : 0, 20);
    }
    if (!commit()) break;
    out += columns << 2;
    count++;
  }
  return count;
}

/**
 * Vertex normals go to `out` and the vertices that they name to `named`. For each face normal, `starts` gets the
 * number of vertex normals before it, counting on from `before`.
 */
export function scanNormals(
  start: usize,
  windowEnd: usize,
  out: usize,
  faceId: i32,
  named: usize,
  starts: usize,
  before: i32,
): i32 {
  let count = 0;
  faceCount = 0;
  open(start, windowEnd);
  while (true) {
    if (takeKeyword(MESH_VERTEXNORMAL)) {
      store<i32>(named + (count << 2), readIndex());
      for (let column = 0; column < 3; column++, out += 4) store<f32>(out, <f32>readDecimal());
      if (!commit()) break;
      count++;
    } else {
      if (!takeKeyword(MESH_FACENORMAL) || readIndex() !== faceId + faceCount || !commit()) break;
      store<i32>(starts + (faceCount++ << 2), before + count);
    }
  }
  return count;
}
