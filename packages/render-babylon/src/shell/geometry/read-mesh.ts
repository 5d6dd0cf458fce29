import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  mergeMeshes,
  meshToPolygons,
  transformMesh,
  transformNormal,
  type IndexedMesh,
  type Polygon,
} from '@engine/math';
import { CLOCKWISE, TRIANGLE_LIST, WIREFRAME } from '../../babylon-constants';

/** Options of {@link trianglesFromMesh} and {@link polygonsFromMesh}. */
export interface ReadMeshOptions {
  /** False reads the node alone. @defaultValue true */
  children?: boolean;
}

/**
 * Copies the triangles of a node and all below it, in world space and in their current pose, for `buildBsp` and the
 * like. The front of triangle abc is where (b − a) × (c − a) points, whatever the handedness or mirroring.
 * @example const bsp = buildBsp(trianglesFromMesh(level));
 */
export function trianglesFromMesh(node: TransformNode, options: ReadMeshOptions = {}): IndexedMesh {
  return mergeMeshes(placedCopies(node, options).map(({ triangles }) => triangles));
}

/**
 * Does what {@link trianglesFromMesh} does, giving a polygon for each triangle. They carry `normals` and `uvs` where
 * every mesh has them.
 * @example meshFromPolygons(scene, polygonsFromMesh(box).filter(isRoof));
 */
export function polygonsFromMesh(node: TransformNode, options: ReadMeshOptions = {}): Polygon[] {
  const copies = placedCopies(node, options);
  const allHave = (kind: string): boolean => copies.every(({ mesh }) => mesh.isVerticesDataPresent(kind));
  const [hasNormals, hasUvs] = [allHave('normal'), allHave('uv')];
  return copies.flatMap(({ mesh, world, triangles }) => {
    const attributes: Record<string, ArrayLike<number>> = {};
    if (hasNormals) attributes.normals = worldNormals(mesh, world);
    if (hasUvs) attributes.uvs = mesh.getVerticesData('uv') ?? [];
    return meshToPolygons({ ...triangles, attributes });
  });
}

/** Each place where a mesh is drawn: once, or once for each thin instance. */
function placedCopies(
  node: TransformNode,
  { children = true }: ReadMeshOptions,
): { mesh: AbstractMesh; world: Matrix; triangles: IndexedMesh }[] {
  const nodes = children ? [node, ...node.getDescendants()] : [node];
  return nodes.flatMap((each) => {
    const world = each.computeWorldMatrix(true);
    if (!isTriangleMesh(each)) return [];
    const local = localTriangles(each);
    return thinInstancesOf(each).map((instance) => {
      const placed = instance.multiply(world);
      return { mesh: each, world: placed, triangles: transformMesh(placed.m, local) };
    });
  });
}

/** Babylon's thinInstanceGetWorldMatrices keeps a copy, which misses changes to the buffer. */
function thinInstancesOf(mesh: AbstractMesh): Matrix[] {
  const matrices = mesh.hasThinInstances && (mesh as Mesh)._thinInstanceDataStorage.matrixData;
  if (!matrices) return [Matrix.Identity()];
  return Array.from({ length: (mesh as Mesh).thinInstanceCount }, (_, i) => Matrix.FromArray(matrices, 16 * i));
}

function isTriangleMesh(node: object): node is AbstractMesh {
  const mesh = node as AbstractMesh;
  if (!mesh.getTotalVertices?.() || mesh.getClassName().includes('Line')) return false;
  const fillMode = mesh.material?.fillMode ?? TRIANGLE_LIST;
  return fillMode === TRIANGLE_LIST || fillMode === WIREFRAME;
}

function localTriangles(mesh: AbstractMesh): { positions: ArrayLike<number>; indices: Uint32Array } {
  const source = (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
  const positions = source.getPositionData(true, true) ?? [];
  const listed = source.getIndices();
  const indices = listed?.length ? Uint32Array.from(listed) : new Uint32Array(positions.length / 3).map((_, i) => i);
  // Meshes that Babylon built wind the other way. Those from its glTF loader say that they do not.
  const clockwise = (source.material?.sideOrientation ?? source.sideOrientation) === CLOCKWISE;
  if (clockwise === mesh.getScene().useRightHandedSystem) {
    for (let i = 0; i + 2 < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]];
  }
  return { positions, indices };
}

function worldNormals(mesh: AbstractMesh, world: Matrix): Float32Array {
  const normals = Float32Array.from(mesh.getNormalsData(true, true) ?? []);
  const normal = new Vector3();
  for (let i = 0; i < normals.length; i += 3) {
    transformNormal(world.m, normal.fromArray(normals, i), normal).toArray(normals, i);
  }
  return normals;
}
