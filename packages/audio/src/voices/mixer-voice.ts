import type { Vec3Like } from '@engine/math';
import { checkVector, checkRange } from '@engine/math/check';
import { Fader, MAX_GAIN } from '../graph/fader';
import type { Frame } from '../graph/param-follower';
import { VoiceNodes } from '../graph/voice-nodes';
import type { MixerBus } from '../mixer/bus';
import type { ListenerState } from '../space/listener';
import { Motion } from '../space/motion';
import { Arrival } from '../space/arrival';
import { Playhead } from './playhead';
import type { VoiceState } from './voice-state';
import type { PlayOptions, Voice } from './voice';

/** A voice that ends within this many seconds is measured in every frame. */
const SOON = 0.25;

/** What a voice needs of the pool that it plays in. */
export interface VoiceHost {
  readonly frame: Frame;
  readonly listenerState: ListenerState;
  readonly panning: 'stereo' | 'hrtf';
  tick(): Frame;
  tryToSound(voice: MixerVoice): void;
  addAudible(voice: MixerVoice): void;
  removeAudible(voice: MixerVoice): void;
}

/** A voice. It owns nodes only while it is audible; otherwise it is a few numbers that keep time. */
export class MixerVoice implements Voice, VoiceState {
  at: Vec3Like | undefined;
  velocity: Vec3Like | undefined;
  readonly feed: AudioBuffer | AudioNode;
  readonly bus: MixerBus;
  readonly arrival: Arrival;
  readonly motion = new Motion();
  nodes: VoiceNodes | undefined;
  paused = false;
  isOver = false;
  /** Whether the latest ranking gave it a place. */
  isChosen = false;
  testedAt = -1e9;
  /**
   * Its loudness at full volume, before distance and its bus, as last measured. While it is silent and this says that it
   * is too quiet to win a place, it is measured only now and then. Infinity asks for it to be measured at once.
   */
  peak = Infinity;
  /** For a one-shot that waits for the browser to allow sound, when it was asked for. */
  waitingSince: number | undefined;
  #pool: VoiceHost;
  #playhead: Playhead;
  #fader: Fader;
  #pitch = 1;
  #priority = 0;
  #stopTime = Infinity;
  #abrupt: boolean;
  #hasGlided = false;

  constructor(pool: VoiceHost, feed: AudioBuffer | AudioNode, bus: MixerBus, options: PlayOptions) {
    const { volume = 1, fadeIn, at } = options;
    const { now } = pool.tick();
    this.#pool = pool;
    this.feed = feed;
    this.bus = bus;
    this.at = at && checkVector('at', at);
    this.velocity = options.velocity;
    this.pitch = options.pitch ?? 1;
    this.priority = options.priority ?? 0;
    this.arrival = new Arrival(options);
    this.#playhead = new Playhead('duration' in feed ? feed.duration : Infinity, now, options);
    this.#abrupt = fadeIn === 0;
    this.#fader = new Fader(0);
    this.#fader.moveTo(checkRange('volume', volume, 0, MAX_GAIN), now, checkRange('fadeIn', fadeIn ?? 0, 0), false);
  }

  get audible(): boolean {
    return !!this.nodes;
  }

  get ended(): boolean {
    this.#pool.tick();
    return !this.advance();
  }

