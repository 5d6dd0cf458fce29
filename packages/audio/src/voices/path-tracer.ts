// The mixer knows acoustics only through these types, so that a game which does not use it loads none of its code.
import type { Frame } from '../graph/param-follower';
import type { ListenerState } from '../space/listener';
import type { VoiceState } from './voice-state';

/** What a tracer needs of its mixer. */
export interface TracerHost {
  readonly frame: Frame;
  readonly listenerState: ListenerState;
  /** What a voice must beat to win a place: first by priority, then by loudness. */
  readonly cutoffRank: number;
  readonly cutoff: number;
}

/** Works out the way by which each placed voice reaches the listener, and writes it to the voice's `arrival.path`. */
export interface PathTracer {
  /** Called at the start of `update`, once the listener has been read. */
  beginFrame(): void;
  /** Moves a voice's path along with its ends, and notes it if it is out of date. One with none gets a rough one. */
  consider(voice: VoiceState): void;
  /** Spends the frame's budget on the voices that were noted. */
  finishFrame(): void;
  /** Brings the path of a voice that is about to sound up to date, so that it is right from its first sample. */
  prepare(voice: VoiceState): void;
  /** Feeds an audible voice, whose nodes are up to date, to the reverb. */
  send(voice: VoiceState): void;
  /** Takes back all that it did to a voice. */
  release(voice: VoiceState): void;
  dispose(): void;
}

export interface TracerSource {
  /** Reverb and echoes go to `output`. */
  createTracer(host: TracerHost, output: AudioNode): PathTracer;
}
