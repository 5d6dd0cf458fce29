import { EngineError } from '@engine/math';
import { inRange } from '../check';
import type { AudioOptions, AudioStats, GameAudio } from '../game-audio';
import type { Music, MusicOptions } from '../music/music';
import type { Listener } from '../space/listener';
import { Walls, type OcclusionTest } from '../voices/occlusion';
import { Sound } from '../voices/sound';
import { Stage } from '../voices/stage';
import type { PlayOptions, SoundOptions, StreamVoice, Voice } from '../voices/voice';
import { MixerBus } from './bus';
import { Clips, type Clip, type ClipSource } from './clips';
import { Gate } from './gate';
import { addLimiter } from './limiter';
import { toSourceNode } from './live-input';
import { Reverb, type ReverbOptions } from './reverb';

export class Mixer implements GameAudio {
  readonly context: BaseAudioContext;
  readonly listener: Listener;
  readonly master: MixerBus;
  readonly stats: AudioStats = { voices: 0, audible: 0 };
  #stage: Stage;
  #walls: Walls;
  #gate: Gate;
  #clips: Clips;
  #reverb: Reverb;
  #outlet: AudioNode;
  #buses: MixerBus[] = [];
  #busNames: string[] = [];
  #tracks = new Set<Music>();
  #random: () => number;
  #ownsContext: boolean;
  #isDisposed = false;

  constructor(options: AudioOptions) {
    const { maxVoices = 32, panning = 'stereo', occlusionCalls = 8, limiter = true } = options;
    const voices = Math.floor(inRange('maxVoices', maxVoices, 1, 1024));
    this.#walls = new Walls(options.occlusion, Math.floor(inRange('occlusionCalls', occlusionCalls, 1, 1024)));
    const context = (this.context = options.context ?? options.output?.context ?? new AudioContext());
    this.#ownsContext = !options.context && !options.output;
    this.#random = options.random ?? Math.random;
    this.#stage = new Stage(context, panning, voices, this.#walls);
    this.listener = this.#stage.listener;
    this.#clips = new Clips(context);
    this.master = new MixerBus(context, 0);
    this.#reverb = new Reverb(this.master.input);
    this.#outlet = limiter ? addLimiter(this.master.output) : this.master.output;
    this.#outlet.connect(options.output ?? context.destination);
    this.#gate = new Gate(context);
    this.#gate.watchers.add(() => this.#followGate());
    this.#followGate();
  }

  get locked(): boolean {
    return !this.#gate.isOpen && !this.paused;
  }

  get paused(): boolean {
    return this.#gate.paused;
  }

  set paused(paused: boolean) {
    this.#gate.paused = paused;
  }

  get occlusion(): OcclusionTest | undefined {
    return this.#walls.test;
  }

  set occlusion(test: OcclusionTest | undefined) {
    this.#walls.test = test;
  }

  load(source: ClipSource): Promise<Clip> {
    return this.#clips.load(source);
  }

  unload(which: Clip | string | URL): void {
    const clip = this.#clips.unload(which);
    for (const sound of this.#stage.sounds) if (sound.feed === clip) sound.stop();
    this.#stage.sweep();
  }

  play(clip: Clip | readonly Clip[], options: PlayOptions = {}): Voice {
    const sound = this.#createSound(this.#clips.pick(clip, this.#random), options);
    const { pitchVariation } = options;
    if (pitchVariation !== undefined)
      sound.pitch *= 1 + inRange('pitchVariation', pitchVariation, 0, 1) * (2 * this.#random() - 1);
    if (this.#stage.isHeld && !sound.loop) {
      this.#dropStaleShots();
      sound.waitingSince = performance.now();
    }
    this.#stage.add(sound);
    return sound;
  }

  playStream(stream: MediaStream | HTMLMediaElement | AudioNode, options: SoundOptions = {}): StreamVoice {
    const sound = this.#createSound(toSourceNode(this.context, stream), options);
    this.#stage.add(sound);
    return sound;
  }

  async openMusic(url: string | URL, options: MusicOptions = {}): Promise<Music> {
    const { openTrack } = await import('../music/open-track'); // A game with no music never loads it.
    const track = await openTrack(
      { audio: this, gate: this.#gate, clips: this.#clips, tracks: this.#tracks },
      String(url),
      options,
    );
    if (this.#isDisposed) track.dispose();
    return track;
  }

  bus(name: string): MixerBus {
    let bus = this.#buses[this.#busNames.indexOf(name)];
    if (bus) return bus;
    bus = new MixerBus(this.context, name === 'music' ? 0 : 1, this.master);
    bus.send.connect(this.#reverb.input);
    this.#buses.push(bus);
    this.#busNames.push(name);
    return bus;
  }

  setReverb(room: ReverbOptions | null): void {
    this.#reverb.set(room);
  }

  update(dt: number): void {
    const stage = this.#stage;
    if (stage.isHeld) this.#dropStaleShots();
    stage.update(dt > 0 && dt < Infinity ? dt : 0);
    for (let i = 0; i < this.#buses.length; i++) this.#buses[i].updateDucking();
    this.master.updateDucking();
    this.stats.voices = stage.sounds.length;
    this.stats.audible = stage.audible.length;
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const track of this.#tracks) track.dispose();
    for (const sound of this.#stage.sounds) sound.stop();
    this.update(0);
    this.#clips.clear();
    this.#gate.dispose();
    // The voices get a moment to go out.
    setTimeout(() => {
      this.#outlet.disconnect();
      if (this.#ownsContext) (this.context as AudioContext).close().catch(() => {});
    }, 50);
  }

  #createSound(feed: Clip | AudioNode, options: PlayOptions): Sound {
    if (this.#isDisposed) throw new EngineError('DISPOSED', 'This audio was disposed. Call createAudio for another.');
    // The context's state changes before its event arrives.
    if (this.#stage.isHeld === this.#gate.isOpen) this.#followGate();
    return new Sound(this.#stage, feed, this.bus(options.bus ?? 'effects'), options);
  }

  #followGate(): void {
    const stage = this.#stage;
    const wasHeld = stage.isHeld;
    stage.isHeld = !this.#gate.isOpen;
    if (!wasHeld || stage.isHeld) return;
    this.#dropStaleShots();
    for (const sound of stage.sounds) sound.waitingSince = undefined;
    this.update(0);
  }

  /** Keeps only the one-shots of the gesture that is unlocking the sound, such as a button's own click. */
  #dropStaleShots(): void {
    const oldest = Math.max(this.#gate.askedAt - 20, performance.now() - 1000);
    for (const sound of this.#stage.sounds) if ((sound.waitingSince ?? Infinity) < oldest) sound.stop();
    this.#stage.sweep();
  }
}
