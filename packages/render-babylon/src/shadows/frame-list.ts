/** A list that is refilled each frame. Unlike an array whose length is reset, it keeps its storage. */
export class FrameList<Item> {
  readonly items: Item[] = [];
  length = 0;

  push(item: Item): void {
    this.items[this.length++] = item;
  }

  /** Adds and returns the item that was last in this place, or a new one. */
  reuse(create: () => Item): Item {
    return (this.items[this.length++] ??= create());
  }
}
