import { blendPoses, createPose, findClip, parseAse, poseMatrices, sampleClip, withClips } from '@engine/ase-loader';
import { CRANE } from './files/crane';

// #region play
const scene = withClips(parseAse(CRANE), {
  turn: { from: 0, to: 30, loop: true },
  lift: { from: 30, to: 60 }, // Or from another file on the same hierarchy: { source: parseAse(otherFile) }
});
const [pose, other] = [createPose(scene), createPose(scene)];
const matrices = new Float32Array(scene.nodes.length * 16);

// Each frame. None of it allocates.
sampleClip(findClip(scene, 'turn'), 0.5, pose);
sampleClip(findClip(scene, 'lift'), 0.5, other);
blendPoses(pose, other, 0.25, pose);
poseMatrices(scene, pose, matrices);
// #endregion play
console.log(`The jib is ${matrices[13]} up.`);
