import type { Arrival } from '../space/arrival';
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

  constructor(feed: AudioBuffer | AudioNode, now: number, { output, panning, abrupt, onEnded }: VoiceNodesOptions) {
    const { context } = output;
    const live = 'connect' in feed ? feed : undefined;
    const source = (this.source = context.createBufferSource());
    source.buffer = live ? context.createBuffer(1, 256, context.sampleRate) : (feed as AudioBuffer);
    if (live) source.loop = true;
    const attack = context.createGain();
    const fader = context.createGain();
    if (!abrupt) attack.gain.setValueCurveAtTime(RISE, now, ATTACK_SECONDS);
    this.start = now;
    this.volume = fader.gain;
    this.#rate = new ParamFollower(source.playbackRate, 0.0002, now);
    if (panning !== 'flat') this.spatializer = new Spatializer(context, panning === 'hrtf', now);

    const last = this.spatializer?.output ?? fader;
    live?.connect(attack);
    source.connect(attack).connect(fader);
    if (this.spatializer) fader.connect(this.spatializer.input);
    last.connect(output);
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
    this.#rate.wanted = arrival.rate;
    this.#rate.maxSlope = this.spatializer ? MAX_RATE_SLOPE / (arrival.loudness + 0.001) : Infinity;
    this.#rate.follow(frame);
    this.spatializer?.follow(arrival, frame);
  }

  /** Goes out from the `volume` that it has now. */
  release(now: number, volume: number): void {
    const seconds = now > this.start ? RELEASE_SECONDS : 0;
    this.volume.cancelScheduledValues(now);
    if (seconds)
      this.volume.setValueCurveAtTime(
        RISE.map((rise) => volume * (1 - rise)),
        now,
        seconds,
      );
    else this.volume.setValueAtTime(0, now);
    this.source.stop(now + 2 * seconds);
  }
}
