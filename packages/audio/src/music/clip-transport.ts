import type { GameAudio } from '../game-audio';
import type { Clip } from '../mixer/clips';
import type { SoundOptions, Voice } from '../voices/voice';
import type { Transport } from './track';

/** Plays music from a decoded clip: a short loop, which must have no gap, or anything in an offline context. */
export class ClipTransport implements Transport {
  readonly duration: number;
  #audio: GameAudio;
  #clip: Clip;
  #voice: Voice | undefined;
  #held = 0;
  #loop = false;

  constructor(audio: GameAudio, clip: Clip) {
    this.#audio = audio;
    this.#clip = clip;
    this.duration = clip.duration;
  }

  get finished(): boolean {
    return this.#voice?.ended ?? (!this.#loop && this.#held >= this.duration);
  }

  get position(): number {
    return this.finished ? this.duration : (this.#voice?.position ?? this.#held);
  }

  set position(seconds: number) {
    if (this.finished) this.#voice = undefined;
    this.#voice?.seek(seconds);
    this.#held = seconds;
  }

  get loop(): boolean {
    return this.#loop;
  }

  set loop(loop: boolean) {
    this.#loop = loop;
    if (this.#voice) this.#voice.loop = loop;
  }

  start(options: SoundOptions): Voice {
    // Started as a loop either way, since music waits for the first gesture where a one-shot would be dropped.
    this.#voice = this.#audio.play(this.#clip, { ...options, loop: true, offset: this.#held });
    this.#voice.loop = this.#loop;
    return this.#voice;
  }

  halt(): void {
    this.#held = this.position;
    this.#voice = undefined;
  }

  dispose(): void {
    this.#audio.unload(this.#clip);
  }
}
