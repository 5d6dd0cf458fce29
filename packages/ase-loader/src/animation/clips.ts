import { EngineError } from '@engine/math';
import { quote } from '../read/report';
import type { NodeData, SceneData } from '../scene/types';
import { createPose, valuesOf } from './pose';
import { cutTrack, groupByNode, holdTrack } from './tracks';
import type { Clip, Timeline, Track } from './types';

/** Where a clip comes from. */
export interface ClipSource {
  /** The name of one of the file's own clips. Frames then count from its start. @defaultValue the file's time line */
  clip?: string;
  /** Its first frame. @defaultValue the first frame of the file */
  from?: number;
  /** Its last frame. @defaultValue the last frame of the file */
  to?: number;
  /** Whether it repeats. @defaultValue false, or as `clip` does */
  loop?: boolean;
  /** Whether nodes with no parent keep the X and Z of their rest position. They still rise and turn. @defaultValue false */
  inPlace?: boolean;
  /** Another file with the same hierarchy, read at the same scale. Nodes are matched by name. @defaultValue this file */
  source?: SceneData;
}

/**
 * The same scene with these clips in place of its own. Each is a range of frames, of this file or of another.
 * @example withClips(doll, { walk: { from: 0, to: 30, loop: true }, wave: { source: parseAse(waveFile) } });
 */
export function withClips(scene: SceneData, clips: Record<string, ClipSource>): SceneData {
  return { ...scene, clips: Object.entries(clips).map(([name, source]) => createClip(scene, name, source)) };
}

/** The clip of this name. Throws where there is none. */
export function findClip(scene: Pick<SceneData, 'clips'>, name: string): Clip {
  const { clips } = scene;
  for (let i = 0; i < clips.length; i++) if (clips[i].name === name) return clips[i];
  const remedy =
    clips.length > 0 ? `It has ${clips.map((clip) => quote(clip.name)).join(', ')}.` : 'Nothing in it moves.';
  throw new EngineError('NO_SUCH_CLIP', `The scene has no clip ${quote(name)}. ${remedy}`);
}

function createClip(scene: SceneData, name: string, options: ClipSource): Clip {
  const { source = scene, inPlace, clip: ownName, ...range } = options;
  let { timeline } = source;
  if (ownName !== undefined) {
    const { duration, tracks, loop } = findClip(source, ownName);
    const rates = timeline ?? STILL;
    timeline = { ...rates, firstFrame: 0, lastFrame: duration * rates.frameRate, tracks };
    range.loop ??= loop;
  }
  if (source === scene && !timeline?.tracks.length) {
    const remedy = 'Export it with animation keys, or name another file as the source.';
    throw new EngineError('BAD_CLIP', `The clip ${quote(name)} cannot be cut, as nothing in the file moves. ${remedy}`);
  }
  const clip = cutClip(timeline ?? STILL, name, range);
  const tracks = source === scene ? clip.tracks : retarget(clip, source, scene);
  return { ...clip, tracks: inPlace ? pinRoots(tracks, scene) : tracks };
}

/** Pins to the rest position, not the first key, so that clips cut from all along one walk line up. */
function pinRoots(tracks: Track[], scene: SceneData): Track[] {
  const { positions } = createPose(scene);
  return tracks.map((track) => {
    if (track.property !== 'position' || scene.nodes[track.node].parent >= 0) return track;
    const values = track.values.map((value, i) => (i % 3 === 1 ? value : positions[track.node * 3 + (i % 3)]));
    return { ...track, values };
  });
}

const STILL: Timeline = { firstFrame: 0, lastFrame: 0, frameRate: 30, ticksPerFrame: 160, tracks: [] };

export function cutClip(
  timeline: Timeline,
  name: string,
  range: Omit<ClipSource, 'source' | 'inPlace' | 'clip'> = {},
): Clip {
  const { firstFrame, lastFrame, frameRate, tracks } = timeline;
  const { from = firstFrame, to = lastFrame, loop = false } = range;
  const frameOf = (time: number): number => Math.round(firstFrame + time * frameRate);
  const earliest = tracks.reduce((frame, { times }) => Math.min(frame, frameOf(times[0])), firstFrame);
  const latest = tracks.reduce((frame, { times }) => Math.max(frame, frameOf(times[times.length - 1])), lastFrame);
  if (!(Number.isFinite(to - from) && from <= to && from <= latest && to >= earliest)) {
    const remedy = `Give a rising range within the file's frames, ${earliest} to ${latest}.`;
    throw new EngineError('BAD_CLIP', `The clip ${quote(name)} runs from frame ${from} to ${to}. ${remedy}`);
  }
  const start = (from - firstFrame) / frameRate;
  const end = (to - firstFrame) / frameRate;
  return { name, duration: (to - from) / frameRate, loop, tracks: tracks.map((track) => cutTrack(track, start, end)) };
}

/** Names that tell duplicates apart by the order in which they come. */
function uniqueNames(nodes: NodeData[]): string[] {
  const counts = new Map<string, number>();
  return nodes.map(({ name }) => `${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)} ${name}`);
}

function retarget(clip: Clip, source: SceneData, scene: SceneData): Track[] {
  const places = new Map(uniqueNames(scene.nodes).map((name, node) => [name, node]));
  const matches = uniqueNames(source.nodes).map((name) => places.get(name));
  const fail = (cause: string): EngineError =>
    new EngineError('BAD_CLIP', `In the file of clip ${quote(clip.name)}, ${cause}. Export both from one hierarchy.`);
  if (matches.every((node) => node === undefined)) throw fail('no node has the name of one in the model');
  const [theirs, ours] = [createPose(source), createPose(scene)];
  const byNode = groupByNode(clip.tracks);
  return matches.flatMap((node, from) => {
    if (node === undefined) return [];
    const tracks = (byNode.get(from) ?? []).filter(({ property }) => property !== 'vertexFrame');
    const { name, parent, kind } = source.nodes[from];
    if (kind === 'reference') return tracks.map((track) => ({ ...track, node }));
    if ((parent < 0 ? -1 : matches[parent]) !== scene.nodes[node].parent) {
      if (tracks.length === 0) return [];
      throw fail(`${quote(name)} has another parent than in the model`);
    }
    // A joint that is bent but still throughout a clip has no keys: its pose is that file's rest pose.
    for (const property of ['position', 'rotation', 'scale', 'scaleAxis'] as const) {
      const held = holdTrack(theirs, from, property);
      const own = valuesOf(ours, property).subarray(node * held.values.length);
      const differs = held.values.some((value, i) => Math.abs(value - own[i]) > 2e-4);
      if (differs && !tracks.some((track) => track.property === property)) tracks.push(held);
    }
    return tracks.map((track) => ({ ...track, node }));
  });
}
