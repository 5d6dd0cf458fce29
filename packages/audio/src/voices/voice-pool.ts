import type { Frame } from '../graph/param-follower';
import { createListener, ListenerState } from '../space/listener';
import type { OcclusionScheduler } from './occlusion';
import { TopList } from './top-list';
import type { MixerVoice, VoiceHost } from './mixer-voice';

/** Below −80 dB a voice gives up its nodes. */
const INAUDIBLE = 1e-4;
/** A voice that sounds counts as 3 dB louder, so that two near equals do not take turns. */
const AUDIBLE_BONUS = 1.41;

/** All the voices, and the choice of which of them sound. */
export class VoicePool implements VoiceHost {
  readonly listener = createListener();
  readonly listenerState = new ListenerState();
  readonly frame: Frame = { now: 0, horizon: 0.03 };
  readonly voices: MixerVoice[] = [];
  readonly audible: MixerVoice[] = [];
  readonly panning: 'stereo' | 'hrtf';
  /** While true, no voice is given nodes, so none can pile up for the moment when sound is allowed. */
  isSuspended = false;
  #context: BaseAudioContext;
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
    this.frame.now = this.#context.currentTime;
    return this.frame;
  }

  add(voice: MixerVoice): void {
    // A caller with only flat sounds may never call update.
    if (this.voices.length >= this.#dropEndedAt) this.#dropEndedAt = 64 + 2 * this.dropEnded();
    this.voices.push(voice);
    this.tryToSound(voice);
  }

  /** Lets one voice sound now, between frames, if there is room or it is a match for the weakest. */
  tryToSound(voice: MixerVoice): void {
    this.tick();
    if (!voice.advance()) return;
    this.listenerState.dt = 0;
    this.listenerState.read(this.listener);
    voice.measure();
    if (this.isSuspended || voice.arrival.loudness < INAUDIBLE) return;
    if (this.audible.length >= this.#chosen.items.length) {
      const weakest = this.audible.reduce((a, b) => (outranks(a, b) ? b : a)); // Of equals, the oldest.
      if (weakest.advance() && outranks(weakest, voice)) return;
      weakest.close();
    }
    this.#occlusion.testOne(voice, this.listenerState);
    if (!voice.isOver) voice.apply();
  }

  update(dt: number): void {
    const { listenerState, frame, voices, audible } = this;
    const chosen = this.#chosen;
    this.tick();
    if (dt > 0) frame.horizon = Math.min(0.05, 1.5 * dt + 0.005);
    listenerState.dt = dt;
    // The rate is read once a block, at its start, so it is wanted for half a block later.
    listenerState.lookAhead = frame.horizon + 64 / this.#context.sampleRate;
    listenerState.read(this.listener);

    // The audible go first, so that nearly all the others are turned away at one comparison.
    for (let i = audible.length - 1; i >= 0; i--) this.#review(audible[i]);
    let anyEnded = false;
    for (let i = 0; i < voices.length; i++) {
      if (!voices[i].nodes) this.#review(voices[i]);
      anyEnded ||= voices[i].isOver;
    }
    if (anyEnded) this.dropEnded();
    try {
      this.#occlusion.finishFrame(listenerState);
      if (this.isSuspended) return;
      for (let i = 0; i < audible.length; i++) audible[i].isChosen = false;
      for (let i = 0; i < chosen.count; i++) (chosen.items[i] as MixerVoice).isChosen = true;
      for (let i = audible.length - 1; i >= 0; i--) if (!audible[i].isChosen) audible[i].close();
      for (let i = 0; i < chosen.count; i++) {
        const voice = chosen.items[i] as MixerVoice;
        if (!voice.isOver) voice.apply();
      }
    } finally {
      chosen.clear();
    }
  }

  #review(voice: MixerVoice): void {
    if (!voice.advance()) return;
    voice.measure();
    this.#occlusion.consider(voice);
    const { loudness } = voice.arrival;
    if (loudness < INAUDIBLE) return;
    const chosen = this.#chosen;
    chosen.rank = voice.priority;
    chosen.score = voice.nodes ? loudness * AUDIBLE_BONUS : loudness;
    chosen.consider(voice);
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
