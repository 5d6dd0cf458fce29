import { createVec3, crossVec3, EngineError, normalizeVec3, readVec3, subtractVec3, type Mat4Like } from '@engine/math';
import { quote } from '../read/report';
import { product } from '../scene/affine';
import type { MeshData, NodeData, Skin, VertexFrame } from '../scene/types';
import { isMirror, reverseTriangles, transformNormals, transformPoints } from '../scene/vertices';
import { TO_Z_UP } from '../scene/z-up';
import type { PieceWriter } from './bytes';
import type { AseText } from './text';

const NORMAL_DECIMALS = 4;
const CORNER_LABELS = [': A:', ' B:', ' C:'];

/** One shape of a mesh, with what it takes to write it. */
export interface MeshMoment {
  shape: VertexFrame;
  world: Mat4Like;
  tick: number;
  /** The `*MESH_MTLID` of each part. */
  ids: number[];
}

export function checkMeshData({ name }: NodeData, { positions, normals, indices, parts }: MeshData): void {
  const covered = parts.reduce((end, { start, count }) => (start === end && count % 3 === 0 ? end + count : NaN), 0);
  let fault: string | undefined;
  if (normals.length !== positions.length) fault = 'Give it one normal for each position';
  else if (indices.some((vertex) => vertex * 3 >= positions.length)) fault = 'Keep its indices below its vertex count';
  else if (covered !== indices.length) fault = 'Make its parts cover its triangles in order';
  if (fault) throw new EngineError('BAD_SCENE', `The mesh of ${quote(name)} cannot be written. ${fault}.`);
}

/** Writes a `*MESH` as 3ds Max does: positions in world space, and normals in the node's. */
export function writeMesh(text: AseText, mesh: MeshData, { shape, world, tick, ids }: MeshMoment): void {
  const positions = transformPoints(product(TO_Z_UP, world), shape.positions);
  const indices = isMirror(world) ? reverseTriangles(mesh.indices.slice()) : mesh.indices;
  const [vertexCount, faceCount] = [positions.length / 3, indices.length / 3];
  const faceIds = new Int32Array(faceCount);
  mesh.parts.forEach(({ start, count }, part) => faceIds.fill(ids[part], start / 3, (start + count) / 3));
  const corners = (out: PieceWriter, face: number): void => {
    out.index(face);
    for (let i = face * 3; i < face * 3 + 3; i++) out.index(indices[i]);
  };
  const numbered =
    (values: Float32Array, stride: number, count: number, end = '') =>
    (out: PieceWriter, row: number) => {
      out.index(row);
      out.numbers(values, row * stride, count, text.decimals);
      out.ascii(end);
    };
  const writeUvs = (values: Float32Array): void => {
    text.line('MESH_NUMTVERTEX', vertexCount);
    text.list('MESH_TVERTLIST', 'MESH_TVERT', vertexCount, numbered(values, 2, 2, ' 0'));
    text.line('MESH_NUMTVFACES', faceCount);
    text.list('MESH_TFACELIST', 'MESH_TFACE', faceCount, corners);
  };
  text.block('MESH', () => {
    text.line('TIMEVALUE', tick);
    text.line('MESH_NUMVERTEX', vertexCount);
    text.line('MESH_NUMFACES', faceCount);
    text.list('MESH_VERTEX_LIST', 'MESH_VERTEX', vertexCount, numbered(positions, 3, 3));
    // Vertices are already split at creases, so one smoothing group keeps them for readers that ignore normals.
    text.list('MESH_FACE_LIST', 'MESH_FACE', faceCount, (out, face) => {
      out.index(face);
      for (let k = 0; k < 3; k++) {
        out.ascii(CORNER_LABELS[k]);
        out.index(indices[face * 3 + k]);
      }
      out.ascii(' AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 1 *MESH_MTLID');
      out.index(faceIds[face]);
    });
    for (const { channel, values } of mesh.uvs) {
      if (channel === 1) writeUvs(values);
      else text.block(`MESH_MAPPINGCHANNEL ${channel}`, () => writeUvs(values));
    }
    const { colors } = mesh;
    if (colors) {
      text.line('MESH_NUMCVERTEX', vertexCount);
      text.list('MESH_CVERTLIST', 'MESH_VERTCOL', vertexCount, numbered(colors, 4, 3));
      text.line('MESH_NUMCVFACES', faceCount);
      text.list('MESH_CFACELIST', 'MESH_CFACE', faceCount, corners);
    }
    text.block('MESH_NORMALS', () => writeNormals(text, shape, mesh.indices, indices));
  });
}

function writeNormals(text: AseText, shape: VertexFrame, ownIndices: Uint32Array, fileIndices: Uint32Array): void {
  const normals = transformNormals(TO_Z_UP, shape.normals);
  const [a, b, c] = [createVec3(), createVec3(), createVec3()];
  const faceNormal = new Float64Array(3);
  const [faceStart, cornerStart] = [`${text.indent}*MESH_FACENORMAL`, `\n${text.indent}*MESH_VERTEXNORMAL`];
  text.rows(fileIndices.length / 3, (out, face) => {
    const first = face * 3;
    readVec3(shape.positions, ownIndices[first] * 3, a);
    subtractVec3(readVec3(shape.positions, ownIndices[first + 1] * 3, b), a, b);
    subtractVec3(readVec3(shape.positions, ownIndices[first + 2] * 3, c), a, c);
    normalizeVec3(crossVec3(b, c, a), a);
    faceNormal[0] = a.x;
    faceNormal[1] = -a.z;
    faceNormal[2] = a.y;
    out.ascii(faceStart);
    out.index(face);
    out.numbers(faceNormal, 0, 3, NORMAL_DECIMALS);
    for (let i = first; i < first + 3; i++) {
      out.ascii(cornerStart);
      out.index(fileIndices[i]);
      out.numbers(normals, fileIndices[i] * 3, 3, NORMAL_DECIMALS);
    }
    out.ascii('\n');
  });
}

/** Writes a skin in the `*BONE_LIST` dialect. */
export function writeSkin(text: AseText, { joints, indices, weights }: Skin, names: string[]): void {
  text.line('MESH_NUMBONE', joints.length);
  text.block('BONE_LIST', () =>
    joints.forEach((node, bone) => text.block(`BONE ${bone}`, () => text.name('BONE_NAME', names[node]))),
  );
  text.block('MESH_WVERTEXS', () => {
    const { indent, settingDecimals } = text;
    const [open, influence, close] = [`${indent}*MESH_WEIGHT`, `\n${indent}\t*BONE_BLENGING_WEIGHT`, `\n${indent}}\n`];
    text.rows(weights.length / 4, (out, vertex) => {
      out.ascii(open);
      out.index(vertex);
      out.ascii(' {');
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        if (!(weights[i] > 0)) continue;
        out.ascii(influence);
        out.index(indices[i]);
        out.numbers(weights, i, 1, settingDecimals);
      }
      out.ascii(close);
    });
  });
}
