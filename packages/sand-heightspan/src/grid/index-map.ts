/** Maps integers to list positions. Unlike a Map, it is emptied in constant time and makes no garbage. */
export class IndexMap {
  /** Stamp, key and value of each slot. A slot with an old stamp is free. */
  private slots = new Int32Array(3 * 1024);
  private shift = 22;
  private stamp = 1;
  private size = 0;

  clear(): void {
    if (this.size === 0) return;
    this.size = 0;
    if (++this.stamp < 1 << 29) return;
    this.slots.fill(0);
    this.stamp = 1;
  }

  /** The value of `key`, or -1. */
  get(key: number): number {
    const at = this.find(key);
    return this.slots[at] === this.stamp ? this.slots[at + 2] : -1;
  }

  set(key: number, value: number): void {
    const at = this.find(key);
    const { slots } = this;
    if (slots[at] !== this.stamp) this.size++;
    slots[at] = this.stamp;
    slots[at + 1] = key;
    slots[at + 2] = value;
    if (this.size * 6 > slots.length) this.grow();
  }

  private find(key: number): number {
    const { slots, stamp } = this;
    let at = (Math.imul(key, 0x9e3779b1) >>> this.shift) * 3;
    while (slots[at] === stamp && slots[at + 1] !== key) at = at + 3 < slots.length ? at + 3 : 0;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.shift--;
    this.size = 0;
    for (let at = 0; at < old.length; at += 3) if (old[at] === this.stamp) this.set(old[at + 1], old[at + 2]);
  }
}
