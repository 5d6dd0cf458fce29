import { valuesOf, WIDTHS } from './pose';
import { sampleTrack } from './sample';
import type { Clip, Track, TrackProperty, Transforms } from './types';

/** Makes a track from keys in rising order, and takes over the arrays. Of keys that 32 bits put at one time, the last is kept. */
export function createTrack(
  node: number,
  property: TrackProperty,
  keyTimes: Float32Array | number[],
  keyValues: Float32Array | number[],
): Track {
  const width = WIDTHS[property];
  const [times, values] = [keyTimes, keyValues].map((list) => (Array.isArray(list) ? new Float32Array(list) : list));
  let count = 0;
  for (let key = 0; key < times.length; key++) {
    if (count > 0 && times[key] <= times[count - 1]) count--;
    else times[count] = times[key];
    if (count !== key) values.copyWithin(count * width, key * width, (key + 1) * width);
    count++;
  }
  if (width === 4) alignQuaternions(values);
  if (count === times.length) return { node, property, times, values };
  return { node, property, times: times.slice(0, count), values: values.slice(0, count * width) };
}

/** A quaternion and its negative are one rotation. Players that blend part by part need neighbours to agree. */
function alignQuaternions(q: Float32Array): void {
  for (let i = 4; i < q.length; i += 4) {
    if (q[i] * q[i - 4] + q[i + 1] * q[i - 3] + q[i + 2] * q[i - 2] + q[i + 3] * q[i - 1] >= 0) continue;
    for (let k = i; k < i + 4; k++) q[k] = -q[k];
  }
}

/** A track that keeps the value which a node has in `pose`. */
export function holdTrack(pose: Transforms, node: number, property: TrackProperty): Track {
  const width = WIDTHS[property];
  return createTrack(node, property, [0], valuesOf(pose, property).slice(node * width, (node + 1) * width));
}

/** The part of a track from `start` to `end` seconds, moved to begin at 0. */
export function cutTrack(track: Track, start: number, end: number): Track {
  const { node, property, times, values } = track;
  if (start === 0 && times[0] >= 0 && times[times.length - 1] <= Math.fround(end)) return track;
  const width = WIDTHS[property];
  const [from, to] = [Math.fround(start), Math.fround(end)];
  const keptTimes = [0];
  const keptValues = [...sampleTrack(track, start)];
  let key = firstKeyAfter(times, from);
  const isMoving = key < times.length;
  for (; key < times.length && times[key] < to; key++) {
    keptTimes.push(Math.min(times[key] - start, end - start));
    for (let k = 0; k < width; k++) keptValues.push(values[key * width + k]);
  }
  if (isMoving) {
    keptTimes.push(end - start);
    keptValues.push(...sampleTrack(track, end));
  }
  return createTrack(node, property, keptTimes, keptValues);
}

function firstKeyAfter(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Gives every clip the same tracks in the same order, holding the rest value where it had none. Players that keep the
 * last value of a property would otherwise show one clip's leftovers in the next.
 */
export function alignClips(clips: Clip[], rest: Transforms): Clip[] {
  const keyOf = ({ node, property }: Track): string => `${node} ${property}`;
  const moved = new Map(clips.flatMap(({ tracks }) => tracks.map((track) => [keyOf(track), track])));
  return clips.map((clip) => {
    const own = new Map(clip.tracks.map((track) => [keyOf(track), track]));
    return {
      ...clip,
      tracks: [...moved].map(([key, { node, property }]) => own.get(key) ?? holdTrack(rest, node, property)),
    };
  });
}

/** The tracks of each node that has any. */
export function groupByNode(tracks: Track[]): Map<number, Track[]> {
  const groups = new Map<number, Track[]>();
  for (const track of tracks) groups.set(track.node, [...(groups.get(track.node) ?? []), track]);
  return groups;
}

/** The times of a `vertexFrame` track's keys, and those at which it passes a whole frame between them. */
export function wholeFrameTimes({ times, values }: Track): number[] {
  return [...times].flatMap((time, key) => {
    const [from, to = from] = values.subarray(key, key + 2);
    const passed = [time];
    for (let frame = Math.floor(Math.min(from, to)) + 1; frame < Math.max(from, to); frame++) {
      passed.push(time + ((times[key + 1] - time) * (frame - from)) / (to - from));
    }
    return passed.sort((a, b) => a - b);
  });
}
