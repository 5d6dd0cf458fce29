/** The timing of one `update`, shared by all that it touches. */
export interface Frame {
  /** The context's time. */
  now: number;
  /** Ramps end this far ahead: past the next frame, so that each joins the last with one call and never has a corner. */
  horizon: number;
}

/** Keeps an `AudioParam` on a value that changes every frame, and writes only what has changed. */
export class ParamFollower {
  /** Set these two, then call `follow`. As fields they cost nothing, where arguments would be boxed. */
  wanted = 0.5;
  maxSlope = 0.5;

  #param: AudioParam;
  #tolerance: number;
  #start: number;
  #written = NaN;
  #end = 0.5;

  constructor(param: AudioParam, tolerance: number, start: number) {
    this.#param = param;
    this.#tolerance = tolerance;
    this.#end = this.#start = start;
  }

  follow({ now, horizon }: Frame): void {
    const { wanted } = this;
    const change = Math.abs(wanted - this.#written);
    if (change <= this.#tolerance * (Math.abs(wanted) + 0.01)) return;
    if (now <= this.#start) {
      this.#param.value = wanted; // Nothing has been heard yet.
    } else {
      // A slow ramp is left to finish, and the next frame tries again: ramps never pile up, and none is cancelled.
      if (this.#end > now + 2 * horizon) return;
      if (this.#end <= now) this.#param.setValueAtTime(this.#written, (this.#end = now));
      this.#end = Math.max(now + horizon, this.#end + change / this.maxSlope);
      this.#param.linearRampToValueAtTime(wanted, this.#end);
    }
    this.#written = wanted;
  }
}
