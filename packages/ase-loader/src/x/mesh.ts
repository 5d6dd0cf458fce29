import { createMat4, createVec3, scalingMat4, triangulatePolygon } from '@engine/math';
import { buildMesh } from '../read/build-mesh';
import type { Report } from '../read/report';
import type { CornerAttribute } from '../read/smooth-normals';
import type { MaterialData } from '../scene/material';
import type { MeshData } from '../scene/types';
import { gather, reverseTriangles, transformPoints } from '../scene/vertices';
import { readList, readVertexAttributes } from './attributes';
import { FLIP_Z } from './axes';
import { findChild, type XObject } from './tree';

/** Larger polygons are fanned, as cutting ears can take n². */
const MOST_CORNERS_CUT = 1000;

/** For each corner of each triangle: its face, and which of that face's corners it is. */
interface Corners {
  faces: number[];
  places: number[];
}

/** A built mesh, and what a skin needs to know of the file's vertices. */
export interface XMesh {
  mesh: MeshData;
  /** The file's vertex for each built one. */
  sources: Int32Array;
  vertexCount: number;
}

/**
 * Direct3D tells a triangle's front from its corners after they are moved, so a mesh that `isMirrored` by its frames is
 * stored inside out. Every file from Blender is like that. Scene data has fronts that a mirror does not change.
 */
export function readMesh(
  object: XObject,
  scale: number,
  isMirrored: boolean,
  materialOf: (object: XObject) => MaterialData | undefined,
  report: Report,
): XMesh | undefined {
  const points = readList(object, 0, 3, report);
  const vertexCount = points.length / 3;
  const faces = readFaces(object, 1 + points.length, report);
  const corners = triangulate(faces, points, object, report);
  if (isMirrored) reverseTriangles(corners.places);
  if (corners.faces.length === 0) return undefined;
  const triangles = pickCorners(faces, corners, vertexCount);
  const { uvs, colors, normals: declaredNormals } = readVertexAttributes(object, triangles, vertexCount, report);
  const normals = readNormals(object, corners, report) ?? declaredNormals;

  const list = findChild(object, 'meshmateriallist');
  const ids = list ? readList(list, 1, 1, report) : [];
  const materials = list?.children.filter(({ type }) => type === 'material' || type === '').map(materialOf) ?? [];
  const built = buildMesh({
    positions: transformPoints(scalingMat4(createVec3(scale, scale, -scale), createMat4()), points),
    normals: normals && { ...normals, toNode: FLIP_Z },
    triangles,
    // Without normals, Direct3D smooths across every shared vertex.
    groups: new Int32Array(triangles.length / 3).fill(1),
    uvs,
    colors,
    // A short list repeats its last entry.
    materialIds: new Int32Array(triangles.length / 3).map(
      (_, i) => ids[Math.min(corners.faces[i * 3], ids.length - 1)] ?? 0,
    ),
    materialOf: (id) => materials[id],
  });
  return { ...built, vertexCount };
}

/** The corners of each polygon in the counted list at `at`. */
function readFaces({ numbers, offset }: XObject, at: number, report: Report): Float64Array[] {
  const declared = numbers[at++] ?? 0;
  const faces: Float64Array[] = [];
  while (
    faces.length < declared &&
    Number.isInteger(numbers[at]) &&
    numbers[at] >= 0 &&
    at + numbers[at] < numbers.length
  ) {
    faces.push(numbers.subarray(at + 1, (at += 1 + numbers[at])));
  }
  if (faces.length !== declared)
    report.warn('WRONG_COUNT', offset, `${declared} faces are declared, and ${faces.length} were found.`);
  return faces;
}

function isIndex(value: number | undefined, count: number): value is number {
  return value !== undefined && Number.isInteger(value) && value >= 0 && value < count;
}

/** Cuts polygons into triangles, wound the other way round as Z is flipped. */
function triangulate(faces: Float64Array[], points: Float64Array, { offset }: XObject, report: Report): Corners {
  const corners: Corners = { faces: [], places: [] };
  let dropped = 0;
  faces.forEach((vertices, face) => {
    if (vertices.length < 3 || !vertices.every((vertex) => isIndex(vertex, points.length / 3))) {
      dropped++;
      return;
    }
    const places =
      vertices.length === 3 || vertices.length > MOST_CORNERS_CUT
        ? Array.from({ length: (vertices.length - 2) * 3 }, (_, i) => i % 3 && Math.floor(i / 3) + (i % 3))
        : triangulatePolygon({ positions: [...gather(points, 3, vertices)] });
    for (let i = 0; i < places.length; i += 3) {
      corners.faces.push(face, face, face);
      corners.places.push(places[i], places[i + 2], places[i + 1]);
    }
  });
  if (dropped > 0) report.warn('BAD_INDEX', offset, `${dropped} faces of this mesh lack vertices, and were dropped.`);
  return corners;
}

function pickCorners(faces: Float64Array[], corners: Corners, count: number): Int32Array {
  return Int32Array.from(corners.faces, (face, i) => {
    const index = faces[face]?.[corners.places[i]];
    return isIndex(index, count) ? index : -1;
  });
}

function readNormals(mesh: XObject, corners: Corners, report: Report): CornerAttribute | undefined {
  const object = findChild(mesh, 'meshnormals');
  if (!object) return undefined;
  const values = Float32Array.from(readList(object, 0, 3, report));
  return { values, corners: pickCorners(readFaces(object, 1 + values.length, report), corners, values.length / 3) };
}
