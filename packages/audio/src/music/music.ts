import type { EngineError } from '@engine/math';
import type { SoundOptions } from '../voices/voice';

/** Options of {@link GameAudio.openMusic}. */
export interface MusicOptions extends SoundOptions {
  /** Repeats. A loop of up to 30 seconds is decoded whole, since only then has it no gap. @defaultValue false */
  loop?: boolean;
}

/** A long sound that can be played again and again. */
export interface Music {
  /** Its length in seconds; `Infinity` for a live stream. */
  readonly duration: number;
  /** Whether it is playing, or will as soon as the browser allows. */
  readonly playing: boolean;
  /** Whether it has played to its end. */
  readonly finished: boolean;
  /** Why it broke off, if the network or the file failed while it played. */
  readonly error: EngineError | undefined;
  /** The second that it has reached. Set it to jump. */
  position: number;
  /** Its volume, apart from fades. */
  volume: number;
  /** Whether it repeats. */
  loop: boolean;
  /** Plays from its position, or from the start once finished. */
  play(options?: { /** Seconds to reach its volume. */ fadeIn?: number }): void;
  /** Holds it where it is. */
  pause(): void;
  /** Ends it, after fading out for `fadeSeconds`, and goes back to the start. */
  stop(fadeSeconds?: number): void;
  /** Fades this out while `next` fades in. */
  crossfadeTo(next: Music, seconds: number): void;
  /** Stops it and frees its stream. */
  dispose(): void;
}
