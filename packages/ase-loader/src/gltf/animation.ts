import { EngineError } from '@engine/math';
import type { Document, Node } from '@gltf-transform/core';
import { sampleTrack } from '../animation/sample';
import { createTrack } from '../animation/tracks';
import type { Clip, Track } from '../animation/types';
import { quote } from '../read/report';
import { frameWeight, type Rig } from '../scene/rig';
import { createAccessor } from './meshes';

/** glTF stores a weight for every frame at every key. */
const MOST_WEIGHTS = 25_000_000;

export function convertClip(document: Document, clip: Clip, rig: Rig, nodes: Node[]): void {
  const frameCount = (node: number): number => rig.nodes[node].content?.mesh.frames?.length ?? 0;
  const tracks = clip.tracks.filter(({ node, property }) => property !== 'vertexFrame' || frameCount(node) > 0);
  if (tracks.length === 0) return;
  // An animation is as long as its last key, and a clip can end with a pause.
  tracks[0] = extend(tracks[0], clip.duration);
  const animation = document.createAnimation(clip.name).setExtras(clip.loop ? { loop: true } : {});
  for (const { node, property, times, values } of tracks) {
    const output =
      property === 'vertexFrame'
        ? createAccessor(document, 'SCALAR', toWeights(values, frameCount(node), clip))
        : createAccessor(document, property === 'rotation' ? 'VEC4' : 'VEC3', values);
    const sampler = document
      .createAnimationSampler()
      .setInput(createAccessor(document, 'SCALAR', times))
      .setOutput(output);
    const path =
      property === 'position' ? 'translation' : property === 'rotation' || property === 'scale' ? property : 'weights';
    const channel = document
      .createAnimationChannel()
      .setTargetNode(nodes[node])
      .setTargetPath(path)
      .setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  }
}

function extend(track: Track, duration: number): Track {
  return createTrack(
    track.node,
    track.property,
    [...track.times, duration],
    [...track.values, ...sampleTrack(track, duration)],
  );
}

function toWeights(frames: Float32Array, targets: number, { name }: Clip): Float32Array {
  if (frames.length * targets > MOST_WEIGHTS) {
    const cause = `The vertex animation of ${quote(name)} needs more than ${MOST_WEIGHTS} weights in glTF.`;
    throw new EngineError('LIMIT_EXCEEDED', `${cause} Export fewer frames.`);
  }
  return new Float32Array(frames.length * targets).map((_, i) =>
    frameWeight(frames[Math.floor(i / targets)], i % targets),
  );
}
