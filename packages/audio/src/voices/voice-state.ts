import type { Vec3Like } from '@engine/math';
import type { VoiceNodes } from '../graph/voice-nodes';
import type { MixerBus } from '../mixer/bus';
import type { Arrival } from '../space/arrival';
import type { Motion } from '../space/motion';

/** The part of a voice that the code which looks for walls reads and writes. */
export interface VoiceState {
  readonly at: Vec3Like | undefined;
  readonly paused: boolean;
  readonly priority: number;
  readonly motion: Motion;
  readonly arrival: Arrival;
  readonly bus: MixerBus;
  /** Its Web Audio nodes, while it is audible. */
  readonly nodes: VoiceNodes | undefined;
  /** The frame in which its occlusion was last tested. */
  testedAt: number;
}
