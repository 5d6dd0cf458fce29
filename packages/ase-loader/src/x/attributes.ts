import type { SourceMesh } from '../read/build-mesh';
import { isUsableNumber } from '../read/limits';
import type { Report } from '../read/report';
import type { CornerAttribute } from '../read/smooth-normals';
import type { XObject } from './tree';

/** The 32-bit words that each Direct3D vertex type takes. */
const TYPE_WORDS = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2];
const [FLOAT2, FLOAT3, PACKED_COLOR] = [1, 2, 4];
const [NORMAL, TEXTURE_COORDINATE, COLOR] = [3, 5, 10];

type VertexAttributes = Pick<SourceMesh, 'uvs' | 'colors'> & { normals?: CornerAttribute };

/** A counted list of `width` numbers a row that starts at `at`, held to what is there. */
export function readList(object: XObject, at: number, width: number, report: Report): Float64Array {
  const { numbers } = object;
  const declared = numbers[at] ?? 0;
  const count = Math.max(0, Math.min(Math.floor(declared), Math.floor((numbers.length - at - 1) / width)));
  if (count !== declared)
    report.warn('WRONG_COUNT', object.offset, `${declared} rows are declared, and ${count} were found.`);
  return numbers.subarray(at + 1, at + 1 + count * width);
}

/** The UVs, colours and normals that a mesh gives for each vertex. Normals are still left-handed. */
export function readVertexAttributes(
  mesh: XObject,
  triangles: Int32Array,
  vertexCount: number,
  report: Report,
): VertexAttributes {
  const result: VertexAttributes = { uvs: [] };
  const byVertex = (values: Float32Array, width: number): CornerAttribute => ({
    values,
    corners: triangles.map((vertex) => ((vertex + 1) * width <= values.length ? vertex : -1)),
  });
  const addUvs = (values: ArrayLike<number>): void => {
    // Direct3D's V points down the image.
    const flipped = Float32Array.from(values, (value, i) => (i % 2 ? 1 - value : value));
    report.limit('uvSets', result.uvs.push({ channel: result.uvs.length + 1, ...byVertex(flipped, 2) }), mesh.offset);
  };
  for (const child of mesh.children) {
    if (child.type === 'meshtexturecoords') addUvs(readList(child, 0, 2, report));
    if (child.type !== 'meshvertexcolors' || result.colors) continue;
    const rows = readList(child, 0, 5, report);
    const colors = new Float32Array(vertexCount * 4).fill(1);
    for (let at = 0; at < rows.length; at += 5) for (let k = 0; k < 4; k++) colors[rows[at] * 4 + k] = rows[at + 1 + k];
    result.colors = byVertex(colors, 4);
  }
  const declaration = mesh.children.find(({ type }) => type === 'decldata');
  for (const { usage, type, words } of declaration ? readDeclared(declaration, report) : []) {
    const floats = new Float32Array(words.buffer).map((value) => (isUsableNumber(value) ? value : 0));
    if (usage === NORMAL && type === FLOAT3) result.normals ??= byVertex(floats, 3);
    else if (usage === TEXTURE_COORDINATE && type === FLOAT2) addUvs(floats);
    else if (usage === COLOR && type === PACKED_COLOR) {
      const parts = new Float32Array(words.length * 4).map(
        (_, i) => ((words[i >> 2] >>> [16, 8, 0, 24][i & 3]) & 255) / 255,
      );
      result.colors ??= byVertex(parts, 4);
    }
  }
  return result;
}

/** `DeclData` interleaves further attributes, as the raw words of a vertex buffer. */
function readDeclared(object: XObject, report: Report): { usage: number; type: number; words: Uint32Array }[] {
  const elements = readList(object, 0, 4, report);
  const data = readList(object, 1 + elements.length, 1, report);
  const sizes = Array.from(
    elements.filter((_, i) => i % 4 === 0),
    (type) => TYPE_WORDS[type] ?? NaN,
  );
  const stride = sizes.reduce((sum, size) => sum + size, 0);
  if (!(stride > 0) || sizes.length > 64) return [];
  let first = 0;
  return sizes.map((size, element) => {
    const words = new Uint32Array(Math.floor(data.length / stride) * size).map(
      (_, i) => data[Math.floor(i / size) * stride + first + (i % size)],
    );
    first += size;
    return { type: elements[element * 4], usage: elements[element * 4 + 2], words };
  });
}
