import type { Matrix4, Mesh, SkinnedMesh } from 'three';
import { Pose, type BoneMatrices } from '../pose';
import { readAttribute, type DrawnGeometry } from './drawn-geometry';

/** A skinned mesh's bones, from its own space at rest to its own space now. */
export class Bones implements BoneMatrices {
  matrices = new Float32Array(0);
  version = 0;
  private readonly product: Matrix4;

  constructor(private readonly mesh: SkinnedMesh) {
    this.product = mesh.bindMatrix.clone();
  }

  update(): void {
    const { skeleton, bindMatrix, bindMatrixInverse } = this.mesh;
    if (this.matrices.length !== 16 * skeleton.bones.length)
      this.matrices = new Float32Array(16 * skeleton.bones.length);
    let changed = false;
    for (let bone = 0; bone < skeleton.bones.length; bone++) {
      const { elements } = this.product
        .multiplyMatrices(bindMatrixInverse, skeleton.bones[bone].matrixWorld)
        .multiply(skeleton.boneInverses[bone])
        .multiply(bindMatrix);
      for (let i = 0; i < 16; i++) {
        changed ||= this.matrices[16 * bone + i] !== Math.fround(elements[i]);
        this.matrices[16 * bone + i] = elements[i];
      }
    }
    if (changed) this.version++;
  }
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  return 'isSkinnedMesh' in mesh && Boolean((mesh as SkinnedMesh).skeleton && skinIndex && skinWeight);
}

export function countMorphTargets(mesh: Mesh): number {
  return mesh.morphTargetInfluences ? (mesh.geometry.morphAttributes.position?.length ?? 0) : 0;
}

export function createPose(mesh: Mesh, rest: DrawnGeometry, bones: Bones | null): Pose {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  const skin = bones
    ? [{ bones: readAttribute(attributes.skinIndex, 4), weights: readAttribute(attributes.skinWeight, 4) }]
    : [];
  const pose = new Pose(rest, bones, skin, 4, countMorphTargets(mesh));
  const { positions } = rest;
  morphAttributes.position?.slice(0, pose.influences.length).forEach((attribute, target) => {
    const goal = readAttribute(attribute, 3);
    pose.setTarget(target, morphTargetsRelative ? goal.map((move, i) => positions[i] + move) : goal);
  });
  return pose;
}
