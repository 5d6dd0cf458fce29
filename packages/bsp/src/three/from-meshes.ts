import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D } from 'three';
import { meshesUnder, readTriangles, SceneReader, updateMatrices, warnOfDifferences } from '@engine/scene-reader/three';
import type { Bsp } from '../bsp';
import type { BspOptions } from '../build/read-source';
import { addParts, TriangleSources, type Drawn, type PartsOptions } from '../glue/from-copies';
import type { Part } from '../world/body';
import type { World } from '../world/world';

/** Options of {@link buildBspFromMeshes}. */
export interface MeshesOptions extends Pick<BspOptions, 'air'> {
  /** Chooses among the meshes and their descendants. @defaultValue every mesh, visible or not */
  include?: (mesh: Mesh) => boolean;
  /** The layer of a mesh's triangles, from 0 to 31. @defaultValue 0 */
  layerOf?: (mesh: Mesh) => number;
  /** Builds in the space of this object's position and rotation, as a door or platform needs. @defaultValue the world's */
  relativeTo?: Object3D;
}

/** Where a triangle of a BSP came from. */
export interface TriangleSource {
  /** Its mesh. */
  mesh: Mesh;
  /** Its index in that mesh, which three.js's raycaster calls `faceIndex`. */
  faceId: number;
  /** Which instance of an `InstancedMesh` or `BatchedMesh` it is in, or -1. */
  instanceId: number;
}

const sources = /* @__PURE__ */ new TriangleSources<Mesh>();

/**
 * Builds a BSP from the meshes among some objects and their descendants, as they stand now: with their instances, and in
 * the pose that their bones and morph targets give them. Of a `LOD`, the finest level is taken.
 * @example const bsp = buildBspFromMeshes(gltf.scene);
 */
export function buildBspFromMeshes(roots: Object3D | readonly Object3D[], options: MeshesOptions = {}): Bsp {
  const { include, layerOf, relativeTo, air } = options;
  const meshes = meshesUnder(roots).filter((mesh) => include?.(mesh) ?? true);
  const toSpace = relativeTo && matrixOfPose(relativeTo).invert().elements;
  return sources.build(readTriangles(meshes, 'buildBspFromMeshes', toSpace), layerOf, air);
}

/**
 * Adds meshes and their descendants to a world as parts, one for each mesh and instance. Those with the same triangles
 * share one BSP, so a tile that the world has already costs no build. Remove them with `world.remove`.
 * @example const parts = addPartsFromMeshes(room, world);
 */
export function addPartsFromMeshes<Data>(
  roots: Object3D | readonly Object3D[],
  world: World<Data>,
  options: PartsOptions<Mesh, Data> = {},
): Part<Data>[] {
  const meshes = meshesUnder(roots).filter((mesh) => options.include?.(mesh) ?? true);
  updateMatrices(meshes);
  const reader = new SceneReader();
  const drawn = meshes.flatMap((mesh): Drawn<Mesh>[] => {
    if ('isBatchedMesh' in mesh) return readBatch(mesh);
    const read = reader.read(mesh);
    warnOfDifferences(read, 'addPartsFromMeshes');
    return [read];
  });
  return addParts(world, drawn, options);
}

/** A batch holds many geometries, so each of its instances is taken where it stands. */
function readBatch(mesh: Mesh): Drawn<Mesh>[] {
  return readTriangles([mesh], 'addPartsFromMeshes').map(({ positions, indices, instanceIndex }) => ({
    mesh,
    source: { positions: Float32Array.from(positions), parts: [{ triangles: indices }] },
    copyCount: 1,
    firstInstance: instanceIndex,
    matrices: new Matrix4().elements,
  }));
}

/** Finds the mesh that a hit's triangle came from. Only the BSP that {@link buildBspFromMeshes} returned knows, not a copy. */
export function sourceOfTriangle(bsp: Bsp, triangle: number): TriangleSource | undefined {
  const found = sources.find(bsp, triangle);
  return found && { mesh: found.mesh, faceId: found.faceId, instanceId: found.instanceIndex };
}

/** Makes a function that gives an object's position and rotation in the world. */
export function createPoseReader(object: Object3D): () => { position: Vector3; rotation: Quaternion } {
  const pose = { position: new Vector3(), rotation: new Quaternion() };
  const scale = new Vector3();
  return () => {
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(pose.position, pose.rotation, scale);
    return pose;
  };
}

function matrixOfPose(object: Object3D): Matrix4 {
  const { position, rotation } = createPoseReader(object)();
  return new Matrix4().compose(position, rotation, new Vector3(1, 1, 1));
}
