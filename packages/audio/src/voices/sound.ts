import type { Vec3Like } from '@engine/math';
import { asVector, inRange } from '../check';
import { Fader } from '../graph/fader';
import { Strip } from '../graph/strip';
import type { MixerBus } from '../mixer/bus';
import { Motion } from '../space/motion';
import { Placement } from '../space/placement';
import { Playhead } from './playhead';
import type { Stage } from './stage';
import type { PlayOptions, Voice } from './voice';

/** A voice. It owns nodes only while it is audible; otherwise it is a few numbers that keep time. */
export class Sound implements Voice {
  at: Vec3Like | undefined;
  velocity: Vec3Like | undefined;
  readonly feed: AudioBuffer | AudioNode;
  readonly bus: MixerBus;
  readonly placement: Placement;
  readonly motion = new Motion();
  strip: Strip | undefined;
  paused = false;
  isOver = false;
  /** Whether the latest ranking gave it a place. */
  isChosen = false;
  /** Frames since its walls were tested. */
  untestedFrames = 1e9;
  /** For a one-shot that waits for the browser to allow sound, when it was asked for. */
  waitingSince: number | undefined;
  #stage: Stage;
  #playhead: Playhead;
  #fader: Fader;
  #pitch = 1;
  #priority = 0;
  #stopTime = Infinity;
  #abrupt: boolean;
  #hasGlided = false;

  constructor(stage: Stage, feed: AudioBuffer | AudioNode, bus: MixerBus, options: PlayOptions) {
    const { volume = 1, fadeIn, at } = options;
    const { now } = stage.tick();
    this.#stage = stage;
    this.feed = feed;
    this.bus = bus;
    this.at = at && asVector('at', at);
    this.velocity = options.velocity;
    this.pitch = options.pitch ?? 1;
    this.priority = options.priority ?? 0;
    this.placement = new Placement(options);
    this.#playhead = new Playhead('duration' in feed ? feed.duration : Infinity, now, options);
    this.#abrupt = fadeIn === 0;
    this.#fader = new Fader(0);
    this.#fader.moveTo(inRange('volume', volume), now, inRange('fadeIn', fadeIn ?? 0), false);
  }

  get audible(): boolean {
    return !!this.strip;
  }

  get ended(): boolean {
    this.#stage.tick();
    return !this.advance();
  }

  get position(): number {
    this.#playhead.advance(this.#stage.tick());
    return Math.min(this.#playhead.position, this.#playhead.duration);
  }

  get volume(): number {
    return this.#fader.valueAt(this.#stage.tick().now);
  }

  set volume(volume: number) {
    this.fadeTo(volume, 0);
  }

  get pitch(): number {
    return this.#pitch;
  }

  set pitch(pitch: number) {
    this.#pitch = inRange('pitch', pitch, 0, 64);
  }

  get priority(): number {
    return this.#priority;
  }

  set priority(priority: number) {
    this.#priority = inRange('priority', priority, -Infinity, Infinity);
  }

  get loop(): boolean {
    return this.#playhead.loop;
  }

  set loop(loop: boolean) {
    this.#playhead.advance(this.#stage.tick());
    this.#playhead.loop = loop;
    if (this.strip) this.strip.source.loop = loop;
  }

  fadeTo(volume: number, seconds: number): void {
    inRange('volume', volume);
    inRange('The fade', seconds);
    if (this.#stopTime < Infinity) return;
    const { now } = this.#stage.tick();
    this.#fader.moveTo(volume, now, seconds, !!this.strip && now > this.strip.start);
    if (!this.strip) this.#stage.offer(this);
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
    this.#stage.offer(this);
  }

  seek(seconds: number): void {
    inRange('The position', seconds);
    if (this.ended) return;
    this.#playhead.position = seconds;
    this.close();
    this.#stage.offer(this);
  }

  stop(fadeSeconds = 0): void {
    inRange('The fade', fadeSeconds);
    if (this.ended) return;
    const { now } = this.#stage.frame;
    if (fadeSeconds === 0 || this.paused) return this.#end();
    if (now + fadeSeconds >= this.#stopTime) return;
    this.#fader.moveTo(0, now, fadeSeconds, true);
    this.#stopTime = this.#fader.end;
    this.strip?.source.stop(this.#stopTime);
  }

  /** Brings the playhead up to the stage's time. Returns false once the voice has ended. */
  advance(): boolean {
    if (this.isOver) return false;
    const { frame } = this.#stage;
    const playhead = this.#playhead;
    playhead.advance(frame);
    // An audible voice may lag its playhead while its pitch glides, and is left a moment to reach the end by itself.
    const slack = this.strip && this.#hasGlided ? 0.1 : 0;
    if (playhead.position >= playhead.duration + slack || frame.now >= this.#stopTime) this.#end();
    return !this.isOver;
  }

  /** Reads where it is, and works out how loud and how fast it would be. */
  measure(): void {
    const { ears, frame } = this.#stage;
    const { placement, at } = this;
    if (at) {
      this.motion.track(at, this.velocity, ears);
      placement.measure(this.motion, ears);
    } else {
      placement.flatten();
    }
    placement.rate = this.#pitch * placement.doppler;
    if (!this.paused) {
      this.#hasGlided ||= !!this.strip && placement.rate !== this.#playhead.rate;
      this.#playhead.rate = placement.rate;
    }
    // A voice that is fading in competes with the volume that it will have.
    const fader = this.#fader;
    const volume = frame.now < fader.end ? Math.max(fader.target, fader.valueAt(frame.now)) : fader.target;
    placement.loudness = this.paused ? 0 : placement.gain * volume * this.bus.loudness;
  }

  /** Makes it sound, or brings its nodes up to date if it does. */
  apply(): void {
    const { ears, frame } = this.#stage;
    if (!this.at !== !this.strip?.spatializer) this.close(); // Flat and placed sounds have different nodes.
    if (this.at) this.placement.aim(this.motion, ears);
    (this.strip ?? this.#open()).follow(this.placement, frame);
  }

  /** Makes it silent, without ending it. */
  close(): void {
    const { strip } = this;
    if (!strip) return;
    const { now } = this.#stage.frame;
    strip.release(now, this.#fader.valueAt(now));
    this.#fader.drive(undefined, now);
    this.strip = undefined;
    this.#stage.vacate(this);
  }

  #open(): Strip {
    const { frame, panning } = this.#stage;
    const { bus } = this;
    const playhead = this.#playhead;
    const strip = (this.strip = new Strip(this.feed, frame.now, {
      output: bus.input,
      panning: this.at ? panning : 'flat',
      abrupt: this.#abrupt,
      onEnded: (ended) => {
        bus.countStrips(-1);
        if (ended !== this.strip) return;
        this.strip = undefined;
        this.#stage.vacate(this);
        playhead.advance(this.#stage.tick());
        this.#end();
      },
    }));
    const { source } = strip;
    const isClip = playhead.duration < Infinity;
    if (isClip) {
      source.loop = playhead.loop;
      source.loopStart = playhead.loopStart;
      source.loopEnd = playhead.loopEnd;
    }
    source.start(frame.now, isClip ? playhead.position : 0);
    if (this.#stopTime < Infinity) source.stop(this.#stopTime);
    this.#fader.drive(strip.volume, frame.now);
    this.#abrupt = this.#hasGlided = false;
    bus.countStrips(1);
    this.#stage.occupy(this);
    return strip;
  }

  #end(): void {
    this.isOver = true;
    this.#playhead.rate = 0;
    this.close();
  }
}
