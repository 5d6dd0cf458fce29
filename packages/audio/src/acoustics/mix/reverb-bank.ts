// A convolver cannot change its decay time without a restart, so there is one for each octave of time, and a room is a
// mix of the two nearest. All rooms and all voices share them. The longest are made when first needed, and none costs
// anything while it is silent. A network of delays could glide, but one built from Web Audio's nodes rings like metal in a hall.
import { MAX_GAIN_SLOPE } from '../../graph/fader';
import { ParamFollower, type Frame } from '../../graph/param-follower';

const SHORTEST_SECONDS = 0.15;
const SLOTS = 7;
const COMMON_SLOTS = 5;
/** High notes die in this share of the time, and start this much weaker. */
const HIGH_TIME = 0.6;
const HIGH_LEVEL = 0.3;
const HIGH_HERTZ = 3500;
/** The echoes of a room build up over this many seconds. */
const ONSET_SECONDS = 0.012;

/** Decaying noise, different in each ear, whose middle notes come out with as much energy as they went in with. */
function createImpulse(context: BaseAudioContext, seconds: number): AudioBuffer {
  const { sampleRate } = context;
  const length = Math.round(seconds * sampleRate);
  const impulse = context.createBuffer(2, length, sampleRate);
  const decay = 0.001 ** (1 / length);
  const highDecay = decay ** (1 / HIGH_TIME);
  const smoothing = 1 - Math.exp((-2 * Math.PI * HIGH_HERTZ) / sampleRate);
  const onset = ONSET_SECONDS * sampleRate;
  for (let channel = 0; channel < 2; channel++) {
    const samples = impulse.getChannelData(channel);
    // Every slot has the same noise, so that a mix of two changes the decay and nothing else.
    let seed = 0x2545f491 + channel * 0x3c6ef372;
    let energy = 0;
    for (
      let i = 0, level = 1, highLevel = HIGH_LEVEL, low = 0;
      i < length;
      i++, level *= decay, highLevel *= highDecay
    ) {
      seed ^= seed << 13;
      seed ^= seed >>> 17;
      seed ^= seed << 5;
      const noise = (seed / 2 ** 31) * Math.min(1, (i / onset) ** 2);
      low += (noise - low) * smoothing;
      samples[i] = low * level + (noise - low) * highLevel;
      energy += (noise * level) ** 2;
    }
    const scale = 1 / Math.sqrt(energy);
    for (let i = 0; i < length; i++) samples[i] *= scale;
  }
  return impulse;
}

export class ReverbBank {
  #output: AudioNode;
  #slots: (AudioNode | undefined)[] = [];

  constructor(output: AudioNode) {
    this.#output = output;
  }

  /** Making a slot takes milliseconds, which is better spent while a level loads than at a doorway. */
  makeCommonSlots(): void {
    for (let index = 0; index < COMMON_SLOTS; index++) this.slot(index);
  }

  slot(index: number): AudioNode {
    let convolver = this.#slots[index];
    if (convolver) return convolver;
    const { context } = this.#output;
    // The order matters: a buffer is normalised or not at the moment when it is set.
    convolver = Object.assign(
      new ConvolverNode(context, { disableNormalization: true, channelCountMode: 'explicit' }),
      {
        buffer: createImpulse(context, SHORTEST_SECONDS * 2 ** index),
      },
    );
    convolver.connect(this.#output);
    return (this.#slots[index] = convolver);
  }
}

/** Feeds one signal to the bank, so that it rings for a given time at a given level. */
export class ReverbSend {
  /** Set these two, then call `follow`. */
  seconds = 0.5;
  level = 0.5;
  #bank: ReverbBank;
  #connect: (slot: AudioNode) => GainNode;
  #start: number;
  #gains: (ParamFollower | undefined)[] = Array.from({ length: SLOTS });

  /** `connect` makes a silent gain from the signal to a slot. Nothing is heard of the signal before `start`. */
  constructor(bank: ReverbBank, start: number, connect: (slot: AudioNode) => GainNode) {
    this.#bank = bank;
    this.#start = start;
    this.#connect = connect;
  }

  follow(frame: Frame): void {
    const place = Math.max(0, Math.min(SLOTS - 1, Math.log2(this.seconds / SHORTEST_SECONDS)));
    const shorter = Math.floor(place);
    // The longer of two decays outlasts the other, so it gets less than its share. This fits the fall from −5 to −25 dB.
    const share = (place - shorter) / (2.1 - 1.1 * (place - shorter));
    for (let slot = 0; slot < SLOTS; slot++) {
      const wanted = this.level * (slot === shorter ? 1 - share : slot === shorter + 1 ? share : 0);
      const gain = this.#gains[slot] ?? (wanted > 0 ? this.#add(slot) : undefined);
      if (!gain) continue;
      gain.wanted = wanted;
      gain.maxSlope = MAX_GAIN_SLOPE / 2;
      gain.follow(frame);
    }
  }

  #add(slot: number): ParamFollower {
    return (this.#gains[slot] = new ParamFollower(this.#connect(this.#bank.slot(slot)).gain, 0.06, this.#start, 0));
  }
}
