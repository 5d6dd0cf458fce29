import type { Acoustics } from './acoustics/acoustics';
import type { Bus } from './mixer/bus';
import type { Clip, ClipSource } from './mixer/clips';
import type { ReverbOptions } from './mixer/reverb';
import type { Music, MusicOptions } from './music/music';
import type { Listener } from './space/listener';
import type { OcclusionTest } from './voices/occlusion';
import type { PlayOptions, SoundOptions, StreamVoice, Voice } from './voices/voice';

/** Options of {@link createAudio}. */
export interface AudioOptions {
  /** The context to play in; an `OfflineAudioContext` works. @defaultValue a new `AudioContext` */
  context?: BaseAudioContext;
  /** Where the mix goes. @defaultValue the context's destination */
  output?: AudioNode;
  /** How many voices sound at once, up to 1,024. The rest keep time in silence. @defaultValue 32 */
  maxVoices?: number;
  /** `hrtf` tells above from below on headphones, and costs more. @defaultValue 'stereo' */
  panning?: 'stereo' | 'hrtf';
  /** Tells how much stands between the listener and a sound. @defaultValue nothing ever does */
  occlusion?: OcclusionTest;
  /** The most calls of `occlusion` in a frame. @defaultValue 8 */
  occlusionCalls?: number;
  /** Holds the mix under full scale. It acts above −1.5 dB and delays the sound by 6 ms. @defaultValue true */
  limiter?: boolean;
  /** The source of pitch and clip variation, from 0 up to 1. @defaultValue Math.random */
  random?: () => number;
}

/** Counts, as of the last `update`. */
export interface AudioStats {
  /** Voices that have not ended. */
  voices: number;
  /** Those of them that sound. */
  audible: number;
}

/** A mixer, with its listener, clips and buses. */
export interface GameAudio {
  /** The context that it plays in. */
  readonly context: BaseAudioContext;
  /** Who hears. Write to it at any time; `update` reads it. */
  readonly listener: Listener;
  /** The bus that all the others feed. */
  readonly master: Bus;
  /** How busy the mixer is. */
  readonly stats: Readonly<AudioStats>;
  /** True while the browser withholds sound: until the first gesture, and during an interruption. */
  readonly locked: boolean;
  /** Freezes all sound where it is, as for a pause menu. Use this, since a context that you suspend is resumed. */
  paused: boolean;
  /** Tells how much stands between the listener and a sound. */
  occlusion: OcclusionTest | undefined;
  /**
   * Makes sounds come round corners, pass through walls and echo, as a level's triangles say.
   * @example audio.acoustics = await createAcoustics(levelMesh); // From '@engine/audio/acoustics'.
   */
  acoustics: Acoustics | undefined;
  /** Decodes a sound whole. A URL is fetched once, however often it is asked for. */
  load(source: ClipSource): Promise<Clip>;
  /** Stops the clip's voices and drops it from the cache. */
  unload(clip: Clip | string | URL): void;
  /**
   * Plays a clip, or one of several, never the same twice running.
   * @example audio.play(shot, { at: gun.position, pitchVariation: 0.05 });
   */
  play(clip: Clip | readonly Clip[], options?: PlayOptions): Voice;
  /** Plays a microphone, a call, a media element or any node of this context, flat or placed in 3D. */
  playStream(stream: MediaStream | HTMLMediaElement | AudioNode, options?: SoundOptions): StreamVoice;
  /** Opens a long sound for streaming, without playing it yet. */
  openMusic(url: string | URL, options?: MusicOptions): Promise<Music>;
  /** The bus of that name, made on first use. Clips default to `effects`, and music to `music`. */
  bus(name: string): Bus;
  /** Puts the listener in a room, or with null in the open air. The change fades in. */
  setReverb(room: ReverbOptions | null): void;
  /** Applies this frame's movement, pitch, walls, budget and ducking. `dt` is the time since the last call. */
  update(dt: number): void;
  /** Stops everything, and closes the context if it was not given. */
  dispose(): void;
}
