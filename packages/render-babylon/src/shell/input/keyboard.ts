import { isControl } from './controls';
import type { DeviceState } from './device-state';

/** True where the key means something to the focused element, so that it is not meant for the game. */
function belongsToPage(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('button, summary, input[type=checkbox], input[type=button]')) {
    return event.code === 'Space' || event.code === 'Enter';
  }
  if (target.matches('input[type=range], input[type=radio]')) return /^(Arrow|Home|End|Page)/.test(event.code);
  return target.isContentEditable || target.matches('input, textarea, select');
}

export function listenToKeyboard(
  source: HTMLElement | Window,
  state: DeviceState,
  isBound: (control: string) => boolean,
  signal: AbortSignal,
): void {
  const held = new Set<string>();
  const release = (code: string): void => {
    held.delete(code);
    state.set(code, 0, 'keyboard');
  };
  const press = (event: KeyboardEvent): void => {
    if (!isControl(event.code) || (belongsToPage(event) && !state.capture)) return;
    const isShortcut = event.metaKey || event.altKey || (event.ctrlKey && !/^(Arrow|Space)/.test(event.code));
    if (state.capture || (state.enabled && !isShortcut && isBound(event.code))) event.preventDefault();
    held.add(event.code);
    state.set(event.code, 1, 'keyboard');
  };
  source.addEventListener('keydown', press as EventListener, { signal });
  window.addEventListener(
    'keyup',
    ({ code }) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (code.startsWith('Meta')) held.forEach(release);
      else if (held.has(code)) release(code);
    },
    { signal, capture: true },
  );
}
