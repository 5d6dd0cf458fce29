import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { MAX_GAIN } from '../graph/fader';
import type { SoundOptions, StreamVoice } from '../voices/voice';
import type { Music } from './music';

/** What moves through the sound: a media element, or a decoded clip. */
export interface Transport {
  readonly duration: number;
  readonly finished: boolean;
  readonly error?: EngineError;
  position: number;
  loop: boolean;
  /** Plays from the position. The voice ends with the sound. */
  start(options: SoundOptions): StreamVoice;
  /** Holds the position once the voice has been stopped, `seconds` from now. */
  halt(seconds: number): void;
  dispose(): void;
}

export class Track implements Music {
  #transport: Transport;
  #options: SoundOptions;
  #volume: number;
  #voice: StreamVoice | undefined;
  #fadingOut: StreamVoice | undefined;
  /** After `stop` the transport runs on through the fade, and is moved to this position when next played. */
  #cue: number | undefined;
  #onDispose: (() => void) | undefined;

  constructor(transport: Transport, options: SoundOptions, onDispose: () => void) {
    this.#transport = transport;
    this.#options = options;
    this.#volume = checkRange('volume', options.volume ?? 1, 0, MAX_GAIN);
    this.#onDispose = onDispose;
  }

  get duration(): number {
    return this.#transport.duration;
  }

  get playing(): boolean {
    return !!this.#voice && !this.#voice.ended && !this.#transport.finished;
  }

  get finished(): boolean {
    return this.#cue === undefined && this.#transport.finished;
  }

  get error(): EngineError | undefined {
    return this.#transport.error;
  }

  get position(): number {
    return this.#cue ?? this.#transport.position;
  }

  set position(seconds: number) {
    const position = Math.min(checkRange('position', seconds, 0), this.duration);
    if (this.#cue === undefined) this.#transport.position = position;
    else this.#cue = position;
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    if (checkRange('volume', volume, 0, MAX_GAIN) !== this.#volume && this.#voice) this.#voice.volume = volume;
    this.#volume = volume;
  }

  get loop(): boolean {
    return this.#transport.loop;
  }

  set loop(loop: boolean) {
    this.#transport.loop = loop;
  }

  play({ fadeIn = this.#options.fadeIn } = {}): void {
    if (!this.#onDispose) throw new EngineError('DISPOSED', 'This music was disposed. Open it again.');
    if (this.playing || this.error) return;
    this.#voice?.stop();
    this.#fadingOut?.stop();
    if (this.#cue !== undefined || this.finished) this.#transport.position = this.#cue ?? 0;
    this.#cue = undefined;
    this.#voice = this.#transport.start({ ...this.#options, volume: this.#volume, fadeIn });
  }

  pause(): void {
    this.#silence(0);
  }

  stop(fadeSeconds = 0): void {
    if (fadeSeconds === 0) this.#fadingOut?.stop();
    this.#silence(fadeSeconds);
    this.#cue = 0;
  }

  crossfadeTo(next: Music, seconds: number): void {
    if (next !== this) this.stop(seconds);
    next.play({ fadeIn: seconds });
  }

  dispose(): void {
    this.stop();
    this.#transport.dispose();
    this.#onDispose?.();
    this.#onDispose = undefined;
  }

  #silence(seconds: number): void {
    if (!this.#voice) return;
    this.#transport.halt(checkRange('The fade', seconds, 0));
    this.#voice.stop(seconds);
    this.#fadingOut = this.#voice;
    this.#voice = undefined;
  }
}
