import { createMat4, weldMesh, type Mat4Like } from '@engine/math';
import { buildMesh } from '../read/build-mesh';
import { warnOfSingularMatrix } from '../read/hierarchy';
import { quote, type Report } from '../read/report';
import { isSingular, product } from '../scene/affine';
import type { MaterialData } from '../scene/material';
import type { MeshData } from '../scene/types';
import { isMirror, reverseTriangles, transformPoints } from '../scene/vertices';
import { fileToLocal } from '../scene/z-up';
import type { Chunk } from './chunks';

const VERTICES = 0x4110;
const FACES = 0x4120;
const FACE_MATERIAL = 0x4130;
const UVS = 0x4140;
const SMOOTHING = 0x4150;
const MATRIX = 0x4160;

interface FaceList {
  triangles: Int32Array;
  groups: Int32Array;
  /** For each face, an index into `materials`, or -1. */
  materialIds: Int32Array;
  materials: (MaterialData | undefined)[];
}

/** A mesh as the editor stores it: in world space, Z up, with unchecked indices. */
export interface StoredMesh {
  name: string;
  offset: number;
  /** Where the mesh's own axes were when it was stored. It has an inverse. */
  matrix: Mat4Like;
  points: Float32Array;
  uvs: Float32Array | undefined;
  faces: FaceList | undefined;
}

export function readMesh(parent: Chunk, name: string, materials: Map<string, MaterialData>): StoredMesh {
  const { report } = parent.file;
  let points: Float32Array = new Float32Array(0);
  let uvs: Float32Array | undefined;
  let faces: FaceList | undefined;
  let matrix = createMat4();
  for (const chunk of parent.children()) {
    if (chunk.id === VERTICES) points = chunk.floats(chunk.count(12) * 3);
    else if (chunk.id === UVS) uvs = chunk.floats(chunk.count(8) * 2);
    else if (chunk.id === FACES) faces = readFaces(chunk, materials);
    else if (chunk.id === MATRIX) matrix = matrix.map((value, i) => (i % 4 === 3 ? value : chunk.float()));
  }
  if (isSingular(matrix)) {
    warnOfSingularMatrix(name, parent.offset, report);
    matrix = createMat4();
  }
  return { name, offset: parent.offset, matrix, points, uvs, faces };
}

/** `toLocal` takes the stored vertices into the space of their node, still Z up. */
export function buildStoredMesh(
  stored: StoredMesh,
  toLocal: Mat4Like,
  scale: number,
  report: Report,
): MeshData | undefined {
  const { offset, points, uvs, faces } = stored;
  if (!faces) return undefined;
  const { triangles: all, materials: used } = faces;
  const isSound = (face: number): boolean =>
    Math.max(all[face * 3], all[face * 3 + 1], all[face * 3 + 2]) * 3 < points.length;
  const triangles = all.filter((_, corner) => isSound(Math.floor(corner / 3)));
  const dropped = (all.length - triangles.length) / 3;
  if (dropped > 0)
    report.warn('BAD_INDEX', offset, `${dropped} faces name vertices that are not there, and were dropped.`);
  if (triangles.length === 0) return undefined;
  if (isMirror(toLocal)) reverseTriangles(triangles);
  const uvCount = (uvs?.length ?? 0) / 2;
  return buildMesh({
    positions: transformPoints(product(fileToLocal(createMat4(), scale), toLocal), points),
    triangles,
    groups: faces.groups.filter((_, face) => isSound(face)),
    // The format has one UV a vertex, so exporters split vertices along seams that are meant to be smooth.
    joined: weldMesh({ positions: points, indices: [] }).remap,
    uvs: uvs?.length
      ? [{ channel: 1, values: uvs, corners: triangles.map((vertex) => (vertex < uvCount ? vertex : -1)) }]
      : [],
    materialIds: faces.materialIds.filter((_, face) => isSound(face)),
    materialOf: (id) => used[id],
  }).mesh;
}

function readFaces(parent: Chunk, materials: Map<string, MaterialData>): FaceList {
  const count = parent.count(8);
  const faces: FaceList = {
    triangles: new Int32Array(count * 3),
    groups: new Int32Array(count),
    materialIds: new Int32Array(count).fill(-1),
    materials: [],
  };
  for (let face = 0; face < count; face++) {
    for (let k = 0; k < 3; k++) faces.triangles[face * 3 + k] = parent.uint16();
    parent.uint16(); // Which edges show in a wireframe.
  }
  for (const chunk of parent.children()) {
    for (let face = 0; chunk.id === SMOOTHING && face < count && chunk.remaining >= 4; face++)
      faces.groups[face] = chunk.int32();
    if (chunk.id !== FACE_MATERIAL) continue;
    const name = chunk.name();
    const material = materials.get(name);
    if (!material)
      parent.file.report.warn('BAD_INDEX', chunk.offset, `There is no material ${quote(name)}. These faces have none.`);
    const id = faces.materials.push(material) - 1;
    for (let left = chunk.count(2); left > 0; left--) faces.materialIds[chunk.uint16()] = id;
  }
  return faces;
}
