// Builds the mesh that `readMesh` left in the heap, as src/ase/build/mesh.ts and src/read/build-mesh.ts would.
//
// This copy, with mesh-lists.ts, node-space.ts and the two files of normals, is worth keeping: against rows from the
// kernel and a mesh built in JavaScript, it parses a large mesh 1.8 times as fast, one with smoothing groups 1.6 times,
// and many small ones 2.4 times.
import * as layout from '../src/ase/kernel/layout';
import { doubleAt, floatAt, intAt, setFloat, setInt } from './arrays';
import { areInWorldSpace, FROM_NODE, FROM_WORLD, matchNormals, setWorldToNode, turnNormals } from './file-normals';
import { allocate, allocateFilled } from './heap';
import { colorFaces, colors, faces, normals, uvFaces, uvs, vertices } from './mesh-lists';
import { findNodeSpace, TO_LOCAL } from './node-space';
import { findFans, smoothNormals } from './smooth-normals';

const MOST_COPIES_TRIED = 24;

/** For each corner, its row in `faces`' vertices and in each attribute. 0 for an attribute that the mesh lacks. */
let triangles: usize = 0;
let normalCorners: usize = 0;
let uvCorners: usize = 0;
let colorCorners: usize = 0;
/** For each vertex of the result, the first corner that uses it. */
let firstCorners: usize = 0;
let vertexCount = 0;

/** Fills `MESH` for the node whose world matrix is in `MATRIX`. False if the mesh needs mending. */
export function buildMesh(scale: f64): bool {
  if (faces.count === 0) return false;
  const groups = takeColumn(layout.FACE_GROUPS);
  const materialIds = takeColumn(layout.FACE_MATERIAL);
  triangles = packCorners(faces.data, faces.count, layout.FACE_COLUMNS, vertices.count);
  uvCorners = uvs.count > 0 ? packCorners(uvFaces.data, uvFaces.count, layout.CORNER_FACE_COLUMNS, uvs.count) : 0;
  colorCorners =
    colors.count > 0 ? packCorners(colorFaces.data, colorFaces.count, layout.CORNER_FACE_COLUMNS, colors.count) : 0;
  if (!triangles || (uvs.count > 0 && !uvCorners) || (colors.count > 0 && !colorCorners)) return false;
  const mirrored = findNodeSpace(layout.MATRIX, scale);
  const positions = placeVertices(TO_LOCAL);

  let toNode: usize = 0;
  normalCorners = 0;
  if (normals.count > 0) {
    normalCorners = matchNormals(triangles);
    if (!normalCorners) return false;
    setWorldToNode(TO_LOCAL, mirrored);
    toNode = areInWorldSpace(positions, triangles, normalCorners, mirrored) ? FROM_WORLD : FROM_NODE;
  }
  if (mirrored) {
    reverse(triangles);
    reverse(normalCorners);
    reverse(uvCorners);
    reverse(colorCorners);
  }
  if (!toNode) {
    normalCorners = findFans(triangles, groups);
    normals.data = smoothNormals(positions, triangles, normalCorners);
  }

  const indices = splitVertices();
  const vertexNormals = gather(normals.data, 3, normalCorners);
  if (toNode) turnNormals(toNode, vertexNormals, vertexCount);
  setInt(layout.MESH, layout.MESH_VERTEX_COUNT, vertexCount);
  setInt(layout.MESH, layout.MESH_FACE_COUNT, faces.count);
  setInt(layout.MESH, layout.MESH_POSITIONS, <i32>gather(positions, 3, triangles));
  setInt(layout.MESH, layout.MESH_NORMALS, <i32>vertexNormals);
  setInt(layout.MESH, layout.MESH_UVS, uvCorners ? <i32>gather(uvs.data, 2, uvCorners) : 0);
  setInt(layout.MESH, layout.MESH_COLORS, colorCorners ? <i32>clampColors(gather(colors.data, 4, colorCorners)) : 0);
  setInt(layout.MESH, layout.MESH_INDICES, <i32>indices);
  setInt(layout.MESH, layout.MESH_MATERIAL_IDS, <i32>materialIds);
  setInt(layout.MESH, layout.MESH_MIXES_MATERIALS, <i32>hasSeveral(materialIds));
  return true;
}

function takeColumn(column: i32): usize {
  const values = allocate(faces.count * 4);
  for (let face = 0; face < faces.count; face++)
    setInt(values, face, intAt(faces.data, face * layout.FACE_COLUMNS + column));
  return values;
}

