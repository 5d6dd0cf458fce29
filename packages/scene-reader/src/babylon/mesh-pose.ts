import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Pose, type BoneMatrices, type RestShape, type SkinWeights } from '../pose';

export function countMorphTargets(mesh: Mesh): number {
  const manager = mesh.morphTargetManager;
  return manager?.supportsPositions ? manager.numTargets : 0;
}

export function createPose(mesh: Mesh, rest: RestShape, bones: BoneMatrices | null): Pose {
  const skin: SkinWeights[] = [];
  for (const suffix of !bones ? [] : mesh.numBoneInfluencers > 4 ? ['', 'Extra'] : ['']) {
    const numbers = mesh.getVerticesData(`matricesIndices${suffix}`);
    const weights = mesh.getVerticesData(`matricesWeights${suffix}`);
    if (numbers && weights) skin.push({ bones: numbers, weights });
  }
  return new Pose(rest, bones, skin, mesh.numBoneInfluencers, countMorphTargets(mesh));
}

export function updatePose({ morphTargetManager: manager }: Mesh, pose: Pose): void {
  for (let i = 0; manager && i < pose.influences.length; i++) {
    const target = manager.getTarget(i);
    pose.nextInfluences[i] = target.influence;
    pose.setTarget(i, target.getPositions());
  }
  pose.update();
}
