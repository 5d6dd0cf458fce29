import type { Accessor, Primitive } from '@gltf-transform/core';
import type { ReadContext } from '../context';
import type { LevelMesh } from '../level';
import { mapUvs, readUvMapping } from './materials';

/** The triangles and vertices of a mesh. */
export type Geometry = Omit<LevelMesh, 'name' | 'material'>;

/** A primitive in its own space, as floats, with its morph targets applied. */
export interface Shape extends Geometry {
  /** Each set holds four joint numbers and four weights a vertex. */
  influences: { joints: Float32Array; weights: Float32Array }[];
}

export const TRIANGLES = 4;
export const TRIANGLE_STRIP = 5;

/** How many triangles a primitive has, known before any of it is read. */
export function countTriangles(primitive: Primitive): number {
  const position = primitive.getAttribute('POSITION');
  if (!position || primitive.getMode() < TRIANGLES) return 0;
  const corners = (primitive.getIndices() ?? position).getCount();
  return primitive.getMode() === TRIANGLES ? Math.ceil(corners / 3) : Math.max(corners - 2, 0);
}

/** Reads a primitive that has triangles. */
export function readShape(primitive: Primitive, morphWeights: number[], { warn }: ReadContext): Shape {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const indices = toTriangles(primitive.getIndices()?.getArray(), count, primitive.getMode());
  // Some exporters give every primitive the vertices of the whole level.
  const kept = count > indices.length ? keepUsedVertices(indices) : undefined;

  const read = (semantic: string, size: number, smallest = size): Float32Array | undefined => {
    const fitsMesh = (accessor: Accessor): boolean =>
      accessor.getCount() === count && accessor.getElementSize() >= smallest && accessor.getElementSize() <= size;
    const accessor = primitive.getAttribute(semantic);
    if (!accessor) return undefined;
    if (!fitsMesh(accessor)) return void warn(`The ${semantic} of a mesh does not fit its vertices, and was left out.`);
    const values = readFloats(accessor, size, 1, kept);
    primitive.listTargets().forEach((target, index) => {
      const change = morphWeights[index] ? target.getAttribute(semantic) : null;
      if (!change) return;
      if (!fitsMesh(change)) throw new Error('a morph target does not fit its mesh');
      readFloats(change, size, 0, kept).forEach((value, i) => (values[i] += morphWeights[index] * value));
    });
    if (semantic === 'POSITION' || values.every(Number.isFinite)) return values;
    return void warn(`The ${semantic} of a mesh holds numbers that are not finite, and was left out.`);
  };

  const positions = read('POSITION', 3);
  if (!positions) throw new Error('a position is not three numbers');
  const mapping = readUvMapping(primitive.getMaterial());
  const uvs = read(mapping.semantic, 2);
  const influences: Shape['influences'] = [];
  for (
    let joints, weights;
    (joints = read(`JOINTS_${influences.length}`, 4)) && (weights = read(`WEIGHTS_${influences.length}`, 4));
  ) {
    influences.push({ joints, weights });
  }
  return {
    positions,
    indices,
    normals: read('NORMAL', 3),
    uvs: uvs && mapUvs(uvs, mapping),
    colors: read('COLOR_0', 4, 3),
    influences,
  };
}

/** Reads all elements, or those listed, as `size` floats each. A missing component, such as alpha, is `filler`. */
export function readFloats(accessor: Accessor, size: number, filler: number, elements?: number[]): Float32Array {
  const array = accessor.getArray() ?? [];
  const stored = accessor.getElementSize();
  const isNormalized = accessor.getNormalized() && !(array instanceof Float32Array);
  if (!elements && stored === size && !isNormalized) return new Float32Array(array);

  const isSigned = array instanceof Int8Array || array instanceof Int16Array;
  const largest = isNormalized ? 2 ** (8 * accessor.getComponentSize() - Number(isSigned)) - 1 : 1;
  const lowest = isNormalized ? -1 : -Infinity;
  const count = elements?.length ?? accessor.getCount();
  const values = new Float32Array(count * size).fill(filler);
  for (let i = 0; i < count; i++) {
    const from = (elements ? elements[i] : i) * stored;
    for (let k = 0; k < Math.min(stored, size); k++) values[i * size + k] = Math.max(array[from + k] / largest, lowest);
  }
  return values;
}

function toTriangles(stored: ArrayLike<number> | null | undefined, vertices: number, mode: number): Uint32Array {
  const order = stored ? new Uint32Array(stored) : new Uint32Array(vertices).map((_, i) => i);
  for (let i = 0; i < order.length; i++) {
    if (order[i] >= vertices) throw new Error(`a mesh of ${vertices} vertices uses vertex ${order[i]}`);
  }
  if (mode === TRIANGLES) {
    if (order.length % 3 !== 0) throw new Error(`a mesh has ${order.length} corners, which is not three a triangle`);
    return order;
  }
  const indices = new Uint32Array(3 * (order.length - 2));
  for (let i = 2, at = 0; i < order.length; i++) {
    indices[at++] = order[mode === TRIANGLE_STRIP ? i - 2 + (i % 2) : 0];
    indices[at++] = order[mode === TRIANGLE_STRIP ? i - 1 - (i % 2) : i - 1];
    indices[at++] = order[i];
  }
  return indices;
}

/** Numbers the vertices again in the order of their first use, in place, and returns their old numbers. */
function keepUsedVertices(indices: Uint32Array): number[] {
  const numbers = new Map<number, number>();
  indices.forEach((vertex, i) => {
    indices[i] = numbers.get(vertex) ?? numbers.size;
    numbers.set(vertex, indices[i]);
  });
  return [...numbers.keys()];
}
