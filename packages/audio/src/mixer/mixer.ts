import { EngineError } from '@engine/math';
import { checkRange, invalidArgument } from '@engine/math/check';
import type { Acoustics } from '../acoustics/acoustics';
import type { TracerSource } from '../voices/path-tracer';
import type { AudioOptions, AudioStats, GameAudio } from '../game-audio';
import type { Music, MusicOptions } from '../music/music';
import type { Listener } from '../space/listener';
import { OcclusionScheduler, type OcclusionTest } from '../voices/occlusion';
import { MixerVoice } from '../voices/mixer-voice';
import { VoicePool } from '../voices/voice-pool';
import type { PlayOptions, SoundOptions, StreamVoice, Voice } from '../voices/voice';
import { MixerBus } from './bus';
import { Clips, type Clip, type ClipSource } from './clips';
import { ContextResumer } from './context-resumer';
import { addLimiter, type Outlet } from './limiter';
import { toSourceNode } from './live-input';
import { Reverb, type ReverbOptions } from './reverb';

export class Mixer implements GameAudio {
  readonly context: BaseAudioContext;
  readonly listener: Listener;
  readonly master: MixerBus;
  readonly stats: AudioStats = { voices: 0, audible: 0 };
  #pool: VoicePool;
  #occlusion: OcclusionScheduler;
  #resumer: ContextResumer;
  #clips: Clips;
  #reverb: Reverb;
  #acoustics: Acoustics | undefined;
  #outlet: Outlet;
  #buses: MixerBus[] = [];
  #busNames: string[] = [];
  #tracks = new Set<Music>();
  #random: () => number;
  #ownsContext: boolean;
  #isDisposed = false;

  constructor(options: AudioOptions) {
    const { maxVoices = 32, panning = 'stereo', occlusionCalls = 8, limiter = true } = options;
    const voices = Math.floor(checkRange('maxVoices', maxVoices, 1, 1024));
    this.#occlusion = new OcclusionScheduler(
      options.occlusion,
      Math.floor(checkRange('occlusionCalls', occlusionCalls, 1, 1024)),
    );
    const context = (this.context = options.context ?? options.output?.context ?? new AudioContext());
    this.#ownsContext = !options.context && !options.output;
    this.#random = options.random ?? Math.random;
    this.#pool = new VoicePool(context, panning, voices, this.#occlusion);
    this.listener = this.#pool.listener;
    this.#clips = new Clips(context);
    this.master = new MixerBus(context, 0);
    this.#reverb = new Reverb(this.master.input);
    this.#outlet = limiter ? addLimiter(this.master.output) : this.master.output;
    this.#outlet.connect(options.output ?? context.destination);
    this.#resumer = new ContextResumer(context);
    this.#resumer.watchers.add(() => this.#followContext());
    this.#followContext();
  }

  get locked(): boolean {
    return !this.#resumer.isRunning && !this.paused;
  }

  get paused(): boolean {
    return this.#resumer.paused;
  }

  set paused(paused: boolean) {
    this.#resumer.paused = paused;
  }

  get occlusion(): OcclusionTest | undefined {
    return this.#occlusion.test;
  }

  set occlusion(test: OcclusionTest | undefined) {
    this.#occlusion.test = test;
  }

  get acoustics(): Acoustics | undefined {
    return this.#acoustics;
  }

  set acoustics(acoustics: Acoustics | undefined) {
    const source = acoustics as Partial<TracerSource> | undefined;
    if (source && !source.createTracer)
      throw invalidArgument('acoustics', source, 'what `await createAcoustics(level)` returns');
    if (acoustics === this.#acoustics || (acoustics && this.#isDisposed)) return;
    // An echo outlasts its voice, so the master's volume must glide even with none playing.
    this.master.countSources(Number(!!acoustics) - Number(!!this.#acoustics));
    this.#acoustics = acoustics ?? undefined;
    this.#pool.setTracer(source?.createTracer?.(this.#pool, this.master.input));
  }

  load(source: ClipSource): Promise<Clip> {
    return this.#clips.load(source);
  }

  unload(which: Clip | string | URL): void {
    const clip = this.#clips.unload(which);
    for (const voice of this.#pool.voices) if (voice.feed === clip) voice.stop();
    this.#pool.dropEnded();
  }

  play(clip: Clip | readonly Clip[], options: PlayOptions = {}): Voice {
    const voice = this.#createVoice(this.#clips.pick(clip, this.#random), options);
    const { pitchVariation } = options;
    if (pitchVariation !== undefined)
      voice.pitch *= 1 + checkRange('pitchVariation', pitchVariation, 0, 1) * (2 * this.#random() - 1);
    if (this.#pool.isSuspended && !voice.loop) {
      this.#dropStaleShots();
      voice.waitingSince = performance.now();
    }
    this.#pool.add(voice);
    return voice;
  }

  playStream(stream: MediaStream | HTMLMediaElement | AudioNode, options: SoundOptions = {}): StreamVoice {
    const voice = this.#createVoice(toSourceNode(this.context, stream), options);
    this.#pool.add(voice);
    return voice;
  }

  async openMusic(url: string | URL, options: MusicOptions = {}): Promise<Music> {
    const { openTrack } = await import('../music/open-track'); // A game with no music never loads it.
    const track = await openTrack(
      { audio: this, resumer: this.#resumer, clips: this.#clips, tracks: this.#tracks },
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
    const pool = this.#pool;
    if (pool.isSuspended) this.#dropStaleShots();
    pool.update(dt > 0 && dt < Infinity ? dt : 0);
    for (let i = 0; i < this.#buses.length; i++) this.#buses[i].updateDucking();
    this.master.updateDucking();
    this.stats.voices = pool.voices.length;
    this.stats.audible = pool.audible.length;
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const track of this.#tracks) track.dispose();
    for (const voice of this.#pool.voices) voice.stop();
    this.update(0);
    this.acoustics = undefined;
    this.#clips.clear();
    this.#resumer.dispose();
    // The voices get a moment to go out.
    setTimeout(() => {
      this.#outlet.disconnect();
      if (this.#ownsContext) (this.context as AudioContext).close().catch(() => {});
    }, 80);
  }

  #createVoice(feed: Clip | AudioNode, options: PlayOptions): MixerVoice {
    if (this.#isDisposed) throw new EngineError('DISPOSED', 'This audio was disposed. Call createAudio for another.');
    // The context's state changes before its event arrives.
    if (this.#pool.isSuspended === this.#resumer.isRunning) this.#followContext();
    return new MixerVoice(this.#pool, feed, this.bus(options.bus ?? 'effects'), options);
  }

  #followContext(): void {
    const pool = this.#pool;
    const wasSuspended = pool.isSuspended;
    pool.isSuspended = !this.#resumer.isRunning;
    if (!wasSuspended || pool.isSuspended) return;
    this.#dropStaleShots();
    for (const voice of pool.voices) voice.waitingSince = undefined;
    this.update(0);
  }

  /** Keeps only the one-shots of the gesture that is unlocking the sound, such as a button's own click. */
  #dropStaleShots(): void {
    const oldest = Math.max(this.#resumer.askedAt - 20, performance.now() - 1000);
    for (const voice of this.#pool.voices) if ((voice.waitingSince ?? Infinity) < oldest) voice.stop();
    this.#pool.dropEnded();
  }
}
