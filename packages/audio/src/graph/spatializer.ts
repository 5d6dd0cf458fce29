import type { Placement } from '../space/placement';
import { MAX_GAIN_SLOPE } from './fader';
import { Follower, type Frame } from './follower';

/** The nodes that put a sound in its place: level, a cut of its highs, and a panner. */
export class Spatializer {
  readonly input: GainNode;
  readonly output: StereoPannerNode | PannerNode;
  #level: Follower;
  #dullness: Follower | undefined;
  #direction: Follower[];
  #start: number;

  constructor(context: BaseAudioContext, hrtf: boolean, start: number) {
    this.#start = start;
    this.input = context.createGain();
    this.input.channelCount = 1;
    this.input.channelCountMode = 'explicit';
    this.#level = new Follower(this.input.gain, 0.005, start);
    // The panner is given a direction from the listener, so the context's own listener is never touched.
    const panner = (this.output = hrtf
      ? new PannerNode(context, { panningModel: 'HRTF', rolloffFactor: 0 })
      : context.createStereoPanner());
    const params = 'pan' in panner ? [panner.pan] : [panner.positionX, panner.positionY, panner.positionZ];
    this.#direction = params.map((param) => new Follower(param, 0.01, start));
    this.input.connect(panner);
  }

  /** `placement.loudness` is what a corner in any ramp is multiplied by, so a quiet sound may turn faster. */
  follow(placement: Placement, frame: Frame): void {
    const slope = MAX_GAIN_SLOPE / (placement.loudness + 0.01);
    this.#level.wanted = placement.gain;
    this.#level.maxSlope = MAX_GAIN_SLOPE;
    this.#level.follow(frame);
    for (let axis = 0; axis < this.#direction.length; axis++) {
      const follower = this.#direction[axis];
      follower.wanted = axis === 0 ? placement.right : axis === 1 ? placement.up : placement.back;
      follower.maxSlope = slope;
      follower.follow(frame);
    }
    const dullness = this.#dullness ?? (placement.dullness > 0 ? this.#addDullness(frame) : undefined);
    if (!dullness) return;
    dullness.wanted = -placement.dullness;
    dullness.maxSlope = MAX_GAIN_SLOPE;
    dullness.follow(frame);
  }

  /**
   * Subtracts a share of the highs, which makes a shelf above 600 Hz. The filter itself stands still: sweeping one is
   * either slow, sample by sample, or clicks, block by block.
   */
  #addDullness(frame: Frame): Follower {
    const { context } = this.input;
    const share = context.createGain();
    // So low a Q parts the filter's two poles, to 6 and 600 Hz.
    const highs = new BiquadFilterNode(context, { type: 'highpass', frequency: 60, Q: -20 });
    this.input.connect(share).connect(highs).connect(this.output);
    const dullness = (this.#dullness = new Follower(share.gain, 0.05, this.#start));
    dullness.wanted = 0;
    dullness.follow({ ...frame, now: this.#start });
    return dullness;
  }
}
