import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { inverse, product } from '../scene/affine';
import type { Rig } from '../scene/rig';
import type { MeshData, NodeData, Skin, VertexFrame } from '../scene/types';
import type { MaterialSet } from './materials';

const UV_KINDS = ['uv', 'uv2', 'uv3', 'uv4', 'uv5', 'uv6'];

/** The buffers are copies: Babylon writes into them when it bakes a transform or skins on the CPU. */
export function createMesh(
  name: string,
  data: MeshData,
  node: NodeData,
  materials: MaterialSet,
  container: AssetContainer,
): Mesh {
  const { scene } = container;
  const mesh = new Mesh(name, scene);
  container.meshes.push(mesh);
  // Babylon turns this round under a mirrored world matrix, which the root of a left-handed scene has.
  mesh.sideOrientation = scene.useRightHandedSystem
    ? Material.CounterClockWiseSideOrientation
    : Material.ClockWiseSideOrientation;
  mesh.receiveShadows = node.receivesShadows ?? false;
  mesh.setVerticesData(VertexBuffer.PositionKind, data.positions.slice());
  mesh.setVerticesData(VertexBuffer.NormalKind, data.normals.slice());
  data.uvs.slice(0, UV_KINDS.length).forEach(({ values }, set) => mesh.setVerticesData(UV_KINDS[set], values.slice()));
  if (data.colors) mesh.setVerticesData(VertexBuffer.ColorKind, data.colors.slice());
  mesh.setIndices(data.indices.slice());
  if (mesh.geometry) container.geometries.push(mesh.geometry);

  const used = data.parts.map(({ material }) => materials.get(material, node));
  if (used.length > 1) {
    const multi = new MultiMaterial(name, scene);
    container.multiMaterials.push(multi);
    multi.subMaterials = used;
    mesh.material = multi;
    mesh.releaseSubMeshes();
    data.parts.forEach(({ start, count }, i) => SubMesh.AddToMesh(i, 0, mesh.getTotalVertices(), start, count, mesh));
  } else {
    mesh.material = used[0];
  }
  if (data.frames) addFrames(mesh, data.frames, container);
  return mesh;
}

function addFrames(mesh: Mesh, frames: VertexFrame[], container: AssetContainer): void {
  const manager = new MorphTargetManager(container.scene);
  container.morphTargetManagers.push(manager);
  manager.areUpdatesFrozen = true;
  frames.forEach(({ positions, normals }, i) => {
    const target = new MorphTarget(`${mesh.name} frame ${i}`, 0, container.scene);
    target.setPositions(positions);
    target.setNormals(normals);
    manager.addTarget(target);
  });
  // Two frames show at a time, and four while clips blend. A fixed number spares recompiling the shader.
  manager.numMaxInfluencers = Math.min(4, frames.length);
  manager.areUpdatesFrozen = false;
  mesh.morphTargetManager = manager;
}

/** Gives a mesh a skeleton whose bones follow the joints' nodes and their ancestors. */
export function addSkeleton(mesh: Mesh, skin: Skin, rig: Rig, nodes: TransformNode[], container: AssetContainer): void {
  const skeleton = new Skeleton(mesh.name, `${mesh.name} ${mesh.uniqueId}`, container.scene);
  container.skeletons.push(skeleton);
  const places = new Map<number, number>();
  // Where the skin was bound in another pose, each joint's world matrix in that pose.
  const bound = new Map(skin.inverseBindMatrices?.map((matrix, i) => [skin.joints[i], inverse(matrix)]));
  const boundWorld = (index: number): ArrayLike<number> => bound.get(index) ?? rig.nodes[index].world;
  const boneOf = (index: number): number => {
    const known = places.get(index);
    if (known !== undefined) return known;
    const { parent } = rig.nodes[index];
    const node = nodes[index];
    const parentBone = parent < 0 ? null : skeleton.bones[boneOf(parent)];
    const local = Matrix.Compose(node.scaling, node.rotationQuaternion ?? Quaternion.Identity(), node.position);
    const bind =
      bound.size === 0
        ? null
        : Matrix.FromArray(parent < 0 ? boundWorld(index) : product(inverse(boundWorld(parent)), boundWorld(index)));
    new Bone(node.name, skeleton, parentBone, local, null, bind).linkTransformNode(node);
    places.set(index, skeleton.bones.length - 1);
    return skeleton.bones.length - 1;
  };
  const bones = skin.joints.map(boneOf);
  mesh.setVerticesData(
    VertexBuffer.MatricesIndicesKind,
    Float32Array.from(skin.indices, (joint) => bones[joint]),
  );
  mesh.setVerticesData(VertexBuffer.MatricesWeightsKind, skin.weights.slice());
  mesh.numBoneInfluencers = skin.weights.some((weight, i) => i % 4 > 0 && weight > 0) ? 4 : 1;
  mesh.skeleton = skeleton;
  if (bound.size === 0) return;
  // Babylon culls by the mesh's bounds, which must be those of the shape that shows.
  skeleton.prepare(true);
  mesh.refreshBoundingInfo({ applySkeleton: true, updatePositionsArray: false });
}
