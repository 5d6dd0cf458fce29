import {
  createQuat,
  createVec3,
  lengthVec3,
  multiplyQuat,
  quatFromAxisAngle,
  readVec3,
  type QuatLike,
} from '@engine/math';
import { sampleTrack } from '../animation/sample';
import { holdTrack } from '../animation/tracks';
import type { Timeline, Track, TrackProperty, Transforms } from '../animation/types';
import { turnBetween } from '../scene/rotations';
import type { NodeData } from '../scene/types';
import { isTurned, rotationConverter } from '../scene/z-up';
import { ticksOf } from './schedule';
import type { AseText } from './text';

/** Rotations add up from key to key, so they get all the digits that 32 bits have. */
const ANGLE_DECIMALS = 7;

/** A node's tracks, with what it takes to put them in the file's axes. */
export interface NodeMotion {
  index: number;
  node: NodeData;
  parent: NodeData | undefined;
  tracks: Track[];
  rest: Transforms;
}

/** The axis and the negated angle that the format uses for the turn from one rotation to another. */
export function axisAndAngle(from: QuatLike, to: QuatLike): number[] {
  const turn = turnBetween(from, to);
  const angle = lengthVec3(turn);
  if (angle < 1e-7) return [0, 0, 0, 0];
  return [-turn.x / angle, -turn.y / angle, -turn.z / angle, angle].map((value) =>
    Number(value.toFixed(ANGLE_DECIMALS)),
  );
}

/** Writes a `*TM_ANIMATION` of sampled tracks, which every reader knows. */
export function writeAnimation(text: AseText, name: string, motion: NodeMotion, timeline: Timeline): void {
  const { index, node, parent, tracks, rest } = motion;
  const find = (wanted: TrackProperty): Track | undefined => tracks.find(({ property }) => property === wanted);
  const [position, rotation, scale, scaleAxis] = (['position', 'rotation', 'scale', 'scaleAxis'] as const).map(find);
  if (!position && !rotation && !scale && !scaleAxis) return;
  const writeKeys = (kind: string, times: Iterable<number>, valueAt: (time: number) => string): void => {
    const keys = ticksOf(times, timeline);
    text.list(`CONTROL_${kind}_TRACK`, `CONTROL_${kind}_SAMPLE`, keys.length, (out, i) =>
      out.ascii(` ${keys[i][0]} ${valueAt(keys[i][1])}`),
    );
  };
  text.block('TM_ANIMATION', () => {
    text.name('NODE_NAME', name);
    if (position) {
      writeKeys('POS', position.times, (time) => {
        const [x, y, z] = sampleTrack(position, time);
        return text.numbers(isTurned(parent) ? [x, -z, y] : [x, y, z]);
      });
    }
    if (rotation) {
      const convert = rotationConverter(parent, node, 'z');
      const reached = createQuat();
      writeKeys('ROT', rotation.times, (time) => {
        // Each turn starts from where a reader has got to, so that rounding does not build up.
        const turn = axisAndAngle(reached, convert(createQuat(...sampleTrack(rotation, time))));
        multiplyQuat(quatFromAxisAngle(readVec3(turn, 0, createVec3()), -turn[3], createQuat()), reached, reached);
        return text.numbers(turn, 0, 4, ANGLE_DECIMALS);
      });
    }
    if (scale || scaleAxis) {
      const convert = rotationConverter(node, node, 'z');
      const factors = scale ?? holdTrack(rest, index, 'scale');
      const axes = scaleAxis ?? holdTrack(rest, index, 'scaleAxis');
      writeKeys('SCALE', [...factors.times, ...axes.times], (time) => {
        const [x, y, z] = sampleTrack(factors, time);
        const turn = axisAndAngle(createQuat(), convert(createQuat(...sampleTrack(axes, time))));
        return text.numbers([...(isTurned(node) ? [x, z, y] : [x, y, z]), ...turn], 0, 7, ANGLE_DECIMALS);
      });
    }
  });
}
