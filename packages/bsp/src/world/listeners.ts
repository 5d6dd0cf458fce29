/** The listeners of one kind of event. */
export class Listeners<Event> {
  /** Replaced, not changed, so that a listener may remove itself. */
  list: readonly ((event: Event) => void)[] = [];

  add(listener: (event: Event) => void): () => void {
    this.list = [...this.list, listener];
    return () => {
      this.list = this.list.filter((other) => other !== listener);
    };
  }

  tell(event: Event): void {
    const { list } = this;
    for (let i = 0; i < list.length; i++) list[i](event);
  }
}
