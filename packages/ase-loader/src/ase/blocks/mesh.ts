import type { RowKeyword } from '../kernel/kernel';
import { CORNER_FACE_COLUMNS, FACE_COLUMNS, FACE_GROUPS, FACE_MATERIAL, FACE_OFFSET } from '../kernel/layout';
import type { KeywordIn } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { Rows, toIndex } from '../../read/rows';
import { readSkinPart, type SkinOwner } from './skin';

/** UVs or colours: values, and faces that pick one for each corner. */
export interface CornerList {
  values: Rows<Float32Array>;
  faces: Rows<Int32Array>;
}

/** The normals in the order in which they came. Exporters disagree on what that order means. */
export interface NormalList {
  values: Rows<Float32Array>;
  /** The vertex that each of `values` names. */
  vertices: Rows<Int32Array>;
  /** For each face normal, the row in `values` of the first vertex normal after it. */
  faces: Rows<Int32Array>;
}

/** A `*MESH` as it is written: in world space, Z up, with unchecked indices. */
export interface MeshBlock {
  offset: number;
  tick: number | undefined;
  vertices: Rows<Float64Array>;
  faces: Rows<Int32Array>;
  uvs: Map<number, CornerList>;
  colors: CornerList | undefined;
  normals: NormalList | undefined;
}

/** Reads a `*MESH`. Some exporters put the object's skin inside it. */
export function readMesh(reader: AseReader, owner: SkinOwner): MeshBlock {
  const mesh: MeshBlock = {
    offset: reader.start,
    tick: undefined,
    vertices: new Rows(Float64Array, 3),
    faces: new Rows(Int32Array, FACE_COLUMNS),
    uvs: new Map(),
    colors: undefined,
    normals: undefined,
  };
  const uvSet = (channel: number): CornerList => {
    const list = mesh.uvs.get(channel) ?? createCornerList(2);
    reader.report.limit('uvSets', mesh.uvs.set(channel, list).size, reader.start);
    return list;
  };
  const colors = (): CornerList => (mesh.colors ??= createCornerList(4));
  reader.block('mesh', (keyword) => {
    switch (keyword) {
      case 'TIMEVALUE':
        mesh.tick = reader.number();
        return;
      case 'MESH_NUMVERTEX':
        return readCount(reader, mesh.vertices);
      case 'MESH_VERTEX_LIST':
        return readValues(reader, mesh.vertices, 'MESH_VERTEX');
      case 'MESH_NUMFACES':
        return readCount(reader, mesh.faces);
      case 'MESH_FACE_LIST':
        return readFaces(reader, mesh.faces);
      case 'MESH_MAPPINGCHANNEL': {
        const list = uvSet(Math.max(1, Math.round(reader.number(2))));
        return reader.block('channel', (inner) => readUvPart(reader, inner, list));
      }
      case 'MESH_FACEMAPLIST':
        return readFaceMaps(reader, uvSet(1));
      case 'MESH_NUMCVERTEX':
        return readCount(reader, colors().values);
      case 'MESH_CVERTLIST':
        return readValues(reader, colors().values, 'MESH_VERTCOL');
      case 'MESH_NUMCVFACES':
        return readCount(reader, colors().faces);
      case 'MESH_CFACELIST':
        return readCornerFaces(reader, colors().faces, 'MESH_CFACE');
      case 'MESH_NORMALS':
        mesh.normals = readNormals(reader, mesh.faces.count);
        return;
      case 'BONE_LIST':
      case 'MESH_WVERTEXS':
      case 'MESH_WEIGHTS':
        return readSkinPart(reader, keyword, owner);
      default:
        return readUvPart(reader, keyword, uvSet(1));
    }
  });
  return mesh;
}

function createCornerList(width: number): CornerList {
  return { values: new Rows(Float32Array, width), faces: new Rows(Int32Array, CORNER_FACE_COLUMNS) };
}

function readCount(reader: AseReader, rows: Pick<Rows<Int32Array>, 'declared' | 'expected'>): void {
  rows.declared = { offset: reader.start, count: (rows.expected = reader.number()) };
}

