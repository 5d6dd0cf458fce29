import '@babylonjs/core/Animations/animatable.js';
import { Animation } from '@babylonjs/core/Animations/animation.js';
import { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { wrongPose } from '../animation/pose';
import type { Clip, Pose, Track } from '../animation/types';
import { frameWeight, type RigPlace } from '../scene/rig';

function morphsOf(node: TransformNode): MorphTargetManager | null {
  return node instanceof Mesh ? node.morphTargetManager : null;
}

/** Frames of the group are frames of the file, counted from the start of the clip. */
export function createAnimationGroup(
  clip: Clip,
  nodes: TransformNode[],
  frameRate: number,
  scene: Scene,
): AnimationGroup {
  const group = new AnimationGroup(clip.name, scene);
  const add = (target: object, property: string, type: number, keys: { frame: number; value: unknown }[]): void => {
    const animation = new Animation(`${clip.name} ${property}`, property, frameRate, type);
    animation.setKeys(keys);
    group.addTargetedAnimation(animation, target);
  };
  const keysOf = <T>({ times }: Track, valueAt: (key: number) => T): { frame: number; value: T }[] =>
    Array.from(times, (time, key) => ({ frame: Math.min(time, clip.duration) * frameRate, value: valueAt(key) }));
  for (const track of clip.tracks) {
    const { property, values } = track;
    const node = nodes[track.node];
    if (property === 'rotation') {
      add(
        node,
        'rotationQuaternion',
        Animation.ANIMATIONTYPE_QUATERNION,
        keysOf(track, (key) => Quaternion.FromArray(values, key * 4)),
      );
    } else if (property !== 'vertexFrame') {
      const name = property === 'scale' ? 'scaling' : 'position';
      add(
        node,
        name,
        Animation.ANIMATIONTYPE_VECTOR3,
        keysOf(track, (key) => Vector3.FromArray(values, key * 3)),
      );
    }
    const morphs = property === 'vertexFrame' ? morphsOf(node) : null;
    for (let target = 0; morphs && target < morphs.numTargets; target++) {
      const keys = keysOf(track, (key) => frameWeight(values[key], target));
      const needed = keys.filter(({ value }, i) => i === 0 || value || keys[i - 1].value || keys[i + 1]?.value);
      add(morphs.getTarget(target), 'influence', Animation.ANIMATIONTYPE_FLOAT, needed);
    }
  }
  group.normalize(0, clip.duration * frameRate);
  group.loopAnimation = clip.loop;
  return group;
}

export function applyPose(pose: Pose, places: RigPlace[], nodes: TransformNode[]): void {
  if (pose.vertexFrames.length !== places.length) throw wrongPose();
  for (let i = 0; i < places.length; i++) {
    const { outer, stretch, inner, holder } = places[i];
    Vector3.FromArrayToRef(pose.positions, i * 3, nodes[outer].position);
    Quaternion.FromArrayToRef(pose.rotations, i * 4, rotationOf(nodes[outer]));
    Vector3.FromArrayToRef(pose.scales, i * 3, nodes[stretch].scaling);
    if (stretch !== outer) {
      Quaternion.FromArrayToRef(pose.scaleAxes, i * 4, rotationOf(nodes[stretch])).conjugateToRef(
        rotationOf(nodes[inner]),
      );
    }
    const morphs = morphsOf(nodes[holder]);
    for (let target = 0; morphs && target < morphs.numTargets; target++) {
      morphs.getTarget(target).influence = frameWeight(pose.vertexFrames[i], target);
    }
  }
}

function rotationOf(node: TransformNode): Quaternion {
  return (node.rotationQuaternion ??= Quaternion.Identity());
}
