import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  createVec3,
  mergeMeshes,
  meshToPolygons,
  readVec3,
  transformNormal,
  type IndexedMesh,
  type Mat4Like,
  type Polygon,
} from '@engine/math';
import { isMesh, meshesUnder, readTriangles, sourceOf, type PlacedTriangles } from '@engine/scene-reader';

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
  return mergeMeshes(readCopies(node, options, 'trianglesFromMesh'));
}

/**
 * Does what {@link trianglesFromMesh} does, giving a polygon for each triangle. They carry `normals` and `uvs` where
 * every mesh has them.
 * @example meshFromPolygons(scene, polygonsFromMesh(box).filter(isRoof));
 */
export function polygonsFromMesh(node: TransformNode, options: ReadMeshOptions = {}): Polygon[] {
  const copies = readCopies(node, options, 'polygonsFromMesh');
  const allHave = (kind: string): boolean => copies.every(({ mesh }) => mesh.isVerticesDataPresent(kind));
  const [hasNormals, hasUvs] = [allHave('normal'), allHave('uv')];
  return copies.flatMap(({ mesh, matrix, positions, indices }) => {
    const attributes: Record<string, ArrayLike<number>> = {};
    if (hasNormals) attributes.normals = worldNormals(mesh, matrix);
    if (hasUvs) attributes.uvs = mesh.getVerticesData('uv') ?? [];
    return meshToPolygons({ positions, indices, attributes });
  });
}

function readCopies(node: TransformNode, options: ReadMeshOptions, user: string): PlacedTriangles<AbstractMesh>[] {
  return readTriangles(options.children === false ? [node].filter(isMesh) : meshesUnder(node), user);
}

function worldNormals(mesh: AbstractMesh, world: Mat4Like): Float32Array {
  const source = sourceOf(mesh);
  // Where the CPU skins a mesh, its stored normals are posed already.
  const normals = Float32Array.from(source.getNormalsData(source.computeBonesUsingShaders, true) ?? []);
  const normal = createVec3();
  for (let i = 0; i < normals.length; i += 3) {
    transformNormal(world, readVec3(normals, i, normal), normal);
    normals.set([normal.x, normal.y, normal.z], i);
  }
  return normals;
}
