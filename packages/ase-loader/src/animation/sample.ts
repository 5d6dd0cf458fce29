import { invalidArgument } from '@engine/math/check';
import { resetPose, valuesOf, wrongPose } from './pose';
import type { Clip, Pose, Track, Transforms } from './types';

// A double that is passed to a function which V8 does not inline is boxed on the heap. So the public functions are
// small enough to be inlined, and hand their numbers on in these.
const seconds = new Float64Array(1);
const share = new Float64Array(1);

/**
 * Writes the clip's pose at `time` seconds into `out`. A looping clip repeats, backward too; another holds its ends.
 * Allocates nothing.
 * @example sampleClip(findClip(scene, 'walk'), time, pose);
 */
export function sampleClip(clip: Clip, time: number, out: Pose): Pose {
  seconds[0] = time;
  return sampleWholeClip(clip, out);
}

function sampleWholeClip(clip: Clip, out: Pose): Pose {
  if (!Number.isFinite(seconds[0])) throw invalidArgument('time', seconds[0], 'a number of seconds', 'BAD_ARGUMENT');
  if (clip.loop && clip.duration > 0) seconds[0] -= Math.floor(seconds[0] / clip.duration) * clip.duration;
  resetPose(out);
  writeTracks(clip.tracks, out);
  return out;
}

/** Overwrites only what `tracks` move. */
export function sampleTracks(tracks: Track[], time: number, out: Transforms): void {
  seconds[0] = time;
  writeTracks(tracks, out);
}

/** One track's value at `time`, in a new array. */
export function sampleTrack(track: Track, time: number): Float32Array {
  const out = new Float32Array(track.values.length / track.times.length);
  seconds[0] = time;
  writeValue(track, out.length, out, 0);
  return out;
}

function writeTracks(tracks: Track[], out: Transforms): void {
  const nodeCount = out.vertexFrames.length;
  for (let i = 0; i < tracks.length; i++) {
    const track = tracks[i];
    if (track.node >= nodeCount) throw wrongPose();
    const values = valuesOf(out, track.property);
    const width = (values.length / nodeCount) | 0;
    writeValue(track, width, values, track.node * width);
  }
}

function writeValue({ times, values }: Track, width: number, out: Float32Array, at: number): void {
  const time = seconds[0];
  let before = 0;
  let after = times.length - 1;
  if (time <= times[before]) after = before;
  else if (time >= times[after]) before = after;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (times[middle] <= time) before = middle;
    else after = middle;
  }
  share[0] = before === after ? 0 : (time - times[before]) / (times[after] - times[before]);
  if (width === 4) slerp(values, before * 4, values, after * 4, out, at);
  else lerp(values, before * width, values, after * width, width, out, at);
}

/**
 * Mixes two poses: 0 gives `from` and 1 gives `to`. A list gives each node its own weight, so that an upper body can
 * play another clip than the legs. `out` may be either pose. Allocates nothing.
 */
export function blendPoses(from: Pose, to: Pose, weight: number | ArrayLike<number>, out: Pose): Pose {
  if (typeof weight !== 'number') return blendNodes(from, to, weight, out);
  share[0] = weight;
  return blendNodes(from, to, undefined, out);
}

function blendNodes(from: Pose, to: Pose, weights: ArrayLike<number> | undefined, out: Pose): Pose {
  const count = out.vertexFrames.length;
  if (from.vertexFrames.length !== count || to.vertexFrames.length !== count) throw wrongPose();
  for (let node = 0; node < count; node++) {
    if (weights) share[0] = weights[node];
    if (!Number.isFinite(share[0])) {
      throw invalidArgument('weight', share[0], 'one number, or one for each node', 'BAD_ARGUMENT');
    }
    const vector = node * 3;
    const quaternion = node * 4;
    lerp(from.positions, vector, to.positions, vector, 3, out.positions, vector);
    lerp(from.scales, vector, to.scales, vector, 3, out.scales, vector);
    slerp(from.rotations, quaternion, to.rotations, quaternion, out.rotations, quaternion);
    slerp(from.scaleAxes, quaternion, to.scaleAxes, quaternion, out.scaleAxes, quaternion);
    // The frames between two indices belong to neither pose.
    out.vertexFrames[node] = share[0] < 0.5 ? from.vertexFrames[node] : to.vertexFrames[node];
  }
  return out;
}

function lerp(
  a: Float32Array,
  i: number,
  b: Float32Array,
  j: number,
  width: number,
  out: Float32Array,
  at: number,
): void {
  for (let k = 0; k < width; k++) out[at + k] = a[i + k] + (b[j + k] - a[i + k]) * share[0];
}

function slerp(a: Float32Array, i: number, b: Float32Array, j: number, out: Float32Array, at: number): void {
  const dot = a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
  const cosine = Math.abs(dot);
  let weightA = 1 - share[0];
  let weightB = share[0];
  // Within 5° the chord, once normalised, is off the arc by less than a thousandth of a degree.
  if (cosine < 0.999) {
    const angle = Math.acos(cosine);
    weightA = Math.sin(weightA * angle);
    weightB = Math.sin(weightB * angle);
  }
  if (dot < 0) weightB = -weightB;
  const x = a[i] * weightA + b[j] * weightB;
  const y = a[i + 1] * weightA + b[j + 1] * weightB;
  const z = a[i + 2] * weightA + b[j + 2] * weightB;
  const w = a[i + 3] * weightA + b[j + 3] * weightB;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = w * scale;
}
