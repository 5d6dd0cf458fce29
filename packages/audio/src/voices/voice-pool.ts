import { nowOf } from '../graph/firefox';
import type { Frame } from '../graph/param-follower';
import { createListener, ListenerState } from '../space/listener';
import type { OcclusionScheduler } from './occlusion';
import type { PathTracer } from './path-tracer';
import { TopList } from './top-list';
import type { MixerVoice, VoiceHost } from './mixer-voice';

/** Below −80 dB a voice gives up its nodes. */
const INAUDIBLE = 1e-4;
/** A voice that sounds counts as 3 dB louder, so that two near equals do not take turns. */
const AUDIBLE_BONUS = 1.41;
/** A voice that is too quiet to win a place is measured once in this many seconds, or this many frames if that is sooner. */
const LONGEST_REST = 0.1;
const MOST_TURNS = 8;
const BUSY_VOICES = 16;

/** All the voices, and the choice of which of them sound. */
export class VoicePool implements VoiceHost {
  readonly listener = createListener();
  readonly listenerState = new ListenerState();
  readonly frame: Frame = { number: 0, now: 0, horizon: 0.03, isBusy: false };
  readonly voices: MixerVoice[] = [];
  readonly audible: MixerVoice[] = [];
  readonly panning: 'stereo' | 'hrtf';
  /** While true, no voice is given nodes, so none can pile up for the moment when sound is allowed. */
  isSuspended = false;
  /** What a voice had to beat to win a place in the last frame: first by priority, then by loudness. */
  cutoffRank = -Infinity;
  cutoff = INAUDIBLE;
  #context: BaseAudioContext;
  #tracer: PathTracer | undefined;
  #occlusion: OcclusionScheduler;
  #chosen: TopList<MixerVoice>;
  #dropEndedAt = 64;

  constructor(context: BaseAudioContext, panning: 'stereo' | 'hrtf', maxVoices: number, occlusion: OcclusionScheduler) {
    this.#context = context;
    this.panning = panning;
    this.#occlusion = occlusion;
    this.#chosen = new TopList(maxVoices);
  }

