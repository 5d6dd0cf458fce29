const RETRY_EVENTS = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click', 'visibilitychange', 'focus'];

/** Gets a context running, at the first gesture and after every interruption. */
export class ContextResumer {
  /** Called at each chance that sound may have been allowed or taken away. */
  readonly watchers = new Set<() => void>();
  /** When the browser was last asked. */
  askedAt = 0;
  #context: AudioContext | undefined;
  #paused = false;
  #listening = new AbortController();

  constructor(context: BaseAudioContext) {
    if ('startRendering' in context) return; // An offline context needs no permission, and its owner drives it.
    this.#context = context as AudioContext;
    const { signal } = this.#listening;
    const ask = (): void => this.#ask();
    for (const type of RETRY_EVENTS) globalThis.addEventListener?.(type, ask, { capture: true, passive: true, signal });
    context.addEventListener('statechange', ask, { signal });
    ask();
  }

  get isOffline(): boolean {
    return !this.#context;
  }

  get isRunning(): boolean {
    return !this.#paused && (this.#context?.state ?? 'running') === 'running';
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#ask();
  }

  dispose(): void {
    this.#listening.abort();
    this.watchers.clear();
  }

  #ask(): void {
    const context = this.#context;
    // Before any gesture the browser would only log a warning; where it allows autoplay, the context starts by itself.
    const mayAsk = this.askedAt > 0 || (globalThis.navigator?.userActivation?.hasBeenActive ?? true);
    if (context?.state === 'running') {
      this.askedAt ||= 1;
      // Here and not when pausing, since a request to resume that was made earlier, or by others, may be granted later.
      if (this.#paused) context.suspend().catch(() => {});
    } else if (context && !this.#paused && mayAsk) {
      this.askedAt = performance.now();
      context.resume().catch(() => {}); // A refusal is tried again at the next chance.
    }
    for (const watcher of this.watchers) watcher();
  }
}
