import { createQuat, createVec3, readVec3, type QuatLike } from '@engine/math';
import { createTrack } from '../animation/tracks';
import type { Track, TrackProperty, Transforms } from '../animation/types';
import { hasShear, stretchMatrix } from '../scene/affine';
import { quaternionAt } from '../scene/rotations';
import type { NodeData } from '../scene/types';
import { isTurned, rotationConverter } from '../scene/z-up';
import { resolveKeys, restoreSamples, type Keys } from './keys';
import { secondsAt, type Clock, type KeyedProperty, type KeyList, type NodeKeys, type TrackContext } from './types';

/** Turns a node's keys into tracks. */
export function buildTracks(
  animation: NodeKeys,
  index: number,
  getRest: () => Transforms,
  context: TrackContext,
): Track[] {
  const { nodes, clock, scale, report } = context;
  const node = nodes[index];
  const parent: NodeData | undefined = nodes[node.parent];
  const tracks: Track[] = [];
  const keysOf = (list: KeyList, property: KeyedProperty, start?: number[]): Keys => {
    const keys = resolveKeys(list.plain?.reread() ?? list, property, clock, report);
    return list.curve === 'sampled' ? restoreSamples(keys, clock.absoluteRotations ? undefined : start, clock) : keys;
  };
  const add = (property: TrackProperty, keys: Keys, values: Float32Array): number =>
    tracks.push(createTrack(index, property, toSeconds(keys, clock), values));

  // The kernel finished its tracks before the parent and the clock were known.
  const addPlain = (property: 'position' | 'rotation', { plain }: KeyList): boolean => {
    if (!plain || !isTurned(parent) || (property === 'rotation' && clock.absoluteRotations)) return false;
    if (clock.sampleTicks > 0 && plain.step > clock.sampleTicks) return false;
    tracks.push({ node: index, property, times: plain.times, values: plain.values });
    return true;
  };

  if (animation.position && !addPlain('position', animation.position)) {
    const turned = isTurned(parent);
    const [x, y, z] = Array.from(getRest().positions.subarray(index * 3, index * 3 + 3), (length) => length / scale);
    const keys = keysOf(animation.position, 'position', turned ? [x, -z, y] : [x, y, z]);
    add('position', keys, toVectors(keys, turned, scale, turned ? -scale : scale));
  }
  if (animation.rotation && !addPlain('rotation', animation.rotation)) {
    const keys = keysOf(animation.rotation, 'rotation', [0, 0, 0, 1]);
    add('rotation', keys, toRotations(keys, 1, rotationConverter(parent, node, 'y')));
  }
  if (animation.scale) {
    const rest = getRest();
    const keys = keysOf(animation.scale, 'scale');
    const shears = !dropScaleAxes(keys);
    // Samples leave a node's mirroring out.
    const isUnmirrored = (row: number): boolean => volumeAt(keys.data, row * keys.width + 1) >= 0;
    const sign = rest.scales[index * 3] < 0 && [...Array(keys.count).keys()].every(isUnmirrored) ? -1 : 1;
    add('scale', keys, toVectors(keys, isTurned(node), sign, sign));
    if (shears) add('scaleAxis', keys, toRotations(keys, 4, rotationConverter(node, node, 'y')));
    else if (rest.scaleAxes[index * 4 + 3] < 1) tracks.push(createTrack(index, 'scaleAxis', [0], [0, 0, 0, 1]));
  }
  return tracks;
}

function toSeconds({ data, width, count }: Keys, clock: Clock): Float32Array {
  const times = new Float32Array(count);
  for (let key = 0; key < count; key++) times[key] = secondsAt(data[key * width], clock);
  return times;
}

function toVectors({ data, width, count }: Keys, swapsYZ: boolean, factor: number, zFactor: number): Float32Array {
  const values = new Float32Array(count * 3);
  for (let key = 0; key < count; key++) {
    values[key * 3] = data[key * width + 1] * factor;
    values[key * 3 + 1] = data[key * width + (swapsYZ ? 3 : 2)] * factor;
    values[key * 3 + 2] = data[key * width + (swapsYZ ? 2 : 3)] * zFactor;
  }
  return values;
}

function toRotations(
  { data, width, count }: Keys,
  column: number,
  convert: (rotation: QuatLike) => QuatLike,
): Float32Array {
  const m = conversionMatrix(convert);
  const values = new Float32Array(count * 4);
  for (let i = 0; i < values.length; i++) {
    const at = (i >> 2) * width + column;
    const k = i & 3;
    values[i] = m[k] * data[at] + m[k + 4] * data[at + 1] + m[k + 8] * data[at + 2] + m[k + 12] * data[at + 3] + 0;
  }
  return values;
}

/** Changing axes is linear, so it can be tried on the four unit quaternions and applied as a 4 by 4 matrix. */
function conversionMatrix(convert: (rotation: QuatLike) => QuatLike): Float64Array {
  const m = new Float64Array(16);
  for (let part = 0; part < 4; part++) {
    const { x, y, z, w } = convert(createQuat(...[0, 1, 2, 3].map((k) => Number(k === part))));
    m.set([x, y, z, w], part * 4);
  }
  // Whole entries are made exact, as they are in the kernel.
  return m.map((entry) => (Math.abs(entry - Math.round(entry)) < 1e-9 ? Math.round(entry) : entry));
}

function volumeAt(data: Float64Array, at: number): number {
  return data[at] * data[at + 1] * data[at + 2];
}

/** Restates scales along the node's own axes, if all of them allow it. 3ds Max gives even a uniform scale an axis. */
function dropScaleAxes({ data, width, count }: Keys): boolean {
  const plain = data.slice();
  for (let at = 1; at < count * width; at += width) {
    if (data[at + 6] === 1) continue;
    const m = stretchMatrix(readVec3(data, at, createVec3()), quaternionAt(data, at + 3));
    plain.set([m[0], m[5], m[10]], at);
    if (hasShear(m) || Math.abs(volumeAt(plain, at) - volumeAt(data, at)) > 1e-3 * Math.abs(volumeAt(data, at)))
      return false;
  }
  data.set(plain);
  return true;
}