  /** Reads the context's clock. */
  tick(): Frame {
    this.frame.now = nowOf(this.#context);
    return this.frame;
  }

  add(voice: MixerVoice): void {
    // A caller with only flat sounds may never call update.
    if (this.voices.length >= this.#dropEndedAt) this.#dropEndedAt = 64 + 2 * this.dropEnded();
    this.voices.push(voice);
    this.tryToSound(voice);
  }

  /** Changes the tracer, or with nothing goes back to straight lines. */
  setTracer(tracer: PathTracer | undefined): void {
    for (const voice of this.voices) {
      this.#tracer?.release(voice);
      voice.peak = Infinity;
    }
    this.#tracer?.dispose();
    this.#tracer = tracer;
    // Voices that were played earlier in this same instant have not been heard yet, and can still start right.
    const { now } = this.tick();
    for (const voice of this.audible.filter(({ at, nodes }) => at && nodes?.start === now)) {
      voice.close();
      this.tryToSound(voice);
    }
  }

  /** Lets one voice sound now, between frames, if there is room or it is a match for the weakest. */
  tryToSound(voice: MixerVoice): void {
    this.tick();
    if (!voice.advance()) return;
    this.listenerState.dt = 0;
    this.listenerState.read(this.listener);
    voice.measure();
    if (this.isSuspended || voice.arrival.openGain * voice.arrival.volume < INAUDIBLE) return;
    const isFull = this.audible.length >= this.#chosen.items.length;
    // Of equals, the oldest.
    const weakest = isFull ? this.audible.reduce((a, b) => (outranks(a, b) ? b : a)) : undefined;
    const loses = (): boolean =>
      voice.arrival.loudness < INAUDIBLE || (!!weakest?.advance() && outranks(weakest, voice));
    if (!voice.arrival.path && loses()) return;
    if (this.#tracer && voice.at) {
      this.#tracer.prepare(voice);
      voice.measure();
    }
    if (loses()) return;
    weakest?.close();
    this.#occlusion.testOne(voice, this.listenerState);
    if (!voice.isOver) this.#apply(voice);
  }

  update(dt: number): void {
    const { listenerState, frame, audible } = this;
    const chosen = this.#chosen;
    const tracer = this.#tracer;
    this.tick().number++;
    if (dt > 0) frame.horizon = Math.min(0.05, 1.5 * dt + 0.005);
    frame.isBusy = audible.length > BUSY_VOICES;
    listenerState.dt = dt;
    listenerState.time += dt;
    // The rate is read once a block, at its start, so it is wanted for half a block later.
    listenerState.lookAhead = frame.horizon + 64 / this.#context.sampleRate;
    listenerState.read(this.listener);
    tracer?.beginFrame();

    // The audible go first, so that nearly all the others are turned away at one comparison.
    for (let i = audible.length - 1; i >= 0; i--) this.#review(audible[i]);
    this.cutoff = Math.max(INAUDIBLE, chosen.lastScore);
    this.cutoffRank = chosen.lastRank;
    this.#reviewSilent();
    try {
      this.#occlusion.finishFrame(listenerState);
      tracer?.finishFrame();
      if (this.isSuspended) return;
      for (let i = 0; i < audible.length; i++) audible[i].isChosen = false;
      for (let i = 0; i < chosen.count; i++) (chosen.items[i] as MixerVoice).isChosen = true;
      for (let i = audible.length - 1; i >= 0; i--) if (!audible[i].isChosen) audible[i].close();
      for (let i = 0; i < chosen.count; i++) {
        const voice = chosen.items[i] as MixerVoice;
        if (voice.isOver) continue;
        if (tracer && voice.at && !voice.nodes) {
          tracer.prepare(voice);
          voice.arrival.measure(voice.motion, listenerState);
        }
        this.#apply(voice);
      }
    } finally {
      chosen.clear();
    }
  }

  /**
   * Measuring a voice reads some sixty numbers that are spread over the heap, and after a frame of rendering none of them
   * is in a cache. Most voices are far too quiet to win a place, and a few numbers prove it, so those take turns.
   */
  #reviewSilent(): void {
    const { voices, cutoff, cutoffRank, listenerState } = this;
    const { x, y, z } = listenerState.motion;
    const { metres, rolloff, dt } = listenerState;
    const turns = dt > 0 ? Math.max(1, Math.min(MOST_TURNS, Math.floor(LONGEST_REST / dt))) : 1;
    let anyEnded = false;
    for (
      let i = 0, turn = this.frame.number % turns;
      i < voices.length;
      i++, turn = turn === 0 ? turns - 1 : turn - 1
    ) {
      const voice = voices[i];
      if (voice.nodes) continue;
      const { at } = voice;
      if (at && turn !== 0 && (voice.priority <= cutoffRank || cutoffRank === -Infinity)) {
        const { near, far } = voice.arrival;
        const distance = metres * Math.sqrt((at.x - x) ** 2 + (at.y - y) ** 2 + (at.z - z) ** 2);
        if (distance > far && voice.peak < Infinity) continue;
        if (voice.peak * voice.bus.loudness * near < cutoff * (near + rolloff * Math.max(0, distance - near))) continue;
      }
      this.#review(voice);
      anyEnded ||= voice.isOver;
    }
    if (anyEnded) this.dropEnded();
  }

  #review(voice: MixerVoice): void {
    if (!voice.advance()) return;
    voice.track();
    if (voice.at) this.#tracer?.consider(voice);
    voice.weigh();
    this.#occlusion.consider(voice);
    const { loudness } = voice.arrival;
    if (loudness < INAUDIBLE) return;
    const chosen = this.#chosen;
    chosen.rank = voice.priority;
    chosen.score = voice.nodes ? loudness * AUDIBLE_BONUS : loudness;
    chosen.consider(voice);
  }

  #apply(voice: MixerVoice): void {
    voice.apply();
    if (voice.at) this.#tracer?.send(voice);
  }

  /** Drops the voices that have ended, and counts the rest. */
  dropEnded(): number {
    const { voices } = this;
    let kept = 0;
    for (let i = 0; i < voices.length; i++) if (voices[i].advance()) voices[kept++] = voices[i];
    if (kept < voices.length) voices.length = kept;
    return kept;
  }

  addAudible(voice: MixerVoice): void {
    this.audible.push(voice);
    voice.bus.audibleVoices++;
  }

  removeAudible(voice: MixerVoice): void {
    this.audible.splice(this.audible.indexOf(voice), 1);
    voice.bus.audibleVoices--;
  }
}

function outranks(a: MixerVoice, b: MixerVoice): boolean {
  return a.priority === b.priority ? a.arrival.loudness > b.arrival.loudness : a.priority > b.priority;
}
