import { EngineError } from '@engine/math';
import { createPose, WIDTHS } from '../animation/pose';
import { sampleTrack } from '../animation/sample';
import { alignClips } from '../animation/tracks';
import type { Clip, Timeline, Track } from '../animation/types';
import { quote } from '../read/report';
import type { SceneData } from '../scene/types';

/** A scene's clips on the one time line that the format has. */
export interface Schedule extends Timeline {
  /** Where each clip lies. It is empty where the file's whole range is the only clip. */
  ranges: { clip: Clip; from: number; to: number }[];
}

/** Lays the clips end to end, each starting on a whole frame. */
export function scheduleClips(scene: Pick<SceneData, 'nodes' | 'clips' | 'timeline'>): Schedule {
  const { firstFrame = 0, frameRate = 30, ticksPerFrame = 160 } = scene.timeline ?? {};
  const clock = { firstFrame, frameRate, ticksPerFrame };
  scene.clips.forEach((clip) => checkClip(clip, scene.nodes.length));
  if (scene.clips.length === 0)
    return { ...clock, lastFrame: scene.timeline?.lastFrame ?? firstFrame, tracks: [], ranges: [] };

  const clips = alignClips(scene.clips, createPose(scene));
  let from = firstFrame;
  const ranges = clips.map((clip) => {
    const range = { clip, from, to: from + Math.round(clip.duration * frameRate * ticksPerFrame) / ticksPerFrame };
    from = Math.ceil(range.to) + 1;
    return range;
  });
  const tracks = clips[0].tracks.map(({ node, property }, i): Track => {
    const times: number[] = [];
    const values: number[] = [];
    for (const { clip, from } of ranges) {
      const track = clip.tracks[i];
      // Keys at both ends keep a clip from leaning towards its neighbours.
      for (const time of new Set([0, ...track.times.filter((at) => at > 0 && at < clip.duration), clip.duration])) {
        times.push((from - firstFrame) / frameRate + time);
        values.push(...sampleTrack(track, time));
      }
    }
    return { node, property, times: Float32Array.from(times), values: Float32Array.from(values) };
  });
  const isPlain = clips.length === 1 && clips[0].name === 'default' && !clips[0].loop;
  return { ...clock, lastFrame: Math.ceil(ranges[ranges.length - 1].to), tracks, ranges: isPlain ? [] : ranges };
}

function checkClip({ name, duration, tracks }: Clip, nodeCount: number): void {
  const isSound = ({ node, property, times, values }: Track): boolean =>
    node >= 0 && node < nodeCount && times.length > 0 && values.length === times.length * WIDTHS[property];
  if (duration >= 0 && tracks.every(isSound)) return;
  const remedy = 'Give it a duration, and each track a node of the scene and one value for each of its times.';
  throw new EngineError('BAD_SCENE', `The clip ${quote(name)} cannot be written. ${remedy}`);
}

/** The tick of each time, with the time itself. Of times that share a tick, the last is kept. */
export function ticksOf(
  times: Iterable<number>,
  { firstFrame, frameRate, ticksPerFrame }: Timeline,
): [number, number][] {
  const sorted = [...times].sort((a, b) => a - b);
  return [...new Map(sorted.map((time) => [Math.round((firstFrame + time * frameRate) * ticksPerFrame), time]))];
}
