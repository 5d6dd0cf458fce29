// Takes shapes from their own space to the world's: by a node's matrix, by each instance's, or by a skin's joints.
import type { InstancedMesh } from '@gltf-transform/extensions';
import {
  createMat4,
  determinantMat4,
  multiplyMat4,
  transformNormal,
  transformPoint,
  type Mat4Like,
} from '../../algebra/mat4';
import { createQuat, normalizeQuat } from '../../algebra/quat';
import { composeMat4 } from '../../algebra/transforms';
import { createVec3, readVec3 } from '../../algebra/vec3';
import { readFloats, type Geometry, type Shape } from './shape';

/** The copies of a mesh that one node draws. */
export interface Copies {
  count: number;
  /** The matrix of a copy, which holds until the next call. */
  matrixOf(copy: number): Mat4Like;
  /** Four numbers a copy that multiply its colours. */
  tints?: Float32Array;
}

const vector = /* @__PURE__ */ createVec3();

/** Reads a node's GPU instances. A node without any draws one copy. */
export function readCopies(instances: InstancedMesh | null, nodeMatrix: Mat4Like): Copies {
  const [count, ...otherCounts] = instances?.listAttributes().map((accessor) => accessor.getCount()) ?? [];
  if (count === undefined) return { count: 1, matrixOf: () => nodeMatrix };
  if (otherCounts.some((other) => other !== count)) throw new Error('the lists of some instances differ in length');
  const read = (semantic: string, size: number): Float32Array | undefined => {
    const accessor = instances?.getAttribute(semantic);
    return accessor ? readFloats(accessor, size, 1) : undefined;
  };
  const [positions, rotations, scales] = [read('TRANSLATION', 3), read('ROTATION', 4), read('SCALE', 3)];
  const [position, rotation, scale, matrix] = [createVec3(), createQuat(), createVec3(1, 1, 1), createMat4()];
  const matrixOf = (copy: number): Mat4Like => {
    if (positions) readVec3(positions, 3 * copy, position);
    if (scales) readVec3(scales, 3 * copy, scale);
    if (rotations) {
      readVec3(rotations, 4 * copy, rotation).w = rotations[4 * copy + 3];
      normalizeQuat(rotation, rotation);
    }
    return multiplyMat4(nodeMatrix, composeMat4(position, rotation, scale, matrix), matrix);
  };
  return { count, matrixOf, tints: read('_COLOR_0', 4) };
}

/** Puts all the copies of a shape into one mesh. */
export function placeCopies(shape: Shape, { count, matrixOf, tints }: Copies): Geometry {
  const vertices = shape.positions.length / 3;
  const placed = repeat(shape, count);
  for (let copy = 0; copy < count; copy++) {
    const matrix = matrixOf(copy);
    for (let vertex = copy * vertices; vertex < (copy + 1) * vertices; vertex++) moveVertex(placed, vertex, matrix);
    const isMirrored = determinantMat4(matrix) < 0;
    for (let at = copy * shape.indices.length; at < (copy + 1) * shape.indices.length; at += 3) {
      for (let corner = at; corner < at + 3; corner++) placed.indices[corner] += copy * vertices;
      if (isMirrored) turnOver(placed.indices, at);
    }
  }
  if (tints) {
    const colors = placed.colors ?? new Float32Array(4 * vertices * count).fill(1);
    placed.colors = colors.map((part, i) => part * tints[4 * Math.floor(i / (4 * vertices)) + (i % 4)]);
  }
  return placed;
}

/** Poses a shape. Each joint's matrix leads from the mesh's space to the world's, so the node's own plays no part. */
export function placeSkinned(
  shape: Shape,
  jointMatrices: Mat4Like[],
  nodeMatrix: Mat4Like,
  warn: (message: string) => void,
): Geometry {
  const placed = repeat(shape, 1);
  const isMirrored = new Uint8Array(shape.positions.length / 3);
  const blend = createMat4();
  for (let vertex = 0; vertex < isMirrored.length; vertex++) {
    for (let i = 0; i < 16; i++) blend[i] = 0;
    for (const { joints, weights } of shape.influences) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (weights[at] === 0) continue;
        const joint = jointMatrices[joints[at]];
        if (!joint) throw new Error(`a vertex follows joint ${joints[at]}, which its skin does not have`);
        for (let i = 0; i < 16; i++) blend[i] += weights[at] * joint[i];
      }
    }
    // The last element is now the sum of the weights, and transformPoint divides by it.
    const matrix = blend[15] > 0 ? blend : nodeMatrix;
    if (matrix !== blend)
      warn('Some vertices of a skinned mesh follow no joint, and were left where its node puts them.');
    moveVertex(placed, vertex, matrix);
    isMirrored[vertex] = Number(determinantMat4(matrix) < 0);
  }
  for (let at = 0; at < placed.indices.length; at += 3)
    if (isMirrored[placed.indices[at]]) turnOver(placed.indices, at);
  return placed;
}

function repeat(shape: Shape, count: number): Geometry {
  const fill = <List extends Float32Array | Uint32Array>(list: List, source: ArrayLike<number>): List => {
    for (let copy = 0; copy < count; copy++) list.set(source, copy * source.length);
    return list;
  };
  const repeated: Geometry = {
    positions: fill(new Float32Array(shape.positions.length * count), shape.positions),
    indices: fill(new Uint32Array(shape.indices.length * count), shape.indices),
  };
  for (const name of ['normals', 'uvs', 'colors'] as const) {
    const source = shape[name];
    if (source) repeated[name] = fill(new Float32Array(source.length * count), source);
  }
  return repeated;
}

function moveVertex({ positions, normals }: Geometry, vertex: number, matrix: Mat4Like): void {
  transformPoint(matrix, readVec3(positions, 3 * vertex, vector), vector);
  writeVector(positions, 3 * vertex);
  if (!normals) return;
  transformNormal(matrix, readVec3(normals, 3 * vertex, vector), vector);
  writeVector(normals, 3 * vertex);
}

function writeVector(list: Float32Array, at: number): void {
  list[at] = vector.x;
  list[at + 1] = vector.y;
  list[at + 2] = vector.z;
}

/** Under a mirror a triangle must be wound the other way, to face as its normals do. */
function turnOver(indices: Uint32Array, at: number): void {
  const second = indices[at + 1];
  indices[at + 1] = indices[at + 2];
  indices[at + 2] = second;
}
