import type { Frame } from '../graph/follower';
import { createListener, Ears } from '../space/listener';
import type { Walls } from './occlusion';
import { Shortlist } from './shortlist';
import type { Sound } from './sound';

/** Below −80 dB a voice gives up its nodes. */
const INAUDIBLE = 1e-4;
/** A voice that sounds counts as 3 dB louder, so that two near equals do not take turns. */
const INCUMBENCY = 1.41;

/** All the voices, and the choice of which of them sound. */
export class Stage {
  readonly listener = createListener();
  readonly ears = new Ears();
  readonly frame: Frame = { now: 0, horizon: 0.03 };
  readonly sounds: Sound[] = [];
  readonly audible: Sound[] = [];
  readonly panning: 'stereo' | 'hrtf';
  /** While true, no voice is given nodes, so none can pile up for the moment when sound is allowed. */
  isHeld = false;
  #context: BaseAudioContext;
  #walls: Walls;
  #chosen: Shortlist;
  #sweepAt = 64;

  constructor(context: BaseAudioContext, panning: 'stereo' | 'hrtf', maxVoices: number, walls: Walls) {
    this.#context = context;
    this.panning = panning;
    this.#walls = walls;
    this.#chosen = new Shortlist(maxVoices);
  }

  /** Reads the context's clock. */
  tick(): Frame {
    this.frame.now = this.#context.currentTime;
    return this.frame;
  }

  add(sound: Sound): void {
    // A caller with only flat sounds may never call update.
    if (this.sounds.length >= this.#sweepAt) this.#sweepAt = 64 + 2 * this.sweep();
    this.sounds.push(sound);
    this.offer(sound);
  }

  /** Lets one voice sound now, between frames, if there is room or it is a match for the weakest. */
  offer(sound: Sound): void {
    this.tick();
    if (!sound.advance()) return;
    this.ears.dt = 0;
    this.ears.read(this.listener);
    sound.measure();
    if (this.isHeld || sound.placement.loudness < INAUDIBLE) return;
    if (this.audible.length >= this.#chosen.sounds.length) {
      const weakest = this.audible.reduce((a, b) => (beats(a, b) ? b : a)); // Of equals, the oldest.
      if (weakest.advance() && beats(weakest, sound)) return;
      weakest.close();
    }
    this.#walls.testOne(sound, this.ears);
    if (!sound.isOver) sound.apply();
  }

  update(dt: number): void {
    const { ears, frame, sounds, audible } = this;
    const chosen = this.#chosen;
    this.tick();
    if (dt > 0) frame.horizon = Math.min(0.05, 1.5 * dt + 0.005);
    ears.dt = dt;
    // The rate is read once a block, at its start, so it is wanted for half a block later.
    ears.lookAhead = frame.horizon + 64 / this.#context.sampleRate;
    ears.read(this.listener);

    // The audible go first, so that nearly all the others are turned away at one comparison.
    for (let i = audible.length - 1; i >= 0; i--) this.#review(audible[i]);
    let anyEnded = false;
    for (let i = 0; i < sounds.length; i++) {
      if (!sounds[i].strip) this.#review(sounds[i]);
      anyEnded ||= sounds[i].isOver;
    }
    if (anyEnded) this.sweep();
    try {
      this.#walls.finishFrame(ears);
      if (this.isHeld) return;
      for (let i = 0; i < audible.length; i++) audible[i].isChosen = false;
      for (let i = 0; i < chosen.count; i++) (chosen.sounds[i] as Sound).isChosen = true;
      for (let i = audible.length - 1; i >= 0; i--) if (!audible[i].isChosen) audible[i].close();
      for (let i = 0; i < chosen.count; i++) {
        const sound = chosen.sounds[i] as Sound;
        if (!sound.isOver) sound.apply();
      }
    } finally {
      chosen.clear();
    }
  }

  #review(sound: Sound): void {
    if (!sound.advance()) return;
    sound.measure();
    this.#walls.consider(sound);
    const { loudness } = sound.placement;
    if (loudness < INAUDIBLE) return;
    const chosen = this.#chosen;
    chosen.rank = sound.priority;
    chosen.score = sound.strip ? loudness * INCUMBENCY : loudness;
    chosen.consider(sound);
  }

  /** Drops the voices that have ended, and counts the rest. */
  sweep(): number {
    const { sounds } = this;
    let kept = 0;
    for (let i = 0; i < sounds.length; i++) if (sounds[i].advance()) sounds[kept++] = sounds[i];
    if (kept < sounds.length) sounds.length = kept;
    return kept;
  }

  occupy(sound: Sound): void {
    this.audible.push(sound);
    sound.bus.audibleVoices++;
  }

  vacate(sound: Sound): void {
    this.audible.splice(this.audible.indexOf(sound), 1);
    sound.bus.audibleVoices--;
  }
}

function beats(a: Sound, b: Sound): boolean {
  return a.priority === b.priority ? a.placement.loudness > b.placement.loudness : a.priority > b.priority;
}
