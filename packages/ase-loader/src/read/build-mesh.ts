import type { Mat4Like } from '@engine/math';
import type { MeshData, VertexFrame } from '../scene/types';
import { gather, transformNormals } from '../scene/vertices';
import { sortByMaterial, type FaceMaterials } from './parts';
import { smoothNormals, type CornerAttribute, type SmoothingInput } from './smooth-normals';

/** How many copies of a vertex are searched for a match. It keeps the hub of a flat-shaded fan from taking n². */
const MOST_COPIES_TRIED = 24;

/** Normals as a file gives them, of any length. Those that are absent or zero are computed. */
export interface SourceNormals extends CornerAttribute {
  /** The transform from their space to the node's. */
  toNode: Mat4Like;
}

/** A shape, with its positions in the node's space. */
export interface SourceShape {
  positions: Float32Array;
  normals?: SourceNormals;
}

/** What every reader makes of a mesh: checked triangles, whose corners pick each attribute on their own. */
export interface SourceMesh extends SourceShape, SmoothingInput, FaceMaterials {
  uvs: (CornerAttribute & { channel: number })[];
  colors?: CornerAttribute;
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
  const sized = ({ values, corners }: CornerAttribute, width: number): SizedAttribute => ({ values, corners, width });
  const attributes = [...source.uvs.map((set) => sized(set, 2)), ...normals.map((set) => sized(set, 3))];
  if (colors) attributes.push(sized(colors, 4));
  const split = splitVertices(triangles, source.positions.length / 3, attributes);
  const sources = pick(triangles, split.firstCorners);
  const spread = ({ values, corners }: CornerAttribute, width: number, fallback = 0): Float32Array =>
    gather(values, width, pick(corners, split.firstCorners), fallback);
  const [rest, ...moving] = shapes.map(({ positions }, i): VertexFrame => {
    // Files repeat a normal at every corner, so it is converted only now that the repeats are gone.
    const values = spread(normals[i], 3);
    const { toNode } = normals[i];
    return {
      positions: gather(positions, 3, sources),
      normals: toNode ? transformNormals(toNode, values, values) : values,
    };
  });
  const uvs = source.uvs.map((set) => ({ channel: set.channel, values: spread(set, 2) }));
  const { indices, parts } = sortByMaterial(split.indices, source);
  const mesh: MeshData = { positions: rest.positions, normals: rest.normals, indices, uvs, parts };
  if (colors) mesh.colors = spread(colors, 4, 1).map((part) => Math.min(Math.max(part, 0), 1));
  if (moving.length > 0) mesh.frames = moving;
  return { mesh, sources };
}

function pick(values: Int32Array, places: Int32Array): Int32Array {
  const out = new Int32Array(places.length);
  for (let i = 0; i < out.length; i++) out[i] = values[places[i]];
  return out;
}

function lacksNormal(values: Float32Array, row: number): boolean {
  return row < 0 || (values[row * 3] === 0 && values[row * 3 + 1] === 0 && values[row * 3 + 2] === 0);
}

function completeNormals(
  { positions, normals }: SourceShape,
  input: SmoothingInput,
): CornerAttribute & Partial<SourceNormals> {
  if (!normals) return smoothNormals(positions, input);
  const { values, corners, toNode } = normals;
  let corner = 0;
  while (corner < corners.length && !lacksNormal(values, corners[corner])) corner++;
  if (corner === corners.length) return normals;
  const computed = smoothNormals(positions, input);
  const both = new Float32Array(values.length + computed.values.length);
  transformNormals(toNode, values, both);
  both.set(computed.values, values.length);
  return {
    values: both,
    corners: corners.map((row, i) => (lacksNormal(values, row) ? values.length / 3 + computed.corners[i] : row)),
  };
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
