import { checkRange } from '@engine/math/check';
import type { Frame } from '../graph/param-follower';
import type { PlayOptions } from './voice';

/** Where a voice is in its clip. It runs on the context's clock, whether the voice sounds or not. */
export class Playhead {
  position = 0;
  /** Clip seconds a second; 0 while paused. */
  rate = 0;
  loop: boolean;
  readonly loopStart: number;
  readonly loopEnd: number;
  readonly duration: number;
  #time = 0;

  constructor(duration: number, now: number, { offset = 0, loop = false, loopStart = 0, loopEnd }: PlayOptions) {
    this.duration = duration;
    this.position = checkRange('offset', offset, 0);
    this.loop = loop;
    // Decoders disagree about a clip's length by a few samples, so an end past it is no error.
    this.loopEnd = loopEnd === undefined ? duration : Math.min(duration, checkRange('loopEnd', loopEnd, 1e-4));
    this.loopStart = checkRange('loopStart', loopStart, 0, Math.max(0, this.loopEnd - 1e-4));
    this.#time = now;
  }

  advance({ now }: Frame): void {
    this.position += (now - this.#time) * this.rate;
    this.#time = now;
    if (this.loop && this.position >= this.loopEnd) {
      this.position = this.loopStart + ((this.position - this.loopStart) % (this.loopEnd - this.loopStart));
    }
  }
}
