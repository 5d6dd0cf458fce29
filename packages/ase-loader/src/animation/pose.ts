import { EngineError } from '@engine/math';
import { decomposeAffine, inverse, product } from '../scene/affine';
import type { NodeData, SceneData } from '../scene/types';
import { invertAffine, premultiply, writeRotation } from '../scene/matrices';
import type { Pose, TrackProperty, Transforms } from './types';

/** How many numbers make one value of each property. */
export const WIDTHS = { position: 3, rotation: 4, scale: 3, scaleAxis: 4, vertexFrame: 1 } as const;

/** The list in which a pose keeps a property. */
export function valuesOf(pose: Transforms, property: TrackProperty): Float32Array {
  if (property === 'rotation') return pose.rotations;
  if (property === 'position') return pose.positions;
  if (property === 'scale') return pose.scales;
  return property === 'scaleAxis' ? pose.scaleAxes : pose.vertexFrames;
}

/** A node's rest pose in its parent's space. */
function restLocalMatrix(nodes: NodeData[], index: number): ArrayLike<number> {
  const { parent, worldMatrix } = nodes[index];
  if (parent < index) return parent < 0 ? worldMatrix : product(inverse(nodes[parent].worldMatrix), worldMatrix);
  throw new EngineError('BAD_SCENE', `Node ${index} has the parent ${parent}. List parents before their children.`);
}

/** Makes a pose for this scene, at rest. */
export function createPose(scene: Pick<SceneData, 'nodes'>): Pose {
  const { nodes } = scene;
  const rest = createTransforms(nodes.length);
  nodes.forEach((_, i) => {
    const { position, rotation, scale, scaleAxis } = decomposeAffine(restLocalMatrix(nodes, i));
    rest.positions.set([position.x, position.y, position.z], i * 3);
    rest.rotations.set([rotation.x, rotation.y, rotation.z, rotation.w], i * 4);
    rest.scales.set([scale.x, scale.y, scale.z], i * 3);
    rest.scaleAxes.set([scaleAxis.x, scaleAxis.y, scaleAxis.z, scaleAxis.w], i * 4);
  });
  const pose = { ...createTransforms(nodes.length), rest };
  resetPose(pose);
  return pose;
}

function createTransforms(count: number): Transforms {
  return {
    positions: new Float32Array(count * 3),
    rotations: new Float32Array(count * 4),
    scales: new Float32Array(count * 3),
    scaleAxes: new Float32Array(count * 4),
    vertexFrames: new Float32Array(count).fill(-1),
  };
}

/** Puts a pose back at rest. */
export function resetPose(pose: Pose): void {
  const { rest } = pose;
  pose.positions.set(rest.positions);
  pose.rotations.set(rest.rotations);
  pose.scales.set(rest.scales);
  pose.scaleAxes.set(rest.scaleAxes);
  pose.vertexFrames.set(rest.vertexFrames);
}

export function wrongPose(): EngineError {
  return new EngineError('BAD_ARGUMENT', 'The pose belongs to another scene. Make one with createPose(scene).');
}

const local = new Float64Array(16);
const world = new Float64Array(16);
const turn = new Float64Array(16);

/**
 * Writes the world matrix of every node into `out`, 16 numbers each. Allocates nothing.
 * @example const matrices = poseMatrices(scene, pose, new Float32Array(scene.nodes.length * 16));
 */
export function poseMatrices<T extends Float32Array | Float64Array>(
  scene: Pick<SceneData, 'nodes'>,
  pose: Pose,
  out: T,
): T {
  const { nodes } = scene;
  if (pose.vertexFrames.length !== nodes.length) throw wrongPose();
  if (out.length < nodes.length * 16) {
    throw new EngineError('BAD_ARGUMENT', `The output is too short. Give it 16 numbers a node: ${nodes.length * 16}.`);
  }
  for (let node = 0; node < nodes.length; node++) {
    const { parent } = nodes[node];
    writeLocalMatrix(pose, node, local);
    if (parent >= 0) {
      for (let i = 0; i < 16; i++) world[i] = out[parent * 16 + i];
      premultiply(world, local);
    }
    for (let i = 0; i < 16; i++) out[node * 16 + i] = local[i];
  }
  return out;
}

/** Writes a node's transform in its parent's space. */
export function writeLocalMatrix(pose: Transforms, node: number, out: Float64Array): Float64Array {
  const { positions, scales, scaleAxes } = pose;
  const shears = scaleAxes[node * 4] !== 0 || scaleAxes[node * 4 + 1] !== 0 || scaleAxes[node * 4 + 2] !== 0;
  if (shears) {
    invertAffine(writeRotation(scaleAxes, node * 4, turn), out);
    for (let i = 0; i < 12; i++) if (i % 4 < 3) out[i] *= scales[node * 3 + (i % 4)];
    premultiply(turn, out);
    premultiply(writeRotation(pose.rotations, node * 4, turn), out);
  } else {
    writeRotation(pose.rotations, node * 4, out);
    for (let i = 0; i < 12; i++) out[i] *= scales[node * 3 + (i >> 2)];
  }
  for (let i = 0; i < 3; i++) out[12 + i] = positions[node * 3 + i];
  return out;
}
