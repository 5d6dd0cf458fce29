/** The timing of one `update`, shared by all that it touches. */
export interface Frame {
  /** How many updates there have been. */
  number: number;
  /** The context's time. */
  now: number;
  /** Ramps end this far ahead: past the next frame, so that each joins the last with one call and never has a corner. */
  horizon: number;
  /** Whether so many voices sound that slow changes are worth writing less often. */
  isBusy: boolean;
}

/** Keeps an `AudioParam` on a value that changes every frame, and writes only what has changed. */
export class ParamFollower {
  /** Set these two, then call `follow`. As fields they cost nothing, where arguments would be boxed. */
  wanted = 0.5;
  maxSlope = 0.5;
  /** In a busy frame, a change smaller than this gets a ramp twice as long, which saves two writes in three. */
  slowChange = 0;
  /** A ramp jumps over the values that are this near to 1. */
  gapAtOne = 0;

  #param: AudioParam;
  #tolerance: number;
  #start: number;
  #written = NaN;
  #end = 0.5;

  /** Until `start` it jumps. One that is first followed later than that needs the `initial` value to glide from. */
  constructor(param: AudioParam, tolerance: number, start: number, initial = NaN) {
    this.#param = param;
    this.#tolerance = tolerance;
    this.#end = this.#start = start;
    this.#written = initial;
    if (!Number.isNaN(initial)) param.value = initial;
  }

  /** The value that the last ramp ends on. */
  get written(): number {
    return this.#written;
  }

  hasSettledAt(value: number, { now }: Frame): boolean {
    return this.#written === value && this.#end <= now;
  }

  follow({ now, horizon, isBusy }: Frame): void {
    const { wanted } = this;
    const change = Math.abs(wanted - this.#written);
    // Zero is always reached exactly, since the browser then stops working on what follows.
    if (change <= (wanted === 0 ? 0 : this.#tolerance * (Math.abs(wanted) + 0.01))) return;
    if (now <= this.#start) {
      this.#param.value = wanted; // Nothing has been heard yet.
    } else {
      // A slow ramp is left to finish, and the next frame tries again: ramps never pile up, and none is cancelled.
      if (this.#end > now + 2 * horizon) return;
      const isSlow = isBusy && change < this.slowChange;
      if (isSlow && this.#end > now + 0.75 * horizon) return;
      if (this.#end <= now) this.#param.setValueAtTime(this.#written, (this.#end = now));
      const begin = this.#end;
      this.#end = Math.max(now + (isSlow ? 2 : 1) * horizon, this.#end + change / this.maxSlope);
      if (this.gapAtOne > 0 && (this.#written - 1) * (wanted - 1) < 0) {
        const time = begin + ((this.#end - begin) * (1 - this.#written)) / (wanted - this.#written);
        const gap = wanted > 1 ? this.gapAtOne : -this.gapAtOne;
        this.#param.linearRampToValueAtTime(1 - gap, time).setValueAtTime(1 + gap, time);
      }
      this.#param.linearRampToValueAtTime(wanted, this.#end);
    }
    this.#written = wanted;
  }
}
