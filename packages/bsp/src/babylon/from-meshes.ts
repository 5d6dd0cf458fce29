import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { mergeMeshes } from '@engine/math';
import { meshesUnder, readTriangles } from '@engine/scene-reader';
import type { Bsp } from '../bsp';
import { buildBsp } from '../build/build-bsp';
import type { BspOptions } from '../build/read-source';

/** Options of {@link buildBspFromMeshes}. */
export interface MeshesOptions extends Pick<BspOptions, 'air'> {
  /** Chooses among the meshes and their descendants. @defaultValue every enabled mesh, visible or not, but a skybox */
  include?: (mesh: AbstractMesh) => boolean;
  /** The layer of a mesh's triangles, from 0 to 31. @defaultValue 0 */
  layerOf?: (mesh: AbstractMesh) => number;
  /** Builds in the space of this node's position and rotation, as a door or platform needs. @defaultValue the world's */
  relativeTo?: TransformNode;
}

/** Where a triangle of a BSP came from. */
export interface TriangleSource {
  /** Its mesh. */
  mesh: AbstractMesh;
  /** Its index in that mesh, as in Babylon's picking. */
  faceId: number;
  /** Which thin instance of the mesh it is in, or -1. */
  thinInstanceIndex: number;
}

type Run = Omit<TriangleSource, 'faceId'> & { first: number; faceIds?: Uint32Array };

const runsOf = new WeakMap<Bsp, Run[]>();

/**
 * Builds a BSP from meshes and their descendants, as they stand now, with their instances and thin instances.
 * A mesh with levels of detail is taken at its finest.
 * A triangle's front is the side that Babylon draws, in either handedness and under mirrors.
 * @example const bsp = buildBspFromMeshes(scene.meshes);
 */
export function buildBspFromMeshes(roots: TransformNode | readonly TransformNode[], options: MeshesOptions = {}): Bsp {
  const { include = isScenery, layerOf, relativeTo, air } = options;
  const meshes = meshesUnder(roots).filter((mesh) => include(mesh));
  const parts = readTriangles(meshes, 'buildBspFromMeshes', relativeTo && poseOf(relativeTo).invert().asArray());
  const merged = mergeMeshes(parts);
  const layers = layerOf && new Float64Array(merged.indices.length / 3);
  let next = 0;
  const runs = parts.map(({ mesh, instanceIndex, indices, faceIds }): Run => {
    const first = next;
    next += indices.length / 3;
    if (layers) layers.fill(layerOf(mesh), first, next);
    return { mesh, thinInstanceIndex: instanceIndex, first, faceIds };
  });
  const bsp = buildBsp(merged, { layers, air });
  runsOf.set(bsp, runs);
  return bsp;
}

/** Finds the mesh that a hit's triangle came from. Only the BSP that {@link buildBspFromMeshes} returned knows, not a copy. */
export function sourceOfTriangle(bsp: Bsp, triangle: number): TriangleSource | undefined {
  const run = triangle < bsp.triangleCount ? runsOf.get(bsp)?.findLast(({ first }) => first <= triangle) : undefined;
  if (!run) return undefined;
  const { mesh, thinInstanceIndex, first, faceIds } = run;
  return { mesh, faceId: faceIds?.[triangle - first] ?? triangle - first, thinInstanceIndex };
}

function isScenery(mesh: AbstractMesh): boolean {
  return mesh.isEnabled() && !mesh.infiniteDistance;
}

function poseOf(node: TransformNode): Matrix {
  node.computeWorldMatrix(true);
  return Matrix.Compose(Vector3.One(), node.absoluteRotationQuaternion, node.absolutePosition);
}
