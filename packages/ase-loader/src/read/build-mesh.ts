import type { MaterialData } from '../scene/material';
import type { MeshData, MeshPart, VertexFrame } from '../scene/types';
import { gather } from '../scene/vertices';
import { smoothNormals, type CornerAttribute, type SmoothingInput } from './smooth-normals';

/** How many copies of a vertex are searched for a match. It keeps the hub of a flat-shaded fan from taking n². */
const MOST_COPIES_TRIED = 24;

/** A shape in its node's space. Normals have unit length; those that are absent or zero are computed. */
export interface SourceShape {
  positions: Float32Array;
  normals?: CornerAttribute;
}

/** What every reader makes of a mesh: checked triangles, whose corners pick each attribute on their own. */
export interface SourceMesh extends SourceShape, SmoothingInput {
  uvs: (CornerAttribute & { channel: number })[];
  colors?: CornerAttribute;
  /** A number for each triangle, which `materialOf` resolves. */
  materialIds: Int32Array;
  materialOf: (id: number) => MaterialData | undefined;
  frames?: SourceShape[];
}

interface SizedAttribute extends CornerAttribute {
  width: number;
}

/** Gives every vertex one value of each attribute, and sorts triangles by material. `sources` maps vertices back. */
export function buildMesh(source: SourceMesh): { mesh: MeshData; sources: Int32Array } {
  const { triangles, colors, frames = [] } = source;
  const shapes = [source, ...frames];
  const normals = shapes.map((shape) => completeNormals(shape, source));
  const attributes: SizedAttribute[] = [
    ...normals.map(({ values, corners }) => ({ values, corners, width: 3 })),
    ...source.uvs.map(({ values, corners }) => ({ values, corners, width: 2 })),
    ...(colors ? [{ values: colors.values, corners: colors.corners, width: 4 }] : []),
  ];
  const { indices, firstCorners } = splitVertices(triangles, source.positions.length / 3, attributes);
  const sources = pick(triangles, firstCorners);
  const spread = ({ values, corners }: CornerAttribute, width: number, fallback = 0): Float32Array =>
    gather(values, width, pick(corners, firstCorners), fallback);
  const [rest, ...moving] = shapes.map(({ positions }, i): VertexFrame => ({
    positions: gather(positions, 3, sources),
    normals: spread(normals[i], 3),
  }));
  const uvs = source.uvs.map((set) => ({ channel: set.channel, values: spread(set, 2) }));
  const mesh: MeshData = { ...rest, uvs, ...sortByMaterial(indices, source) };
  if (colors) mesh.colors = spread(colors, 4, 1).map((part) => Math.min(Math.max(part, 0), 1));
  if (moving.length > 0) mesh.frames = moving;
  return { mesh, sources };
}

function pick(values: Int32Array, places: Int32Array): Int32Array {
  const out = new Int32Array(places.length);
  for (let i = 0; i < out.length; i++) out[i] = values[places[i]];
  return out;
}

function completeNormals({ positions, normals }: SourceShape, input: SmoothingInput): CornerAttribute {
  if (!normals) return smoothNormals(positions, input);
  const { values, corners } = normals;
  const lacks = (corner: number): boolean => {
    const at = corners[corner] * 3;
    return at < 0 || (values[at] === 0 && values[at + 1] === 0 && values[at + 2] === 0);
  };
  let corner = 0;
  while (corner < corners.length && !lacks(corner)) corner++;
  if (corner === corners.length) return normals;
  const computed = smoothNormals(positions, input);
  const both = new Float32Array(values.length + computed.values.length);
  both.set(values);
  both.set(computed.values, values.length);
  return { values: both, corners: corners.map((row, i) => (lacks(i) ? values.length / 3 + computed.corners[i] : row)) };
}

function splitVertices(
  triangles: Int32Array,
  vertexCount: number,
  attributes: SizedAttribute[],
): { indices: Uint32Array; firstCorners: Int32Array } {
  const indices = new Uint32Array(triangles.length);
  const firstCorners = new Int32Array(triangles.length);
  // For each source vertex, a list of its copies, newest first.
  const newest = new Int32Array(vertexCount).fill(-1);
  const older = new Int32Array(triangles.length);
  let count = 0;
  for (let corner = 0; corner < triangles.length; corner++) {
    const vertex = triangles[corner];
    let copy = newest[vertex];
    for (let tried = 1; copy >= 0 && !cornersMatch(attributes, corner, firstCorners[copy]); tried++) {
      copy = tried < MOST_COPIES_TRIED ? older[copy] : -1;
    }
    if (copy < 0) {
      copy = count++;
      firstCorners[copy] = corner;
      older[copy] = newest[vertex];
      newest[vertex] = copy;
    }
    indices[corner] = copy;
  }
  return { indices, firstCorners: firstCorners.subarray(0, count) };
}

function cornersMatch(attributes: SizedAttribute[], first: number, second: number): boolean {
  for (let i = 0; i < attributes.length; i++) {
    const { values, corners, width } = attributes[i];
    const a = corners[first] * width;
    const b = corners[second] * width;
    if (a === b) continue;
    if (a < 0 || b < 0) return false;
    for (let k = 0; k < width; k++) if (values[a + k] !== values[b + k]) return false;
  }
  return true;
}

/** Keeps the file's order within a part. Parts come in the order in which their materials are first used. */
function sortByMaterial(
  indices: Uint32Array,
  { materialIds, materialOf }: SourceMesh,
): Pick<MeshData, 'indices' | 'parts'> {
  const byMaterial = new Map<MaterialData | undefined, MeshPart>();
  const partOf = (id: number): MeshPart => {
    const material = materialOf(id);
    const part = byMaterial.get(material) ?? (material ? { start: 0, count: 0, material } : { start: 0, count: 0 });
    byMaterial.set(material, part);
    return part;
  };
  const forEachRun = (visit: (part: MeshPart, from: number, to: number) => void): void => {
    for (let from = 0, to = 0; from < materialIds.length; from = to) {
      while (to < materialIds.length && materialIds[to] === materialIds[from]) to++;
      visit(partOf(materialIds[from]), from * 3, to * 3);
    }
  };
  forEachRun((part, from, to) => (part.count += to - from));
  const parts = [...byMaterial.values()];
  if (parts.length === 1) return { indices, parts };
  let start = 0;
  for (const part of parts) {
    part.start = start;
    start += part.count;
    part.count = 0;
  }
  const sorted = new Uint32Array(indices.length);
  forEachRun((part, from, to) => {
    for (let i = from; i < to; i++) sorted[part.start + part.count++] = indices[i];
  });
  return { indices: sorted, parts };
}
