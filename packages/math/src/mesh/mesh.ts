import { determinantMat4, transformPoint, type Mat4Like } from '../algebra/mat4';
import { createVec3, readVec3 } from '../algebra/vec3';
import { EngineError } from '../engine-error';

/** Triangles in flat arrays. The front of triangle abc is where (b − a) × (c − a) points. */
export interface MeshLike {
  /** x, y, z of each vertex. */
  positions: ArrayLike<number>;
  /** Three vertex numbers a triangle. Without them, every three vertices make one. */
  indices?: ArrayLike<number> | null;
}

/** A mesh in typed arrays, known to be sound. */
export interface IndexedMesh {
  /** x, y, z of each vertex, all finite. */
  positions: Float32Array | Float64Array;
  /** Three vertex numbers a triangle, all in range. */
  indices: Uint32Array;
}

function isList(value: unknown): boolean {
  return typeof value === 'object' && value !== null && typeof (value as ArrayLike<number>).length === 'number';
}

/**
 * Checks a mesh and gives it in typed arrays, with indices. Arrays that already fit are shared, not copied.
 * Throws `BAD_MESH`, naming the first vertex or triangle at fault. A mesh with no triangles is sound.
 */
export function checkMesh(mesh: MeshLike): IndexedMesh {
  if (!isList(mesh?.positions) || (mesh.indices && !isList(mesh.indices))) {
    throw new EngineError('BAD_MESH', 'This is not a mesh. Give { positions, indices }, each a flat array of numbers.');
  }
  const { positions, indices } = mesh;
  const vertices = positions.length / 3;
  if (!Number.isInteger(vertices)) {
    throw new EngineError('BAD_MESH', `The mesh has ${positions.length} coordinates. Give x, y and z for each vertex.`);
  }
  for (let i = 0; i < positions.length; i++) {
    if (Number.isFinite(positions[i])) continue;
    throw new EngineError(
      'BAD_MESH',
      `Vertex ${Math.floor(i / 3)} has ${String(positions[i])} for its ${'xyz'[i % 3]}. Give finite numbers.`,
    );
  }
  const corners = indices ? indices.length : vertices;
  if (corners % 3 !== 0) {
    const counted = indices ? 'indices' : 'vertices and no indices';
    throw new EngineError('BAD_MESH', `The mesh has ${corners} ${counted}. Give three for each triangle.`);
  }
  for (let i = 0; indices && i < corners; i++) {
    const index = indices[i];
    if (index >>> 0 === index && index < vertices) continue;
    throw new EngineError(
      'BAD_MESH',
      `Triangle ${Math.floor(i / 3)} uses vertex ${index}, and the mesh has ${vertices} vertices. Number them from 0.`,
    );
  }
  const isFloats = positions instanceof Float32Array || positions instanceof Float64Array;
  return {
    positions: isFloats ? positions : new Float64Array(positions),
    indices: indices instanceof Uint32Array ? indices : indices ? new Uint32Array(indices) : countUp(corners),
  };
}

function countUp(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** Joins meshes into one, keeping the order of their triangles and the precision of their positions. */
export function mergeMeshes(meshes: readonly MeshLike[]): IndexedMesh {
  const parts = meshes.map((mesh) => checkMesh(mesh));
  const Floats = parts.every((part) => part.positions instanceof Float32Array) ? Float32Array : Float64Array;
  const positions = new Floats(parts.reduce((sum, part) => sum + part.positions.length, 0));
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let firstVertex = 0;
  let corner = 0;
  for (const part of parts) {
    positions.set(part.positions, firstVertex * 3);
    for (let i = 0; i < part.indices.length; i++) indices[corner++] = firstVertex + part.indices[i];
    firstVertex += part.positions.length / 3;
  }
  return { positions, indices };
}

/** A copy of the mesh after the transform `m`. Under a mirror its triangles are turned over, so they still face out. */
export function transformMesh(m: Mat4Like, mesh: MeshLike): IndexedMesh {
  const source = checkMesh(mesh);
  const positions = source.positions.slice();
  const indices = source.indices.slice();
  const point = createVec3();
  for (let i = 0; i < positions.length; i += 3) {
    transformPoint(m, readVec3(positions, i, point), point);
    positions[i] = point.x;
    positions[i + 1] = point.y;
    positions[i + 2] = point.z;
  }
  if (determinantMat4(m) < 0) {
    for (let i = 0; i < indices.length; i += 3) {
      indices[i + 1] = source.indices[i + 2];
      indices[i + 2] = source.indices[i + 1];
    }
  }
  return { positions, indices };
}
