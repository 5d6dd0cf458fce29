// An entry: a column, a height in units, an amount and its layer.
export const ENTRY_X = 0;
export const ENTRY_Z = 1;
export const ENTRY_Y = 2;
export const ENTRY_AMOUNT = 3;
export const ENTRY_LAYER = 4;
export const ENTRY = 5;

/** Amounts of sand that wait to be laid. */
export class AmountList {
  data = new Float64Array(64 * ENTRY);
  length = 0;
  total = 0;

  add(x: number, z: number, y: number, amount: number, layer: number): void {
    const at = this.length;
    if (at === this.data.length) {
      const longer = new Float64Array(2 * at);
      longer.set(this.data);
      this.data = longer;
    }
    this.data[at + ENTRY_X] = x;
    this.data[at + ENTRY_Z] = z;
    this.data[at + ENTRY_Y] = y;
    this.data[at + ENTRY_AMOUNT] = amount;
    this.data[at + ENTRY_LAYER] = layer;
    this.length += ENTRY;
    this.total += amount;
  }

  clear(): void {
    this.length = this.total = 0;
  }
}
