import { createVec3, copyVec3, type Vec3Like } from '@engine/math';
import type { ListenerState } from '../space/listener';
import type { VoiceState } from './voice-state';
import { TopList } from './top-list';

/**
 * Tells how much stands between two points, from 0 or false for nothing to 1 or true for a wall.
 * The two vectors are reused, so copy them if you keep them.
 */
export type OcclusionTest = (listener: Vec3Like, source: Vec3Like) => number | boolean;

/** Spends a budget of calls on the sounds that need one most: the loud, and the long untested. */
export class OcclusionScheduler {
  test: OcclusionTest | undefined;
  #budget: number;
  #callsLeft: number;
  #frameNumber = 0;
  #mostUrgent: TopList<VoiceState>;
  #from = createVec3();
  #to = createVec3();

  constructor(test: OcclusionTest | undefined, budget: number) {
    this.test = test;
    this.#callsLeft = this.#budget = budget;
    this.#mostUrgent = new TopList(budget);
  }

  /** Tests one sound if the frame's budget allows. New sounds come first, so a shot is muffled from its first sample. */
  testOne(voice: VoiceState, listenerState: ListenerState): void {
    if (!this.test || this.#callsLeft === 0 || !voice.at || voice.arrival.openGain === 0) return;
    this.#callsLeft--;
    voice.testedAt = this.#frameNumber;
    const answer = Number(this.test(copyVec3(listenerState.motion, this.#from), copyVec3(voice.motion, this.#to)));
    voice.arrival.occlusion = Math.min(1, Math.max(0, answer)) || 0;
    voice.arrival.measure(voice.motion, listenerState);
  }

  consider(voice: VoiceState): void {
    if (!this.test) voice.arrival.occlusion = 0;
    if (!this.test || !voice.at || voice.paused || voice.arrival.openGain === 0) return;
    this.#mostUrgent.score = (this.#frameNumber + 1 - voice.testedAt) * voice.arrival.openGain * (voice.nodes ? 4 : 1);
    this.#mostUrgent.consider(voice);
  }

  /** Spends what is left on the sounds considered, and starts the next frame's budget. */
  finishFrame(listenerState: ListenerState): void {
    const mostUrgent = this.#mostUrgent;
    try {
      for (let i = 0; i < mostUrgent.count; i++) this.testOne(mostUrgent.items[i] as VoiceState, listenerState);
    } finally {
      mostUrgent.clear();
      this.#frameNumber++;
      this.#callsLeft = this.#budget;
    }
  }
}