function hasSeveral(ids: usize): bool {
  for (let face = 1; face < faces.count; face++) if (intAt(ids, face) !== intAt(ids, 0)) return true;
  return false;
}

/** Drops all but the corners from a list's rows, in place. 0 unless every face has a row, with corners below `limit`. */
function packCorners(rows: usize, count: i32, columns: i32, limit: i32): usize {
  if (count !== faces.count) return 0;
  const end = rows + count * 12;
  for (let from = rows, to = from; to < end; from += columns * 4, to += 12) {
    const a = intAt(from, 0);
    const b = intAt(from, 1);
    const c = intAt(from, 2);
    if (a >= limit || b >= limit || c >= limit) return 0;
    setInt(to, 0, a);
    setInt(to, 1, b);
    setInt(to, 2, c);
  }
  return rows;
}

/** Narrows the vertices in place, as they are moved by `m`. */
function placeVertices(m: usize): usize {
  const data = vertices.data;
  for (let i = 0; i < vertices.count * 3; i += 3) {
    const x = doubleAt(data, i);
    const y = doubleAt(data, i + 1);
    const z = doubleAt(data, i + 2);
    setFloat(data, i, doubleAt(m, 0) * x + doubleAt(m, 4) * y + doubleAt(m, 8) * z + doubleAt(m, 12));
    setFloat(data, i + 1, doubleAt(m, 1) * x + doubleAt(m, 5) * y + doubleAt(m, 9) * z + doubleAt(m, 13));
    setFloat(data, i + 2, doubleAt(m, 2) * x + doubleAt(m, 6) * y + doubleAt(m, 10) * z + doubleAt(m, 14));
  }
  return data;
}

function reverse(corners: usize): void {
  for (let i = 0; corners && i < faces.count * 3; i += 3) {
    const second = intAt(corners, i + 1);
    setInt(corners, i + 1, intAt(corners, i + 2));
    setInt(corners, i + 2, second);
  }
}

/** Joins equal corners, and gives the vertex of each. */
function splitVertices(): usize {
  const cornerCount = faces.count * 3;
  const indices = allocate(cornerCount * 4);
  firstCorners = allocate(cornerCount * 4);
  // For each source vertex, a list of its copies, newest first.
  const newest = allocateFilled(vertices.count * 4, 0xff);
  const older = allocate(cornerCount * 4);
  let count = 0;
  for (let corner = 0; corner < cornerCount; corner++) {
    const vertex = intAt(triangles, corner);
    let copy = intAt(newest, vertex);
    for (let tried = 1; copy >= 0 && !cornersMatch(corner, intAt(firstCorners, copy)); tried++) {
      copy = tried < MOST_COPIES_TRIED ? intAt(older, copy) : -1;
    }
    if (copy < 0) {
      copy = count++;
      setInt(firstCorners, copy, corner);
      setInt(older, copy, intAt(newest, vertex));
      setInt(newest, vertex, copy);
    }
    setInt(indices, corner, copy);
  }
  vertexCount = count;
  return indices;
}

export function cornersMatch(first: i32, second: i32): bool {
  return (
    rowsMatch(normals.data, 3, normalCorners, first, second) &&
    (!uvCorners || rowsMatch(uvs.data, 2, uvCorners, first, second)) &&
    (!colorCorners || rowsMatch(colors.data, 4, colorCorners, first, second))
  );
}

function rowsMatch(values: usize, width: i32, corners: usize, first: i32, second: i32): bool {
  const a = values + intAt(corners, first) * width * 4;
  const b = values + intAt(corners, second) * width * 4;
  return a === b || (i32x4.bitmask(f32x4.ne(v128.load(a), v128.load(b))) & ((1 << width) - 1)) === 0;
}

/** The value of an attribute at each vertex of the result. */
function gather(values: usize, width: i32, corners: usize): usize {
  // Each row is copied as four floats, and the next row overwrites what was too much.
  const out = allocate(vertexCount * width * 4 + 16);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const row = intAt(corners, intAt(firstCorners, vertex));
    v128.store(out + vertex * width * 4, v128.load(values + row * width * 4));
  }
  return out;
}

function clampColors(values: usize): usize {
  for (let i = 0; i < vertexCount * 4; i++) setFloat(values, i, min(max(floatAt(values, i), 0), 1));
  return values;
}
