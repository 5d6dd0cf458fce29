import { isControl, isPunctuation } from './controls';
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
  /** By the code of each key that is down, the punctuation mark that it holds as well, if any. */
  const held = new Map<string, string | undefined>();
  const release = (code: string): void => {
    const mark = held.get(code);
    held.delete(code);
    state.set(code, 0, 'keyboard');
    if (mark) state.set(mark, 0, 'keyboard');
  };
  const press = (event: KeyboardEvent): void => {
    if (!isControl(event.code) || (belongsToPage(event) && !state.capture)) return;
    const isShortcut = event.metaKey || event.altKey || (event.ctrlKey && !/^(Arrow|Space)/.test(event.code));
    const { code, key } = event;
    const typesMark = !state.capture && !isShortcut && !isBound(code) && isPunctuation(key);
    const mark = held.get(code) ?? (typesMark ? key : undefined);
    if (state.capture || (state.enabled && !isShortcut && isBound(mark ?? code))) event.preventDefault();
    held.set(code, mark);
    state.set(code, 1, 'keyboard');
    if (mark) state.set(mark, 1, 'keyboard');
  };
  source.addEventListener('keydown', press as EventListener, { signal });
  window.addEventListener(
    'keyup',
    ({ code }) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (code.startsWith('Meta')) [...held.keys()].forEach(release);
      else if (held.has(code)) release(code);
    },
    { signal, capture: true },
  );
}
