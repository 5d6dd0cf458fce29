/** Keeps the best few of many items, in order, without allocating. Most candidates cost one comparison. */
export class TopList<Item> {
  readonly items: (Item | undefined)[];
  count = 0;
  /** Set these, then call `consider`. Rank decides first, and score breaks its ties. */
  rank = 0;
  score = 0;
  #ranks: Float64Array;
  #scores: Float64Array;

  constructor(size: number) {
    this.items = Array.from({ length: size });
    this.#ranks = new Float64Array(size);
    this.#scores = new Float64Array(size);
  }

  /** The rank and the score that an item must beat to get in. */
  get lastRank(): number {
    return this.count < this.items.length ? -Infinity : this.#ranks[this.count - 1];
  }

  get lastScore(): number {
    return this.count < this.items.length ? 0 : this.#scores[this.count - 1];
  }

  clear(): void {
    this.items.fill(undefined);
    this.count = 0;
  }

  consider(item: Item): void {
    const { items, rank, score } = this;
    const ranks = this.#ranks;
    const scores = this.#scores;
    let place = this.count;
    for (
      ;
      place > 0 && (rank > ranks[place - 1] || (rank === ranks[place - 1] && score > scores[place - 1]));
      place--
    ) {
      if (place === items.length) continue;
      items[place] = items[place - 1];
      ranks[place] = ranks[place - 1];
      scores[place] = scores[place - 1];
    }
    if (place === items.length) return;
    items[place] = item;
    ranks[place] = rank;
    scores[place] = score;
    if (this.count < items.length) this.count++;
  }
}
