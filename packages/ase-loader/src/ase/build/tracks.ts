import { copyQuat, createQuat, createVec3, type QuatLike, type Vec3Like } from '@engine/math';
import { createTrack } from '../../animation/tracks';
import type { Track, TrackProperty, Transforms } from '../../animation/types';
import type { Report } from '../../read/report';
import { hasShear, stretchMatrix } from '../../scene/affine';
import type { NodeData } from '../../scene/types';
import { isTurned, rotationConverter } from '../../scene/z-up';
import type { AnimationBlock, KeyList } from '../blocks/keys';
import { secondsAt, type Clock } from './clock';
import { resolveKeys, restoreSamples, type Key } from './keys';

/** What the stages that build a scene from a file's blocks share. */
export interface Build {
  nodes: NodeData[];
  clock: Clock;
  scale: number;
  report: Report;
}

/** Turns a node's `*TM_ANIMATION` into tracks. */
export function buildTracks(animation: AnimationBlock, index: number, rest: Transforms, build: Build): Track[] {
  const { nodes, clock, scale, report } = build;
  const node = nodes[index];
  const parent: NodeData | undefined = nodes[node.parent];
  const tracks: Track[] = [];
  const keysOf = (list: KeyList, property: 'position' | 'rotation' | 'scale', start?: Omit<Key, 'tick'>): Key[] => {
    const keys = resolveKeys(list, property, clock, report);
    return list.curve === 'sampled' ? restoreSamples(keys, clock.absoluteRotations ? undefined : start, clock) : keys;
  };
  const add = (property: TrackProperty, keys: Key[], write: (key: Key, values: number[]) => void): void => {
    const values: number[] = [];
    for (const key of keys) write(key, values);
    const times = keys.map(({ tick }) => secondsAt(tick, clock));
    tracks.push(createTrack(index, property, times, values));
  };
  const addRotations = (property: TrackProperty, keys: Key[], convert: (rotation: QuatLike) => QuatLike): void => {
    const turn = createQuat();
    add(property, keys, ({ quaternion }, values) => {
      convert(copyQuat(quaternion, turn));
      values.push(turn.x, turn.y, turn.z, turn.w);
    });
  };

  if (animation.position) {
    const turned = isTurned(parent);
    const [x, y, z] = rest.positions.subarray(index * 3, index * 3 + 3).map((length) => length / scale);
    const start = { vector: turned ? createVec3(x, -z, y) : createVec3(x, y, z), quaternion: createQuat() };
    add('position', keysOf(animation.position, 'position', start), ({ vector }, values) =>
      values.push(vector.x * scale, (turned ? vector.z : vector.y) * scale, (turned ? -vector.y : vector.z) * scale),
    );
  }
  if (animation.rotation) {
    const start = { vector: createVec3(), quaternion: createQuat() };
    addRotations('rotation', keysOf(animation.rotation, 'rotation', start), rotationConverter(parent, node, 'y'));
  }
  if (animation.scale) {
    const keys = keysOf(animation.scale, 'scale');
    const unsheared = keys.map(withoutScaleAxis);
    const plain = unsheared.every((key) => key !== undefined) ? unsheared : undefined;
    // Samples leave a node's mirroring out.
    const sign = rest.scales[index * 3] < 0 && keys.every(({ vector }) => volume(vector) >= 0) ? -1 : 1;
    const turned = isTurned(node);
    add('scale', plain ?? keys, ({ vector: { x, y, z } }, values) =>
      values.push(x * sign, (turned ? z : y) * sign, (turned ? y : z) * sign),
    );
    if (!plain) addRotations('scaleAxis', keys, rotationConverter(node, node, 'y'));
    else if (rest.scaleAxes[index * 4 + 3] < 1) tracks.push(createTrack(index, 'scaleAxis', [0], [0, 0, 0, 1]));
  }
  return tracks;
}

function volume({ x, y, z }: Vec3Like): number {
  return x * y * z;
}

/** The same scale along the node's own axes, where there is one. 3ds Max gives even a uniform scale an axis. */
function withoutScaleAxis(key: Key): Key | undefined {
  if (key.quaternion.w === 1) return key;
  const m = stretchMatrix(key.vector, key.quaternion);
  const vector = createVec3(m[0], m[5], m[10]);
  const keepsVolume = Math.abs(volume(vector) - volume(key.vector)) <= 1e-3 * Math.abs(volume(key.vector));
  return keepsVolume && !hasShear(m) ? { tick: key.tick, vector, quaternion: createQuat() } : undefined;
}
