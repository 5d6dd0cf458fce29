import { EngineError } from '@engine/math';
import type { GameAudio } from '../game-audio';
import { fetchSound, undecodable } from '../mixer/fetch-sound';
import type { ContextResumer } from '../mixer/context-resumer';
import type { SoundOptions, StreamVoice } from '../voices/voice';
import type { Transport } from './track';

/** Long enough for a voice to go out, even in Firefox and with a late audio thread. */
const RELEASE_MS = 70;

/** Opens a media element as far as its duration. */
export async function openElement(url: string): Promise<HTMLAudioElement> {
  const element = new Audio();
  element.crossOrigin = 'anonymous'; // Without it, Web Audio gets only silence from another origin.
  element.preload = 'auto';
  const opened = await new Promise<boolean>((resolve) => {
    element.onloadedmetadata = () => resolve(true);
    element.onerror = () => resolve(false);
    element.src = url;
  });
  if (opened) return element;
  // An element reports a missing file and a damaged one alike, and a fetch tells them apart.
  await (await fetchSound(url)).body?.cancel();
  throw undecodable(url, element.error);
}

export function closeElement(element: HTMLAudioElement): void {
  element.onerror = null;
  element.removeAttribute('src');
  element.load();
}

/** Plays music from a media element, which decodes it as it goes. */
export class StreamTransport implements Transport {
  error: EngineError | undefined;
  #audio: GameAudio;
  #element: HTMLAudioElement;
  #resumer: ContextResumer;
  #voice: StreamVoice | undefined;
  #isWanted = false;
  /** Where the element is about to jump to. */
  #seekTarget: number | undefined;
  #haltTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(audio: GameAudio, element: HTMLAudioElement, resumer: ContextResumer) {
    this.#audio = audio;
    this.#element = element;
    this.#resumer = resumer;
    resumer.watchers.add(this.#sync);
    element.onseeked = this.#rejoin;
    // It may have been played again, or moved, before the event came.
    element.onended = () => (this.finished ? this.#finish() : this.#sync());
    element.onerror = () => {
      const message = `"${element.src}" broke off: the network or the file failed. Open it again.`;
      this.error = new EngineError('AUDIO_STREAM_FAILED', message, { cause: element.error });
      this.#finish();
    };
  }

  get duration(): number {
    return this.#element.duration;
  }

  get finished(): boolean {
    return !!this.error || (this.#element.ended && this.#seekTarget === undefined);
  }

  get position(): number {
    return this.#seekTarget ?? this.#element.currentTime;
  }

  set position(seconds: number) {
    if (!this.#voice?.audible && this.#seekTarget === undefined) {
      this.#element.currentTime = seconds;
      return;
    }
    // The voice goes out before the jump and comes back after it, so that neither edge clicks.
    this.#voice?.pause();
    this.#seekTarget = seconds;
    setTimeout(() => {
      if (this.#seekTarget !== undefined) this.#element.currentTime = this.#seekTarget;
      this.#seekTarget = undefined;
      if (!this.#element.seeking) this.#rejoin(); // A live stream refuses to seek, and sends no event.
    }, RELEASE_MS);
  }

  get loop(): boolean {
    return this.#element.loop;
  }

  set loop(loop: boolean) {
    this.#element.loop = loop;
  }

  start(options: SoundOptions): StreamVoice {
    clearTimeout(this.#haltTimer);
    this.#voice = this.#audio.playStream(this.#element, options);
    this.#isWanted = true;
    this.#sync();
    return this.#voice;
  }

  halt(seconds: number): void {
    this.#haltTimer = setTimeout(() => this.#finish(), 1000 * seconds + RELEASE_MS);
  }

  dispose(): void {
    this.#resumer.watchers.delete(this.#sync);
    setTimeout(() => closeElement(this.#element), RELEASE_MS);
  }

  #finish(): void {
    this.#voice?.stop();
    this.#isWanted = false;
    this.#sync();
  }

  #rejoin = (): void => {
    if (this.#seekTarget !== undefined) return;
    this.#voice?.resume();
    this.#sync();
  };

  /** Playing an element that has ended would start it again. A refusal before a gesture is tried again at the gesture. */
  #sync = (): void => {
    const element = this.#element;
    if (!this.#isWanted || this.#resumer.paused) element.pause();
    else if (element.paused && !element.ended) element.play().catch(() => {});
  };
}
