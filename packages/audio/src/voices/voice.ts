import type { Vec3Like } from '@engine/math';
import type { Cone } from '../space/cone';

/** What every kind of sound takes. */
export interface SoundOptions {
  /** Where it is. The vector is followed as it changes, so give a copy for a fixed place. @defaultValue flat */
  at?: Vec3Like;
  /** 1 is as recorded. @defaultValue 1 */
  volume?: number;
  /** It is full within this distance, half at twice that, and a quarter at four times. @defaultValue 1 */
  distance?: number;
  /** It fades out over the last fifth of this distance. @defaultValue Infinity */
  maxDistance?: number;
  /** Makes it louder in one direction. */
  cone?: Cone;
  /** Over the budget, a higher priority beats any loudness. @defaultValue 0, and Infinity for music */
  priority?: number;
  /** The bus that it plays on. @defaultValue 'effects', and 'music' for music */
  bus?: string;
  /** Seconds to reach its volume. 0 keeps the very first samples, with any click in them. @defaultValue 0.006 */
  fadeIn?: number;
}

/** Options of {@link GameAudio.play}. */
export interface PlayOptions extends SoundOptions {
  /** Repeats without a gap. @defaultValue false */
  loop?: boolean;
  /** The second of the clip that a loop returns to. @defaultValue 0 */
  loopStart?: number;
  /** The second at which it turns back. @defaultValue the clip's end */
  loopEnd?: number;
  /** The second of the clip to start from. @defaultValue 0 */
  offset?: number;
  /** Playing speed: 2 is an octave up. @defaultValue 1 */
  pitch?: number;
  /** The pitch is raised or lowered at random by up to this fraction. @defaultValue 0 */
  pitchVariation?: number;
  /** Its velocity, for Doppler, followed like `at`. @defaultValue worked out from its movement */
  velocity?: Vec3Like;
}

/** A live sound that is playing. Once it has ended, its methods do nothing. */
export interface StreamVoice {
  /** The vector that it follows, or undefined for a flat sound. */
  at: Vec3Like | undefined;
  /** Its volume now, part way through a fade too. Setting it ends any fade. */
  volume: number;
  /** Over the budget, a higher priority beats any loudness. */
  priority: number;
  /** Whether it sounds: not paused, out of range or over the budget. */
  readonly audible: boolean;
  /** Whether it is paused. */
  readonly paused: boolean;
  /** Whether it has played out or was stopped. */
  readonly ended: boolean;
  /** Moves the volume evenly to `volume`. */
  fadeTo(volume: number, seconds: number): void;
  /** Silences it and frees its place in the budget. */
  pause(): void;
  /** Goes on from a pause. */
  resume(): void;
  /** Ends it without a click, or after fading out for `fadeSeconds`. */
  stop(fadeSeconds?: number): void;
}

/** A clip that is playing. */
export interface Voice extends StreamVoice {
  /** Playing speed before Doppler: 2 is an octave up. */
  pitch: number;
  /** Whether it repeats. Turned off, it plays to the clip's end. */
  loop: boolean;
  /** Its velocity, or undefined to have it worked out. */
  velocity: Vec3Like | undefined;
  /** The second of the clip that it has reached. */
  readonly position: number;
  /** Jumps to that second of the clip. */
  seek(seconds: number): void;
}
