import type { Arrival } from '../space/arrival';
import { MAX_GAIN_SLOPE } from './fader';
import { ParamFollower, type Frame } from './param-follower';

/** The nodes that put a sound in its place: level, a cut of its highs, and a panner. */
export class Spatializer {
  readonly input: GainNode;
  readonly output: StereoPannerNode | PannerNode;
  #level: ParamFollower;
  #dullness: ParamFollower | undefined;
  #direction: ParamFollower[];
  #start: number;

  constructor(context: BaseAudioContext, hrtf: boolean, start: number) {
    this.#start = start;
    this.input = context.createGain();
    this.input.channelCount = 1;
    this.input.channelCountMode = 'explicit';
    this.#level = new ParamFollower(this.input.gain, 0.005, start);
    // The panner is given a direction from the listener, so the context's own listener is never touched.
    const panner = (this.output = hrtf
      ? new PannerNode(context, { panningModel: 'HRTF', rolloffFactor: 0 })
      : context.createStereoPanner());
    const params = 'pan' in panner ? [panner.pan] : [panner.positionX, panner.positionY, panner.positionZ];
    this.#direction = params.map((param) => new ParamFollower(param, 0.01, start));
    this.input.connect(panner);
  }

  /** `arrival.loudness` is what a corner in any ramp is multiplied by, so a quiet sound may turn faster. */
  follow(arrival: Arrival, frame: Frame): void {
    const slope = MAX_GAIN_SLOPE / (arrival.loudness + 0.01);
    this.#level.wanted = arrival.gain;
    this.#level.maxSlope = MAX_GAIN_SLOPE;
    this.#level.follow(frame);
    for (let axis = 0; axis < this.#direction.length; axis++) {
      const follower = this.#direction[axis];
      follower.wanted = axis === 0 ? arrival.right : axis === 1 ? arrival.up : arrival.back;
      follower.maxSlope = slope;
      follower.follow(frame);
    }
    const dullness = this.#dullness ?? (arrival.dullness > 0 ? this.#addDullness(frame) : undefined);
    if (!dullness) return;
    dullness.wanted = -arrival.dullness;
    dullness.maxSlope = MAX_GAIN_SLOPE;
    dullness.follow(frame);
  }

  /**
   * Subtracts a share of the highs, which makes a shelf above 600 Hz. The filter itself stands still: sweeping one is
   * either slow, sample by sample, or clicks, block by block.
   */
  #addDullness(frame: Frame): ParamFollower {
    const { context } = this.input;
    const share = context.createGain();
    // So low a Q parts the filter's two poles, to 6 and 600 Hz.
    const highs = new BiquadFilterNode(context, { type: 'highpass', frequency: 60, Q: -20 });
    this.input.connect(share).connect(highs).connect(this.output);
    const dullness = (this.#dullness = new ParamFollower(share.gain, 0.05, this.#start));
    dullness.wanted = 0;
    dullness.follow({ ...frame, now: this.#start });
    return dullness;
  }
}