  get position(): number {
    this.#playhead.advance(this.#pool.tick());
    return Math.min(this.#playhead.position, this.#playhead.duration);
  }

  get volume(): number {
    return this.#fader.valueAt(this.#pool.tick().now);
  }

  set volume(volume: number) {
    this.fadeTo(volume, 0);
  }

  get pitch(): number {
    return this.#pitch;
  }

  set pitch(pitch: number) {
    this.#pitch = checkRange('pitch', pitch, 0, 64);
    this.peak = Infinity;
  }

  get priority(): number {
    return this.#priority;
  }

  set priority(priority: number) {
    this.#priority = checkRange('priority', priority, -Infinity, Infinity);
  }

  get loop(): boolean {
    return this.#playhead.loop;
  }

  set loop(loop: boolean) {
    this.#playhead.advance(this.#pool.tick());
    this.#playhead.loop = loop;
    this.peak = Infinity;
    if (this.nodes) this.nodes.source.loop = loop;
  }

  fadeTo(volume: number, seconds: number): void {
    checkRange('volume', volume, 0, MAX_GAIN);
    checkRange('The fade', seconds, 0);
    if (this.#stopTime < Infinity) return;
    const { now } = this.#pool.tick();
    this.#fader.moveTo(volume, now, seconds, !!this.nodes && now > this.nodes.start);
    if (!this.nodes) this.#pool.tryToSound(this);
  }

  pause(): void {
    if (this.ended) return;
    this.paused = true;
    this.#playhead.rate = 0;
    this.close();
  }

  resume(): void {
    if (this.ended || !this.paused) return;
    this.paused = false;
    this.#pool.tryToSound(this);
  }

  seek(seconds: number): void {
    checkRange('The position', seconds, 0);
    if (this.ended) return;
    this.#playhead.position = seconds;
    this.close();
    this.#pool.tryToSound(this);
  }

  stop(fadeSeconds = 0): void {
    checkRange('The fade', fadeSeconds, 0);
    if (this.ended) return;
    const { now } = this.#pool.frame;
    if (fadeSeconds === 0 || this.paused) return this.#end();
    if (now + fadeSeconds >= this.#stopTime) return;
    this.#fader.moveTo(0, now, fadeSeconds, true);
    this.#stopTime = this.#fader.end;
    this.peak = Infinity;
    this.nodes?.source.stop(this.#stopTime);
  }

  /** Brings the playhead up to the frame's time. Returns false once the voice has ended. */
  advance(): boolean {
    if (this.isOver) return false;
    const { frame } = this.#pool;
    const playhead = this.#playhead;
    playhead.advance(frame);
    // An audible voice may lag its playhead while its pitch glides, and is left a moment to reach the end by itself.
    const slack = this.nodes && this.#hasGlided ? 0.1 : 0;
    if (playhead.position >= playhead.duration + slack || frame.now >= this.#stopTime) this.#end();
    return !this.isOver;
  }

  /** Reads where it is, and works out how loud and how fast it would be. */
  measure(): void {
    this.track();
    this.weigh();
  }

  track(): void {
    if (this.at) this.motion.track(this.at, this.velocity, this.#pool.listenerState);
  }

  weigh(): void {
    const { listenerState, frame } = this.#pool;
    const { arrival, at } = this;
    if (at) arrival.measure(this.motion, listenerState);
    else arrival.flatten();
    arrival.rate = this.#pitch * arrival.doppler;
    if (!this.paused) {
      this.#hasGlided ||= !!this.nodes && arrival.rate !== this.#playhead.rate;
      this.#playhead.rate = arrival.rate;
    }
    // A voice that is fading in competes with the volume that it will have.
    const fader = this.#fader;
    const volume = frame.now < fader.end ? Math.max(fader.target, fader.valueAt(frame.now)) : fader.target;
    arrival.volume = this.paused ? 0 : volume * this.bus.loudness;
    arrival.loudness = arrival.gain * arrival.volume;
    const playhead = this.#playhead;
    const endsSoon = !playhead.loop && playhead.duration - playhead.position < SOON * playhead.rate;
    // A cone may turn toward the listener at any time, so what it takes is not counted on.
    const share = arrival.path ? arrival.path.gain : 1;
    this.peak = endsSoon || this.#stopTime < Infinity ? Infinity : volume * share * arrival.loudestCone;
  }

  /** Makes it sound, or brings its nodes up to date if it does. */
  apply(): void {
    const { listenerState, frame } = this.#pool;
    if (!this.at !== !this.nodes?.spatializer) this.close(); // Flat and placed sounds have different nodes.
    if (this.at) this.arrival.aim(this.motion, listenerState);
    (this.nodes ?? this.#open()).follow(this.arrival, frame);
  }

  /** Makes it silent, without ending it. */
  close(): void {
    const { nodes } = this;
    if (!nodes) return;
    const { now } = this.#pool.frame;
    nodes.release(now);
    this.#fader.drive(undefined, now);
    this.nodes = undefined;
    this.#pool.removeAudible(this);
  }

  #open(): VoiceNodes {
    const { frame, panning } = this.#pool;
    const { bus } = this;
    const playhead = this.#playhead;
    const nodes = (this.nodes = new VoiceNodes(this.feed, frame.now, {
      output: bus.input,
      panning: this.at ? panning : 'flat',
      abrupt: this.#abrupt,
      onEnded: (ended) => {
        bus.countSources(-1);
        if (ended !== this.nodes) return;
        this.nodes = undefined;
        this.#pool.removeAudible(this);
        playhead.advance(this.#pool.tick());
        this.#end();
      },
    }));
    const { source } = nodes;
    const isClip = playhead.duration < Infinity;
    if (isClip) {
      source.loop = playhead.loop;
      source.loopStart = playhead.loopStart;
      source.loopEnd = playhead.loopEnd;
    }
    source.start(frame.now, isClip ? playhead.position : 0);
    if (this.#stopTime < Infinity) source.stop(this.#stopTime);
    this.#fader.drive(nodes.volume, frame.now);
    this.#abrupt = this.#hasGlided = false;
    bus.countSources(1);
    this.#pool.addAudible(this);
    return nodes;
  }

  #end(): void {
    this.isOver = true;
    this.peak = Infinity;
    this.#playhead.rate = 0;
    this.close();
  }
}
