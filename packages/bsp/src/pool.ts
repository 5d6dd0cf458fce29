/**
 * Lends each running query the state that it works in. A query that starts inside another, from a shape's `support`, a
 * ground's `heightAt` or a listener, is lent the next one, so neither disturbs the other. States are kept for reuse, so
 * nothing is allocated. Call `release` in a `finally`.
 */
export class Pool<State> {
  private readonly states: State[] = [];
  private lent = 0;

  constructor(private readonly create: () => State) {}

  take(): State {
    if (this.lent === this.states.length) this.states.push(this.create());
    return this.states[this.lent++];
  }

  release(): void {
    this.lent--;
  }
}
