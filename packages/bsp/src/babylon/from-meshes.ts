import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { meshesUnder, readTriangles, SceneReader, warnOfDifferences } from '@engine/scene-reader';
import type { Bsp } from '../bsp';
import type { BspOptions } from '../build/read-source';
import { addParts, TriangleSources, type PartsOptions } from '../glue/from-copies';
import type { Part } from '../world/body';
import type { World } from '../world/world';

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

const sources = /* @__PURE__ */ new TriangleSources<AbstractMesh>();

/**
 * Builds a BSP from meshes and their descendants, as they stand now, with their instances and thin instances.
 * A mesh with levels of detail is taken at its finest.
 * A triangle's front is the side that Babylon draws, in either handedness and under mirrors.
 * @example const bsp = buildBspFromMeshes(scene.meshes);
 */
export function buildBspFromMeshes(roots: TransformNode | readonly TransformNode[], options: MeshesOptions = {}): Bsp {
  const { include = isScenery, layerOf, relativeTo, air } = options;
  const meshes = meshesUnder(roots).filter((mesh) => include(mesh));
  const toSpace = relativeTo && matrixOfPose(relativeTo).invert().asArray();
  return sources.build(readTriangles(meshes, 'buildBspFromMeshes', toSpace), layerOf, air);
}

/**
 * Adds meshes and their descendants to a world as parts, one for each mesh, instance and thin instance. Those with the
 * same triangles share one BSP, so a tile that the world has already costs no build. Remove them with `world.remove`.
 * @example const parts = addPartsFromMeshes(room, world);
 */
export function addPartsFromMeshes<Data>(
  roots: TransformNode | readonly TransformNode[],
  world: World<Data>,
  options: PartsOptions<AbstractMesh, Data> = {},
): Part<Data>[] {
  const { include = isScenery } = options;
  const reader = new SceneReader({ betweenFrames: true });
  const drawn = meshesUnder(roots).flatMap((mesh) => (include(mesh) ? [reader.read(mesh)] : []));
  for (const mesh of drawn) warnOfDifferences(mesh, 'addPartsFromMeshes');
  return addParts(world, drawn, options);
}

/** Finds the mesh that a hit's triangle came from. Only the BSP that {@link buildBspFromMeshes} returned knows, not a copy. */
export function sourceOfTriangle(bsp: Bsp, triangle: number): TriangleSource | undefined {
  const found = sources.find(bsp, triangle);
  return found && { mesh: found.mesh, faceId: found.faceId, thinInstanceIndex: found.instanceIndex };
}

function isScenery(mesh: AbstractMesh): boolean {
  return mesh.isEnabled() && !mesh.infiniteDistance;
}

/** Makes a function that gives a node's position and rotation in the world. */
export function createPoseReader(node: TransformNode): () => { position: Vector3; rotation: Quaternion } {
  const pose = { position: new Vector3(), rotation: new Quaternion() };
  return () => {
    node.computeWorldMatrix(true);
    pose.position.copyFrom(node.absolutePosition);
    pose.rotation.copyFrom(node.absoluteRotationQuaternion);
    return pose;
  };
}

function matrixOfPose(node: TransformNode): Matrix {
  const { position, rotation } = createPoseReader(node)();
  return Matrix.Compose(Vector3.One(), rotation, position);
}