function readUvPart(reader: AseReader, keyword: KeywordIn<'channel'>, { values, faces }: CornerList): void {
  if (keyword === 'MESH_TVERTLIST') readValues(reader, values, 'MESH_TVERT');
  else if (keyword === 'MESH_TFACELIST') readCornerFaces(reader, faces, 'MESH_TFACE');
  else readCount(reader, keyword === 'MESH_NUMTVERTEX' ? values : faces);
}

/** Reads vertices, UVs without their W, or colours, which get an alpha of 1. */
function readValues(reader: AseReader, rows: Rows<Float32Array | Float64Array>, keyword: RowKeyword): void {
  rows.offset = reader.start;
  const written = Math.min(rows.width, 3);
  const readRow = (): void => {
    const values = reader.numbers(1 + written);
    const at = rows.add(toIndex(values[0]));
    for (let i = 0; i < rows.width; i++) rows.data[at + i] = i < written ? values[i + 1] : 1;
  };
  reader.block('rows', readRow, (fast) => fast.values(rows, keyword));
}

/** Reads a face's number and three corners. A corner that is missing is out of range, not 0. */
function readCorners(reader: AseReader, rows: Rows<Int32Array>): void {
  const { values, start } = reader;
  const found = reader.someNumbers(4);
  if (found < 4) values.fill(-1, found, 4);
  const at = rows.add(found > 0 ? toIndex(values[0]) : rows.count);
  const { data } = rows;
  data[at] = toIndex(values[1]);
  data[at + 1] = toIndex(values[2]);
  data[at + 2] = toIndex(values[3]);
  data[at + FACE_OFFSET] = start;
}

function readCornerFaces(reader: AseReader, rows: Rows<Int32Array>, keyword: RowKeyword): void {
  rows.offset = reader.start;
  reader.block(
    'rows',
    () => readCorners(reader, rows),
    (fast) => fast.faces(rows, keyword),
  );
}

function readFaces(reader: AseReader, rows: Rows<Int32Array>): void {
  rows.offset = reader.start;
  reader.block(
    'faces',
    (keyword) => {
      const at = (rows.count - 1) * rows.width;
      if (keyword === 'MESH_FACE') readCorners(reader, rows);
      else if (at < 0) return;
      else if (keyword === 'MESH_SMOOTHING') rows.data[at + FACE_GROUPS] = reader.smoothingGroups();
      else rows.data[at + FACE_MATERIAL] = reader.numbers(1)[0];
    },
    (fast) => fast.faces(rows, 'MESH_FACE'),
  );
}

/** A face-mapped material lists three UVs for each face in place of indexed ones. */
function readFaceMaps(reader: AseReader, { values, faces }: CornerList): void {
  faces.offset = reader.start;
  values.declared = faces.declared = undefined;
  reader.block('faceMaps', () => {
    const { start } = reader;
    const face = faces.add(toIndex(reader.number(faces.count)));
    faces.data.set([values.count, values.count + 1, values.count + 2, start], face);
    reader.block('faceMap', () => {
      const at = values.add(values.count);
      values.data.set(reader.numbers(2).subarray(0, 2), at);
    });
  });
}

function readNormals(reader: AseReader, faceCount: number): NormalList {
  const values = new Rows(Float32Array, 3);
  const vertices = new Rows(Int32Array, 1);
  const faces = new Rows(Int32Array, 1);
  faces.offset = reader.start;
  faces.expected = faceCount;
  values.expected = vertices.expected = faceCount * 3;
  reader.block(
    'normals',
    (keyword) => {
      if (keyword === 'MESH_FACENORMAL') {
        // Only its number matters: face normals are often wrong, and the triangle gives a better one.
        const at = faces.add(toIndex(reader.numbers(1)[0]));
        faces.data[at] = values.count;
        return;
      }
      const numbers = reader.numbers(4);
      const row = vertices.add(vertices.count);
      vertices.data[row] = toIndex(numbers[0]);
      const at = values.add(row);
      const { data } = values;
      data[at] = numbers[1];
      data[at + 1] = numbers[2];
      data[at + 2] = numbers[3];
    },
    (fast) => fast.normals(values, vertices, faces),
  );
  return { values, vertices, faces };
}
