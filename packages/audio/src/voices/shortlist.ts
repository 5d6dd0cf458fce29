import type { Sound } from './sound';

/** Keeps the best few of many sounds, in order, without allocating. Most candidates cost one comparison. */
export class Shortlist {
  readonly sounds: (Sound | undefined)[];
  count = 0;
  /** Set these, then call `consider`. Rank decides first, and score breaks its ties. */
  rank = 0;
  score = 0;
  #ranks: Float64Array;
  #scores: Float64Array;

  constructor(size: number) {
    this.sounds = Array.from({ length: size });
    this.#ranks = new Float64Array(size);
    this.#scores = new Float64Array(size);
  }

  clear(): void {
    this.sounds.fill(undefined);
    this.count = 0;
  }

  consider(sound: Sound): void {
    const { sounds, rank, score } = this;
    const ranks = this.#ranks;
    const scores = this.#scores;
    let place = this.count;
    for (
      ;
      place > 0 && (rank > ranks[place - 1] || (rank === ranks[place - 1] && score > scores[place - 1]));
      place--
    ) {
      if (place === sounds.length) continue;
      sounds[place] = sounds[place - 1];
      ranks[place] = ranks[place - 1];
      scores[place] = scores[place - 1];
    }
    if (place === sounds.length) return;
    sounds[place] = sound;
    ranks[place] = rank;
    scores[place] = score;
    if (this.count < sounds.length) this.count++;
  }
}
