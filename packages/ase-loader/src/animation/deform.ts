import { EngineError } from '@engine/math';
import type { SceneData, Skin } from '../scene/types';
import { invertAffine, premultiply } from '../scene/matrices';
import { poseMatrices, wrongPose } from './pose';
import type { Pose } from './types';

let matrices = new Float64Array(0);
let palette = new Float64Array(0);
const toMesh = new Float64Array(16);
const bind = new Float64Array(16);
const scratch = new Float64Array(16);
const joint = new Float64Array(16);

/**
 * Writes the positions that a node's mesh has in `pose`, in the node's space, with its vertex animation and skin
 * applied. It allocates only when it meets a larger scene than before.
 */
export function deformMesh(scene: Pick<SceneData, 'nodes'>, node: number, pose: Pose, out: Float32Array): Float32Array {
  const mesh = scene.nodes[node]?.mesh;
  if (!mesh || out.length !== mesh.positions.length) {
    throw new EngineError(
      'BAD_ARGUMENT',
      'Give the index of a node with a mesh, and an output as long as its positions.',
    );
  }
  if (pose.vertexFrames.length !== scene.nodes.length) throw wrongPose();
  const { frames, skin } = mesh;
  if (frames && pose.vertexFrames[node] >= 0) {
    const frame = Math.min(pose.vertexFrames[node], frames.length - 1);
    const before = frames[Math.floor(frame)].positions;
    const after = frames[Math.ceil(frame)].positions;
    const share = frame - Math.floor(frame);
    for (let i = 0; i < out.length; i++) out[i] = before[i] + (after[i] - before[i]) * share;
  } else {
    out.set(mesh.positions);
  }
  if (skin) {
    fillPalette(scene, node, skin, pose);
    bend(skin, out);
  }
  return out;
}

function readMatrix(node: number, out: Float64Array): Float64Array {
  for (let i = 0; i < 16; i++) out[i] = matrices[node * 16 + i];
  return out;
}

/** For each joint: from the mesh at rest into the joint, out with the posed joint, and back into the posed mesh. */
function fillPalette(
  scene: Pick<SceneData, 'nodes'>,
  node: number,
  { joints, inverseBindMatrices }: Skin,
  pose: Pose,
): void {
  const { nodes } = scene;
  if (matrices.length < nodes.length * 16) matrices = new Float64Array(nodes.length * 16);
  if (palette.length < joints.length * 16) palette = new Float64Array(joints.length * 16);
  poseMatrices(scene, pose, matrices);
  invertAffine(readMatrix(node, scratch), toMesh);
  for (let j = 0; j < joints.length; j++) {
    if (inverseBindMatrices) joint.set(inverseBindMatrices[j]);
    else {
      scratch.set(nodes[joints[j]].worldMatrix);
      joint.set(nodes[node].worldMatrix);
      premultiply(invertAffine(scratch, bind), joint);
    }
    premultiply(readMatrix(joints[j], scratch), joint);
    palette.set(premultiply(toMesh, joint), j * 16);
  }
}

function bend({ indices, weights }: Skin, points: Float32Array): void {
  for (let vertex = 0; vertex * 3 < points.length; vertex++) {
    const x = points[vertex * 3];
    const y = points[vertex * 3 + 1];
    const z = points[vertex * 3 + 2];
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        const at = indices[i] * 16 + axis;
        sum += weights[i] * (palette[at] * x + palette[at + 4] * y + palette[at + 8] * z + palette[at + 12]);
      }
      points[vertex * 3 + axis] = sum;
    }
  }
}
