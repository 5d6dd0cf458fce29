/** The largest volume that is accepted. An `AudioParam` holds 32-bit floats, and several volumes multiply. */
export const MAX_GAIN = 1e9;
/** The steepest change of gain, per second, whose corners stay below −60 dB. */
export const MAX_GAIN_SLOPE = 6;

/** A volume that moves in straight lines. It keeps moving while it has no `AudioParam` to drive. */
export class Fader {
  target = 0;
  #from = 0;
  #start = 0;
  /** When it reaches the target. */
  end = 0;
  #param: AudioParam | undefined;

  constructor(value: number) {
    this.#from = this.target = value;
  }

  valueAt(time: number): number {
    if (time >= this.end) return this.target;
    return this.#from + ((this.target - this.#from) * (time - this.#start)) / (this.end - this.#start);
  }

  /** Heads for `value`. While it is heard, it takes longer than `seconds` if that would click. */
  moveTo(value: number, now: number, seconds: number, isHeard: boolean): void {
    if (value === this.target && now >= this.end) return;
    const from = this.valueAt(now);
    this.#param?.cancelScheduledValues(now);
    // Cancelling takes away the whole of a ramp that is under way, so the part of it before `now` is put back.
    if (now <= this.end) this.#param?.linearRampToValueAtTime(from, now);
    this.#from = from;
    this.target = value;
    this.#start = now;
    this.end = now + Math.max(seconds, isHeard ? Math.abs(value - from) / MAX_GAIN_SLOPE : 0);
    this.drive(this.#param, now);
  }

  drive(param: AudioParam | undefined, now: number): void {
    this.#param = param;
    param?.setValueAtTime(this.valueAt(now), now);
    if (now < this.end) param?.linearRampToValueAtTime(this.target, this.end);
  }
}
