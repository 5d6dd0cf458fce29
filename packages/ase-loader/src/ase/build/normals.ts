import type { Mat4Like } from '@engine/math';
import type { SourceNormals } from '../../read/build-mesh';
import type { Report } from '../../read/report';
import type { CornerAttribute } from '../../read/smooth-normals';
import { normalMatrix, reverseTriangles } from '../../scene/vertices';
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

/** The file's normals, for corners in the node's winding. */
export function resolveNormals(
  mesh: MeshBlock,
  faces: Faces,
  placed: PlacedVertices,
  report: Report,
): SourceNormals | undefined {
  const { normals } = mesh;
  if (!normals || normals.values.count === 0) return undefined;
  normals.faces.finish('face normals', report);
  const values = normals.values.data.subarray(0, normals.values.count * 3);
  const attribute = { values, corners: matchCorners(normals, mesh, faces) };
  const toNode = areInWorldSpace(attribute, faces, placed) ? placed.toLocal : TO_Y_UP;
  if (placed.mirrored) reverseTriangles(attribute.corners);
  return { values, corners: attribute.corners, toNode };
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
    corners[face * 3] = first;
    corners[face * 3 + 1] = first + 1;
    corners[face * 3 + 2] = first + 2;
    if (named[first] === triangles[face * 3] && named[first + 1] === triangles[face * 3 + 1]) continue;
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

/** 3ds Max writes normals in the node's space and Blender in the world's. The one that fits the triangles is meant. */
function areInWorldSpace({ values, corners }: CornerAttribute, { triangles }: Faces, placed: PlacedVertices): boolean {
  const { positions: p, toLocal, mirrored } = placed;
  const fromWorld = normalMatrix(toLocal);
  const stride = 3 * Math.ceil(triangles.length / 3 / MOST_FACES_COMPARED);
  let worldAdvantage = 0;
  for (let i = 0; i < triangles.length; i += stride) {
    const a = triangles[i] * 3;
    const b = triangles[i + 1] * 3;
    const c = triangles[i + 2] * 3;
    const fx = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
    const fy = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
    const fz = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
    const area = Math.sqrt(fx * fx + fy * fy + fz * fz);
    for (let k = i; k < i + 3 && area > 0; k++) {
      const at = corners[k] * 3;
      if (at < 0) continue;
      const x = values[at];
      const y = values[at + 1];
      const z = values[at + 2];
      const wx = fromWorld[0] * x + fromWorld[3] * y + fromWorld[6] * z;
      const wy = fromWorld[1] * x + fromWorld[4] * y + fromWorld[7] * z;
      const wz = fromWorld[2] * x + fromWorld[5] * y + fromWorld[8] * z;
      const fitOfWorld = (fx * wx + fy * wy + fz * wz) / Math.sqrt(wx * wx + wy * wy + wz * wz);
      const fitOfNode = (fx * x + fy * z - fz * y) / Math.sqrt(x * x + y * y + z * z);
      worldAdvantage += (fitOfWorld - fitOfNode) / area || 0;
    }
  }
  return (mirrored ? -worldAdvantage : worldAdvantage) > 1e-6;
}
