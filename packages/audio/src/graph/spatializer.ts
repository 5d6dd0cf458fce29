import type { Arrival } from '../space/arrival';
import { MAX_GAIN_SLOPE } from './fader';
import { ParamFollower, type Frame } from './param-follower';

/** Among many voices, nobody hears that a change of less than this share came a frame or two late. */
const SLOW_CHANGE = 0.12;

/** The nodes that put a sound in its place: level, a cut of its highs, and a panner. */
export class Spatializer {
  readonly input: GainNode;
  readonly output: StereoPannerNode | PannerNode;
  #level: ParamFollower;
  #dullness: ParamFollower | undefined;
  #direction: ParamFollower[];
  #start: number;
  #highs: AudioNode | undefined;
  /** The nodes that take a copy of the sound, before the panner and in all. */
  #monoSends: AudioNode[] | undefined;
  #sends: AudioNode[] | undefined;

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
    this.#level.slowChange = SLOW_CHANGE * arrival.gain;
    this.#level.follow(frame);
    for (let axis = 0; axis < this.#direction.length; axis++) {
      const follower = this.#direction[axis];
      follower.wanted = axis === 0 ? arrival.right : axis === 1 ? arrival.up : arrival.back;
      follower.maxSlope = slope;
      follower.slowChange = SLOW_CHANGE;
      follower.follow(frame);
    }
    const dullness = this.#dullness ?? (arrival.dullness > 0 ? this.#addDullness() : undefined);
    if (!dullness) return;
    dullness.wanted = -arrival.dullness;
    dullness.maxSlope = MAX_GAIN_SLOPE;
    dullness.slowChange = SLOW_CHANGE;
    dullness.follow(frame);
  }

  /** Makes a silent gain that feeds `target` a copy of the sound, taken before the panner or after it. */
  addSend(target: AudioNode, isPanned: boolean): GainNode {
    const send = target.context.createGain();
    send.gain.value = 0;
    (this.#sends ??= []).push(send);
    (isPanned ? this.output : this.input).connect(send).connect(target);
    if (isPanned) return send;
    (this.#monoSends ??= []).push(send);
    this.#highs?.connect(send);
    return send;
  }

  disconnect(): void {
    this.output.disconnect();
    this.#sends?.forEach((send) => send.disconnect());
  }

  /**
   * Subtracts a share of the highs, which makes a shelf above 600 Hz. The filter itself stands still: sweeping one is
   * either slow, sample by sample, or clicks, block by block.
   */
  #addDullness(): ParamFollower {
    const { context } = this.input;
    const share = context.createGain();
    // So low a Q parts the filter's two poles, to 6 and 600 Hz.
    const highs = (this.#highs = context.createBiquadFilter());
    highs.type = 'highpass';
    highs.frequency.value = 60;
    highs.Q.value = -20;
    this.input.connect(share).connect(highs).connect(this.output);
    this.#monoSends?.forEach((send) => highs.connect(send));
    return (this.#dullness = new ParamFollower(share.gain, 0.05, this.#start, 0));
  }
}
