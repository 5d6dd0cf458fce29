import { createPose, valuesOf, WIDTHS } from '../animation/pose';
import { createTrack, cutTrack } from '../animation/tracks';
import type { Clip, Track, Transforms } from '../animation/types';
import { quote, type Report } from '../read/report';
import type { SceneData } from '../scene/types';
import type { Frames } from './frames';
import { readKeys, type TickedKeys } from './keys';
import type { NamedObjects } from './names';
import { findChild, type XObject } from './tree';

const FRAME_RATE = 30;
/** What Direct3D assumes where a file does not say. */
const DIRECT3D_TICKS_A_SECOND = 4800;
/** Up to this rate, a tick is a frame. */
const MOST_FRAMES_A_SECOND = 120;

/** An `AnimationSet` as it is written. */
interface AnimationSet {
  object: XObject;
  ticksPerSecond: number | undefined;
  loop: boolean;
  lists: { nodes: number[]; keys: TickedKeys }[];
}

/** Makes a clip of each animation set. The time line is that of the first. */
export function readAnimationSets(
  root: XObject,
  named: NamedObjects,
  frames: Frames,
  settings: { scale: number; ticksPerSecond: number | undefined },
  report: Report,
): Pick<SceneData, 'clips' | 'timeline'> {
  const sets: AnimationSet[] = [];
  // A rate holds for the sets after it. Some exporters put theirs last.
  let stated = readRate(findChild(root, 'animtickspersecond'));
  const visit = (object: XObject): void => {
    if (object.type === 'animtickspersecond') stated = readRate(object) ?? stated;
    else if (object.type === 'animationset') {
      const ticksPerSecond = settings.ticksPerSecond ?? readRate(findChild(object, 'animtickspersecond')) ?? stated;
      sets.push({ object, ticksPerSecond, ...readAnimations(object, named, frames, settings.scale, report) });
    } else object.children.forEach(visit);
  };
  visit(root);
  if (sets.every(({ lists }) => lists.length === 0)) return { clips: [] };

  const { rest } = createPose(frames);
  const guessed = guessRate(sets, report);
  const clips: Clip[] = [];
  const names = new Set<string>();
  const moved = new Set<string>();
  let timeline: SceneData['timeline'];
  for (const set of sets) {
    const { object, loop, ticksPerSecond = guessed } = set;
    const { duration, tracks } = createTracks(set, ticksPerSecond, rest);
    // Old exporters give a model that does not move a set that repeats its frames' matrices.
    const isRedundant = (track: Track): boolean =>
      frames.nodes[track.node].kind !== 'reference' && isAtRest(track, rest);
    if (duration === 0 && tracks.every(isRedundant)) continue;
    let name = object.name || 'default';
    while (names.has(name)) name += ` ${clips.length + 1}`;
    names.add(name);
    clips.push({ name, duration, loop, tracks });
    // Babylon and glTF get every moving property in every clip.
    for (const { node, property } of tracks) moved.add(`${node} ${property}`);
    report.limit('clipTracks', clips.length * moved.size, object.offset);
    const frameRate = ticksPerSecond <= MOST_FRAMES_A_SECOND ? ticksPerSecond : FRAME_RATE;
    const lastFrame = Number((duration * frameRate).toPrecision(12));
    timeline ??= { firstFrame: 0, lastFrame, frameRate, ticksPerFrame: ticksPerSecond / frameRate, tracks };
  }
  return timeline ? { clips, timeline } : { clips };
}

function readRate(object: XObject | undefined): number | undefined {
  const rate = object?.numbers[0] ?? 0;
  return rate >= 1e-3 && rate <= 1e9 ? rate : undefined;
}

function readAnimations(
  set: XObject,
  named: NamedObjects,
  frames: Frames,
  scale: number,
  report: Report,
): Pick<AnimationSet, 'loop' | 'lists'> {
  const lists: AnimationSet['lists'] = [];
  let loop = false;
  for (const child of set.children) {
    const animation = named.resolve(child, 'animation');
    if (animation?.type !== 'animation') continue;
    const name = animation.children.find(({ type }) => type === '' || type === 'frame')?.name ?? '';
    const nodes = frames.findAnimated(name, animation.offset);
    // References can multiply keys, and so can the copies of a frame.
    const copies = (nodes?.length ?? 1) - Number(animation === child);
    for (const { numbers } of animation.children)
      report.addToTotal('computedKeys', copies * (1 + numbers.length / 5), child.offset);
    const written = animation.children.filter(({ type }) => type === 'animationkey');
    if (!nodes) {
      if (written.length > 0)
        report.warn(
          'BAD_CLIP',
          animation.offset,
          `There is no frame ${quote(name)}. The keys that move it were dropped.`,
        );
      continue;
    }
    // 0 calls the animation closed, which is the format's word for a loop.
    loop ||= findChild(animation, 'animationoptions')?.numbers[0] === 0;
    for (const keys of written.flatMap((object) => readKeys(object, scale, report))) lists.push({ nodes, keys });
  }
  return { loop, lists };
}

/**
 * Many files state no rate. Their exporters either count as Direct3D does, which puts keys hundreds of ticks apart, or
 * number the frames.
 */
function guessRate(sets: AnimationSet[], report: Report): number {
  let [smallestGap, longest, offset] = [Infinity, 0, 0];
  for (const { lists, object } of sets.filter(({ ticksPerSecond }) => ticksPerSecond === undefined)) {
    for (const { ticks } of lists.map(({ keys }) => keys)) {
      const span = ticks[ticks.length - 1] - ticks[0];
      if (span > 0) smallestGap = Math.min(smallestGap, span / (ticks.length - 1));
      if (span > longest) [longest, offset] = [span, object.offset];
    }
  }
  const rate = smallestGap >= 40 && longest >= 480 ? DIRECT3D_TICKS_A_SECOND : FRAME_RATE;
  const remedy = 'If it plays too fast or too slowly, pass the ticksPerSecond option.';
  if (longest > 0)
    report.warn(
      'GUESSED_RATE',
      offset,
      `The file states no speed. ${rate} ticks were taken to make a second. ${remedy}`,
    );
  return rate;
}

function createTracks({ lists }: AnimationSet, rate: number, rest: Transforms): Pick<Clip, 'duration' | 'tracks'> {
  const duration = lists.reduce((end, { keys: { ticks } }) => Math.max(end, ticks[ticks.length - 1] / rate), 0);
  const tracks = new Map<string, Track>();
  for (const { nodes, keys } of lists) {
    const { property, ticks, values } = keys;
    const times = ticks.map((tick) => tick / rate);
    for (const node of nodes) {
      tracks.set(`${node} ${property}`, cutTrack(createTrack(node, property, times, values), 0, duration));
      // Keyed scales run along the frame's own axes, even where its matrix shears.
      if (property === 'scale' && rest.scaleAxes[node * 4 + 3] < 1)
        tracks.set(`${node} scaleAxis`, createTrack(node, 'scaleAxis', [0], [0, 0, 0, 1]));
    }
  }
  return { duration, tracks: [...tracks.values()] };
}

function isAtRest({ node, property, values }: Track, rest: Transforms): boolean {
  const own = valuesOf(rest, property).subarray(node * WIDTHS[property]);
  const matches = (sign: number): boolean =>
    values.every((value, i) => Math.abs(value * sign - own[i]) <= 1e-3 * Math.max(1, Math.abs(value)));
  return matches(1) || (values.length === 4 && matches(-1));
}
