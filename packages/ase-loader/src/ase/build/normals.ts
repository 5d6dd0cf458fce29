import { createVec3, crossVec3, dotVec3, normalizeVec3, readVec3, subtractVec3, transformNormal } from '@engine/math';
import type { Mat4Like } from '@engine/math';
import type { Report } from '../../read/report';
import type { CornerAttribute } from '../../read/smooth-normals';
import { reverseTriangles, transformNormals } from '../../scene/vertices';
import { TO_Y_UP } from '../../scene/z-up';
import type { MeshBlock, NormalList } from '../blocks/mesh';
import type { Faces } from './faces';

const MOST_FACES_COMPARED = 512;

/** A mesh's vertices in its node's space, and the matrix that brought them there from the file's world. */
export interface PlacedVertices {
  positions: Float32Array;
  toLocal: Mat4Like;
  mirrored: boolean;
}

/** The file's normals in the node's space, for corners in the node's winding. They are converted in place. */
export function resolveNormals(
  mesh: MeshBlock,
  faces: Faces,
  placed: PlacedVertices,
  report: Report,
): CornerAttribute | undefined {
  const { normals } = mesh;
  if (!normals || normals.values.count === 0) return undefined;
  normals.faces.finish('face normals', report);
  const values = normals.values.data.subarray(0, normals.values.count * 3);
  const attribute = { values, corners: matchCorners(normals, mesh, faces) };
  transformNormals(areInWorldSpace(attribute, faces, placed) ? placed.toLocal : TO_Y_UP, values, values);
  if (placed.mirrored) reverseTriangles(attribute.corners);
  return attribute;
}

/** Most exporters put three normals after each face normal. q3map2 lists one for each vertex after them all. */
function matchCorners(normals: NormalList, mesh: MeshBlock, { rows, triangles }: Faces): Int32Array {
  const corners = new Int32Array(triangles.length);
  const named = normals.vertices.data;
  const starts = normals.faces.data;
  let byVertex: Int32Array | undefined;
  for (let face = 0; face < rows.length; face++) {
    const row = normals.faces.rowOf(mesh.faces.idOf(rows[face]));
    const first = row < 0 ? 0 : starts[row];
    const end = row < 0 ? 0 : row + 1 < normals.faces.count ? starts[row + 1] : normals.values.count;
    if (end - first !== 3) {
      byVertex ??= indexByVertex(normals, mesh);
      for (let i = face * 3; i < face * 3 + 3; i++) corners[i] = byVertex[triangles[i]];
      continue;
    }
    // The three need not come in the face's order. Where they do not name its vertices, their order is all there is.
    let matches = 0;
    for (let k = 0; k < 3; k++) {
      const vertex = mesh.vertices.idOf(triangles[face * 3 + k]);
      let tried = 0;
      while (tried < 3 && named[first + ((k + tried) % 3)] !== vertex) tried++;
      corners[face * 3 + k] = first + ((k + tried) % 3);
      if (tried < 3) matches++;
    }
    for (let k = 0; matches < 3 && k < 3; k++) corners[face * 3 + k] = first + k;
  }
  return corners;
}

function indexByVertex({ vertices: named }: NormalList, { vertices }: MeshBlock): Int32Array {
  const byVertex = new Int32Array(vertices.count).fill(-1);
  for (let row = 0; row < named.count; row++) {
    const vertex = vertices.rowOf(named.data[row]);
    if (vertex >= 0) byVertex[vertex] = row;
  }
  return byVertex;
}

const [a, b, c, facing, normal, turned] = Array.from({ length: 6 }, () => createVec3());

/** 3ds Max writes normals in the node's space and Blender in the world's. The one that fits the triangles is meant. */
function areInWorldSpace({ values, corners }: CornerAttribute, { triangles }: Faces, placed: PlacedVertices): boolean {
  const { positions, toLocal } = placed;
  if ([0, 1, 2, 4, 5, 6, 8, 9, 10].every((i) => toLocal[i] === TO_Y_UP[i] * Math.abs(toLocal[0]))) return false;
  const stride = 3 * Math.ceil(triangles.length / 3 / MOST_FACES_COMPARED);
  let lead = 0;
  for (let i = 0; i < triangles.length; i += stride) {
    readVec3(positions, triangles[i] * 3, a);
    subtractVec3(readVec3(positions, triangles[i + 1] * 3, b), a, b);
    subtractVec3(readVec3(positions, triangles[i + 2] * 3, c), a, c);
    normalizeVec3(placed.mirrored ? crossVec3(c, b, facing) : crossVec3(b, c, facing), facing);
    for (let k = i; k < i + 3; k++) {
      if (corners[k] < 0) continue;
      readVec3(values, corners[k] * 3, normal);
      lead += dotVec3(facing, transformNormal(toLocal, normal, turned));
      lead -= dotVec3(facing, transformNormal(TO_Y_UP, normal, turned));
    }
  }
  return lead > 1e-6;
}
