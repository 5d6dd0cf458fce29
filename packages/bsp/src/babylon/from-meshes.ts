import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { EngineError, mergeMeshes, transformMesh, type IndexedMesh } from '@engine/math';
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

interface Part extends IndexedMesh {
  mesh: AbstractMesh;
  thinInstanceIndex: number;
}

type Run = Omit<TriangleSource, 'faceId'> & { first: number };

const runsOf = new WeakMap<Bsp, Run[]>();

/**
 * Builds a BSP from meshes and their descendants, as they stand now, with their instances and thin instances.
 * A triangle's front is the side that Babylon draws, in either handedness and under mirrors.
 * @example const bsp = buildBspFromMeshes(scene.meshes);
 */
export function buildBspFromMeshes(
  roots: TransformNode | readonly TransformNode[],
  { include = isScenery, layerOf, relativeTo, air }: MeshesOptions = {},
): Bsp {
  const nodes = new Set([roots].flat().flatMap((root) => [root, ...root.getChildMeshes()]));
  const meshes = [...nodes]
    .filter((node): node is AbstractMesh => 'getIndices' in node)
    .filter((mesh) => include(mesh));
  const toSpace = relativeTo ? poseOf(relativeTo).invert() : Matrix.Identity();
  const parts = meshes.flatMap((mesh) => readParts(mesh, toSpace));
  const merged = mergeMeshes(parts);
  const layers = layerOf && new Float64Array(merged.indices.length / 3);
  let next = 0;
  const runs = parts.map(({ mesh, thinInstanceIndex, indices }): Run => {
    const first = next;
    next += indices.length / 3;
    if (layers) layers.fill(layerOf(mesh), first, next);
    return { mesh, thinInstanceIndex, first };
  });
  const bsp = buildBsp(merged, { layers, air });
  runsOf.set(bsp, runs);
  return bsp;
}

/** Finds the mesh that a hit's triangle came from. Only the BSP that {@link buildBspFromMeshes} returned knows, not a copy. */
export function sourceOfTriangle(bsp: Bsp, triangle: number): TriangleSource | undefined {
  const run = triangle < bsp.triangleCount ? runsOf.get(bsp)?.findLast(({ first }) => first <= triangle) : undefined;
  return run && { mesh: run.mesh, faceId: triangle - run.first, thinInstanceIndex: run.thinInstanceIndex };
}

function isScenery(mesh: AbstractMesh): boolean {
  return mesh.isEnabled() && !mesh.infiniteDistance;
}

function poseOf(node: TransformNode): Matrix {
  node.computeWorldMatrix(true);
  return Matrix.Compose(Vector3.One(), node.absoluteRotationQuaternion, node.absolutePosition);
}

function readParts(mesh: AbstractMesh, toSpace: Matrix): Part[] {
  const source = mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);
  const positions = source.getPositionData(true, true);
  if (!positions?.length || !drawsTriangles(source)) return [];
  const given = source.getIndices();
  const indices = given?.length ? given : undefined;
  const world = mesh.computeWorldMatrix(true).multiply(toSpace);
  const thin = mesh.hasThinInstances ? thinInstancesOf(source) : undefined;
  // By default Babylon draws the side that we call the back, in either handedness. Meshes from glTF say otherwise.
  const orientation = source.material?.sideOrientation ?? source.sideOrientation;
  const isReversed =
    (orientation === Constants.MATERIAL_ClockWiseSideOrientation) === mesh.getScene().useRightHandedSystem;
  try {
    return (thin?.map((matrix) => matrix.multiply(world)) ?? [world]).map((matrix, index) => {
      const placed = transformMesh(matrix.asArray(), { positions, indices });
      for (let i = 0; isReversed && i < placed.indices.length; i += 3) placed.indices.subarray(i + 1, i + 3).reverse();
      return { ...placed, mesh, thinInstanceIndex: thin ? index : -1 };
    });
  } catch (cause) {
    if (!(cause instanceof EngineError)) throw cause;
    throw new EngineError(cause.code, `In the mesh "${mesh.name}": ${cause.message}`, { cause });
  }
}

/** Babylon's thinInstanceGetWorldMatrices keeps a copy, which misses changes to the buffer. */
function thinInstancesOf(mesh: Mesh): Matrix[] {
  const matrices = mesh._thinInstanceDataStorage.matrixData ?? [];
  return Array.from({ length: mesh.thinInstanceCount }, (_, i) => Matrix.FromArray(matrices, 16 * i));
}

function drawsTriangles(mesh: Mesh): boolean {
  const fillMode = mesh.material?.fillMode ?? Constants.MATERIAL_TriangleFillMode;
  return fillMode <= Constants.MATERIAL_WireFrameFillMode && !/Line/.test(mesh.getClassName());
}
