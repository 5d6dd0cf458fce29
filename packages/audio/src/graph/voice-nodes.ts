import type { Arrival } from '../space/arrival';
import { IS_FIREFOX, RATE_GAP } from './firefox';
import { ParamFollower, type Frame } from './param-follower';
import { Spatializer } from './spatializer';

/** How long a sound takes to come in and to go out. A raised cosine is clean in a tenth of the time of a straight line. */
const ATTACK_SECONDS = 0.006;
const RELEASE_SECONDS = 0.012;
const HRTF_TAIL_MS = 50;
/** Web Audio changes the playing rate in steps, once a block. At full volume, a faster change than this is heard as clicks. */
const MAX_RATE_SLOPE = 1.2;

// A plain array, which Chromium reads several times as fast as a typed one.
const RISE = /* @__PURE__ */ Array.from({ length: 49 }, (_, i) => Math.sin((Math.PI / 96) * i) ** 2);
const FALL = /* @__PURE__ */ RISE.map((rise) => 1 - rise);

export interface VoiceNodesOptions {
  output: AudioNode;
  panning: 'flat' | 'stereo' | 'hrtf';
  /** Skips the attack. */
  abrupt: boolean;
  /** Called once, when the nodes have fallen silent and are disconnected. */
  onEnded(nodes: VoiceNodes): void;
}

/** The nodes of one audible stretch of a voice. It comes in once and goes out once, and is then thrown away. */
export class VoiceNodes {
  readonly start: number;
  readonly volume: AudioParam;
  /** Plays the clip. For a live input it is silent, and serves to time the end. */
  readonly source: AudioBufferSourceNode;
  readonly spatializer: Spatializer | undefined;
  #rate: ParamFollower;
  #envelope: AudioParam;
  #attackEnd: number;

  constructor(feed: AudioBuffer | AudioNode, now: number, { output, panning, abrupt, onEnded }: VoiceNodesOptions) {
    const { context } = output;
    const live = 'connect' in feed ? feed : undefined;
    const source = (this.source = context.createBufferSource());
    source.buffer = live ? context.createBuffer(1, 256, context.sampleRate) : (feed as AudioBuffer);
    if (live) source.loop = true;
    const attack = context.createGain();
    const fader = context.createGain();
    // Firefox's resampler rings a little before the start.
    if (!abrupt && IS_FIREFOX) attack.gain.value = 0;
    if (!abrupt) attack.gain.setValueCurveAtTime(RISE, now, ATTACK_SECONDS);
    this.start = now;
    this.#envelope = attack.gain;
    // The browser moves a curve that is in the past up to its own present.
    this.#attackEnd = abrupt ? now : Math.max(now, context.currentTime) + ATTACK_SECONDS + 1e-4;
    this.volume = fader.gain;
    this.#rate = new ParamFollower(source.playbackRate, 0.0002, now);
    if (panning !== 'flat') this.#rate.gapAtOne = RATE_GAP;
    if (panning !== 'flat') this.spatializer = new Spatializer(context, panning === 'hrtf', now);

    const last = this.spatializer ?? fader;
    live?.connect(attack);
    source.connect(attack).connect(fader);
    if (this.spatializer) fader.connect(this.spatializer.input);
    (this.spatializer?.output ?? fader).connect(output);
    source.onended = () => {
      source.onended = null;
      source.disconnect();
      try {
        live?.disconnect(attack);
      } catch {
        // Its owner has disconnected it already.
      }
      // A node that is left to the garbage collector is rendered until then.
      if (panning === 'hrtf') setTimeout(() => last.disconnect(), HRTF_TAIL_MS);
      else last.disconnect();
      onEnded(this);
    };
  }

  follow(arrival: Arrival, frame: Frame): void {
    const { gapAtOne } = this.#rate;
    this.#rate.wanted = Math.abs(arrival.rate - 1) < gapAtOne ? 1 + gapAtOne : arrival.rate;
    this.#rate.maxSlope = this.spatializer ? MAX_RATE_SLOPE / (arrival.loudness + 0.001) : Infinity;
    this.#rate.follow(frame);
    this.spatializer?.follow(arrival, frame);
  }

  release(now: number): void {
    if (now <= this.start) {
      this.volume.cancelScheduledValues(now).setValueAtTime(0, now);
      this.source.stop(now);
      return;
    }
    // Two curves may not overlap.
    const begin = Math.max(now, this.#attackEnd);
    this.#envelope.setValueCurveAtTime(FALL, begin, RELEASE_SECONDS);
    this.source.stop(begin + 2 * RELEASE_SECONDS);
  }
}
