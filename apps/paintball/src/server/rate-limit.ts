/** A token bucket: it allows a burst, and after that a steady rate. */
export class RateLimit {
  private tokens: number;
  private filledAt = performance.now();

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {
    this.tokens = burst;
  }

  /** Whether it has gone unused for long enough to be as new. */
  get isFull(): boolean {
    return this.refill() >= this.burst;
  }

  /** Counts one use, and tells whether it is within the limit. */
  allows(): boolean {
    if (this.refill() < 1) return false;
    this.tokens--;
    return true;
  }

  private refill(): number {
    const now = performance.now();
    this.tokens = Math.min(this.burst, this.tokens + ((now - this.filledAt) / 1000) * this.perSecond);
    this.filledAt = now;
    return this.tokens;
  }
}
