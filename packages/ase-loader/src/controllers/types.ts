// The keys of 3D Studio's and 3ds Max's animation controllers, which ASE and 3DS files hold alike.
import type { Timeline, Track } from '../animation/types';
import type { Report } from '../read/report';
import type { Rows } from '../read/rows';
import type { NodeData } from '../scene/types';

export type KeyedProperty = 'position' | 'rotation' | 'scale';

/** How many numbers make the value of a key: a point; an axis and an angle; three factors, an axis and an angle. */
export const VALUE_WIDTHS = { position: 3, rotation: 4, scale: 7 };
/** How many follow it: tension, continuity, bias and two eases; or two tangents and flags. */
export const CURVE_WIDTHS = { sampled: 0, linear: 0, tcb: 5, bezier: 7 };

/** The finished keys of a track, if its node and the parent are turned to Y up and no sample was left out. */
export interface PlainSamples extends Pick<Track, 'times' | 'values'> {
  firstTick: number;
  /** The ticks from each key to the next. */
  step: number;
}

/** The keys of one track as they are written. A row is a tick, a value, and the numbers that shape the curve. */
export interface KeyList {
  curve: keyof typeof CURVE_WIDTHS;
  rows: Rows<Float64Array>;
  /** Where the kernel took the track. `rows` then holds only the ticks that the clock needs: the first two and the last. */
  plain?: PlainSamples & { reread: () => KeyList };
}

/** The keys of one node. */
export type NodeKeys = Partial<Record<KeyedProperty, KeyList>>;

/** How a file counts time, and what its exporter meant by its keys. */
export interface Clock extends Omit<Timeline, 'tracks'> {
  /**
   * The ticks from one sample to the next, or 0 where that is unknown. 3ds Max leaves out a sample that equals the
   * one before, so a longer gap is a pause and then one step, not a slow drift.
   */
  sampleTicks: number;
  /** One Blender exporter writes whole rotations, and a `*NODE_TM` that is not the first frame. */
  absoluteRotations: boolean;
}

export function secondsAt(tick: number, { firstFrame, frameRate, ticksPerFrame }: Clock): number {
  return (tick / ticksPerFrame - firstFrame) / frameRate;
}

/** What turning a file's keys into tracks needs. */
export interface TrackContext {
  nodes: NodeData[];
  clock: Clock;
  scale: number;
  report: Report;
}
