import { checkRange } from '@engine/math/check';
import { nowOf } from '../graph/firefox';
import { Fader, MAX_GAIN } from '../graph/fader';

/** A room. */
export interface ReverbOptions {
  /** How long an echo takes to die away by 60 dB, from 0.1 to 10. @defaultValue 1.2 */
  seconds?: number;
  /** How loud the echo is beside the direct sound. @defaultValue 0.3 */
  mix?: number;
  /** How much sooner the highs die, from 0 for tiles to 1 for curtains. @defaultValue 0.5 */
  damping?: number;
}

const CHANGE_SECONDS = 0.3;
const FIRST_ECHO_SECONDS = 0.012;

/** Decaying noise that grows duller, different in each ear, and with as much energy as it is given. */
function createImpulse(context: BaseAudioContext, seconds: number, damping: number): AudioBuffer {
  const { sampleRate } = context;
  const delay = Math.round(FIRST_ECHO_SECONDS * sampleRate);
  const length = Math.round(seconds * sampleRate);
  const impulse = context.createBuffer(2, delay + length, sampleRate);
  let seed = 1; // Any noise will do, and math's createRandom would add a fortieth to the package's size.
  const decay = 0.001 ** (1 / length);
  for (let channel = 0; channel < 2; channel++) {
    const samples = impulse.getChannelData(channel).subarray(delay);
    let energy = 0;
    for (let i = 0, level = 1, smoothed = 0; i < length; i++, level *= decay) {
      seed = (seed * 48271) % 2147483647;
      smoothed += (seed / 2 ** 30 - 1 - smoothed) / (1 + (20 * damping * i) / length);
      samples[i] = smoothed * level;
      energy += samples[i] ** 2;
    }
    const scale = 1 / Math.sqrt(energy);
    for (let i = 0; i < length; i++) samples[i] *= scale;
  }
  return impulse;
}

interface Room {
  shape: string;
  convolver: ConvolverNode;
  wet: GainNode;
  fader: Fader;
}

/** One room at a time, between the buses' sends and the master. */
export class Reverb {
  readonly input: GainNode;
  #output: AudioNode;
  #room: Room | undefined;

  constructor(output: AudioNode) {
    this.#output = output;
    this.input = new GainNode(output.context);
  }

  set(options: ReverbOptions | null): void {
    const { seconds = 1.2, mix = 0.3, damping = 0.5 } = options ?? {};
    const { context } = this.input;
    const now = nowOf(context);
    const shape = `${checkRange('seconds', seconds, 0.1, 10)} ${checkRange('damping', damping, 0, 1)}`;
    checkRange('mix', mix, 0, MAX_GAIN);
    if (!options || shape !== this.#room?.shape) this.#leave();
    if (!options) return;
    if (!this.#room) {
      const buffer = createImpulse(context, seconds, damping);
      const convolver = new ConvolverNode(context, { buffer, disableNormalization: true });
      const wet = new GainNode(context);
      this.#room = { shape, convolver, wet, fader: new Fader(0) };
      this.#room.fader.drive(wet.gain, now);
      this.input.connect(convolver).connect(wet).connect(this.#output);
    }
    const { fader } = this.#room;
    if (mix !== fader.target) fader.moveTo(mix, now, now > 0 ? CHANGE_SECONDS : 0, false);
  }

  #leave(): void {
    if (!this.#room) return;
    const { convolver, wet, fader } = this.#room;
    const { context } = wet;
    this.#room = undefined;
    fader.moveTo(0, nowOf(context), CHANGE_SECONDS, true);
    // A silent source is a timer on the context's own clock.
    const timer = new ConstantSourceNode(context, { offset: 0 });
    timer.connect(wet);
    timer.onended = () => {
      this.input.disconnect(convolver);
      wet.disconnect();
    };
    timer.start();
    timer.stop(fader.end);
  }
}
