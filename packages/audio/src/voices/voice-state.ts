import type { Vec3Like } from '@engine/math';
import type { VoiceNodes } from '../graph/voice-nodes';
import type { Arrival } from '../space/arrival';
import type { Motion } from '../space/motion';

/** The part of a voice that the code which looks for walls reads and writes. */
export interface VoiceState {
  readonly at: Vec3Like | undefined;
  readonly paused: boolean;
  readonly motion: Motion;
  readonly arrival: Arrival;
  /** Its Web Audio nodes, while it is audible. */
  readonly nodes: VoiceNodes | undefined;
  untestedFrames: number;
}
