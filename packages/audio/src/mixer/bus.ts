import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { nowOf } from '../graph/firefox';
import { Fader, MAX_GAIN } from '../graph/fader';

/** How a bus makes way for another. */
export interface DuckOptions {
  /** The share of its volume that it keeps meanwhile. 1 ends the ducking. @defaultValue 0.3 */
  volume?: number;
  /** Seconds to go down. @defaultValue 0.15 */
  attack?: number;
  /** Seconds to come back. @defaultValue 0.6 */
  release?: number;
}

/** A group of sounds with one volume. */
export interface Bus {
  /** Multiplies the volume of all its sounds. */
  volume: number;
  /** Silences it and keeps its volume. Its voices go on keeping time. */
  muted: boolean;
  /** How much of it goes to the room's reverb. @defaultValue 1, and 0 for `music` and the master */
  reverb: number;
  /**
   * Turns this bus down while a voice on the other one is audible.
   * @example audio.bus('music').duckUnder(audio.bus('speech'));
   */
  duckUnder(other: Bus, options?: DuckOptions): void;
}

export class MixerBus implements Bus {
  readonly input: GainNode;
  readonly output: GainNode;
  /** The feed to the reverb. */
  readonly send: GainNode;
  audibleVoices = 0;
  /** What ranks its voices against those of other buses. Ducking is left out, or it would cost them their places. */
  loudness = 1;
  #parent: MixerBus | undefined;
  #volume = 1;
  #muted = false;
  #sources = 0;
  #level = new Fader(1);
  #duck = new Fader(1);
  #reverb: Fader;
  #rules: (Required<DuckOptions> & { other: MixerBus })[] = [];
  #release = 0;

  constructor(context: BaseAudioContext, reverb: number, parent?: MixerBus) {
    this.#parent = parent;
    this.#reverb = new Fader(reverb);
    // Always stereo, or the nodes after it would start afresh, with a click, when a placed sound joins a mono one.
    this.input = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' });
    this.output = new GainNode(context);
    this.send = new GainNode(context);
    this.input.connect(this.output).connect(this.send);
    if (parent) this.output.connect(parent.input);
    this.#level.drive(this.input.gain, context.currentTime);
    this.#duck.drive(this.output.gain, context.currentTime);
    this.#reverb.drive(this.send.gain, context.currentTime);
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#volume = checkRange('volume', volume, 0, MAX_GAIN);
    this.#applyLevel();
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.#applyLevel();
  }

  get reverb(): number {
    return this.#reverb.target;
  }

  set reverb(share: number) {
    if (!this.#parent) throw new EngineError('BAD_OPTION', 'The master bus has no reverb. Set it on the other buses.');
    this.#move(this.#reverb, checkRange('reverb', share, 0, MAX_GAIN), 0);
  }

  duckUnder(other: Bus, { volume = 0.3, attack = 0.15, release = 0.6 }: DuckOptions = {}): void {
    if (!(other instanceof MixerBus) || other === this || !other.#parent) {
      throw new EngineError('BAD_OPTION', 'A bus can duck only under another named bus. Give audio.bus(name).');
    }
    checkRange('volume', volume, 0, 1);
    const rule = { other, volume, attack: checkRange('attack', attack, 0), release: checkRange('release', release, 0) };
    this.#rules = [...this.#rules.filter((each) => each.other !== other), rule];
  }

  /** Counts the voices that feed it, those fading out included. With none, a change of volume need not glide. */
  countSources(change: number): void {
    this.#sources += change;
    this.#parent?.countSources(change);
  }

  /** What its volume, ducking and `reverb` leave of a send that does not pass through its nodes. */
  sendGainAt(time: number): number {
    return this.#level.valueAt(time) * this.#duck.valueAt(time) * this.#reverb.valueAt(time);
  }

  updateDucking(): void {
    let deepest: Required<DuckOptions> | undefined;
    for (let i = 0; i < this.#rules.length; i++) {
      const rule = this.#rules[i];
      if (rule.other.audibleVoices > 0 && rule.volume < (deepest?.volume ?? 1)) deepest = rule;
    }
    const volume = deepest?.volume ?? 1;
    if (volume === this.#duck.target) return;
    this.#move(this.#duck, volume, deepest && volume < this.#duck.target ? deepest.attack : this.#release);
    this.#release = deepest?.release ?? 0;
  }

  #applyLevel(): void {
    this.loudness = this.#muted ? 0 : this.#volume;
    if (this.loudness !== this.#level.target) this.#move(this.#level, this.loudness, 0);
  }

  #move(fader: Fader, value: number, seconds: number): void {
    const now = nowOf(this.input.context);
    fader.moveTo(value, now, seconds, this.#sources > 0 && now > 0);
  }
}
