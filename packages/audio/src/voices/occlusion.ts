import { createVec3, copyVec3, type Vec3Like } from '@engine/math';
import type { Ears } from '../space/listener';
import { Shortlist } from './shortlist';
import type { Sound } from './sound';

/**
 * Tells how much stands between two points, from 0 or false for nothing to 1 or true for a wall.
 * The two vectors are reused, so copy them if you keep them.
 */
export type OcclusionTest = (listener: Vec3Like, source: Vec3Like) => number | boolean;

/** Spends a budget of calls on the sounds that need one most: the loud, and the long untested. */
export class Walls {
  test: OcclusionTest | undefined;
  #budget: number;
  #callsLeft: number;
  #neediest: Shortlist;
  #from = createVec3();
  #to = createVec3();

  constructor(test: OcclusionTest | undefined, budget: number) {
    this.test = test;
    this.#callsLeft = this.#budget = budget;
    this.#neediest = new Shortlist(budget);
  }

  /** Tests one sound if the frame's budget allows. New sounds come first, so a shot is muffled from its first sample. */
  testOne(sound: Sound, ears: Ears): void {
    if (!this.test || this.#callsLeft === 0 || !sound.at || sound.placement.openGain === 0) return;
    this.#callsLeft--;
    sound.untestedFrames = 0;
    const answer = Number(this.test(copyVec3(ears.motion, this.#from), copyVec3(sound.motion, this.#to)));
    sound.placement.occlusion = Math.min(1, Math.max(0, answer)) || 0;
    sound.placement.measure(sound.motion, ears);
  }

  consider(sound: Sound): void {
    if (!this.test) sound.placement.occlusion = 0;
    if (!this.test || !sound.at || sound.paused || sound.placement.openGain === 0) return;
    this.#neediest.score = ++sound.untestedFrames * sound.placement.openGain * (sound.strip ? 4 : 1);
    this.#neediest.consider(sound);
  }

  /** Spends what is left on the sounds considered, and starts the next frame's budget. */
  finishFrame(ears: Ears): void {
    const neediest = this.#neediest;
    try {
      for (let i = 0; i < neediest.count; i++) this.testOne(neediest.sounds[i] as Sound, ears);
    } finally {
      neediest.clear();
      this.#callsLeft = this.#budget;
    }
  }
}
