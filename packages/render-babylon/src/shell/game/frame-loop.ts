/** Browsers stop animation frames in a hidden page, and slow its timers to about one a second. */
const HIDDEN_TICK_MS = 100;

/** Reports the seconds that pass: once a frame, and from a timer while the page is hidden if `onHiddenTick` is given. */
export function startFrameLoop(
  onFrame: (seconds: number) => void,
  onHiddenTick?: (seconds: number) => void,
): () => void {
  let last: number | undefined;
  const lap = (now: number): number => {
    const seconds = Math.max(0, now - (last ?? now)) / 1000;
    last = now;
    return seconds;
  };
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame); // First, so that one exception does not freeze the game.
    if (!document.hidden) onFrame(lap(now));
  };
  let request = requestAnimationFrame(frame);
  const timer =
    onHiddenTick && setInterval(() => document.hidden && onHiddenTick(lap(performance.now())), HIDDEN_TICK_MS);
  const skipHiddenTime = (): void => {
    if (!onHiddenTick) last = undefined;
  };
  document.addEventListener('visibilitychange', skipHiddenTime);

  return () => {
    cancelAnimationFrame(request);
    clearInterval(timer);
    document.removeEventListener('visibilitychange', skipHiddenTime);
  };
}
