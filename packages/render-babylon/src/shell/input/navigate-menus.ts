import { startFrameLoop } from '../game/frame-loop';
import { DeviceState, DOWN_THRESHOLD } from './device-state';
import { DEFAULT_DEAD_ZONE, listenToGamepads } from './gamepad';

/** A gamepad's hold on the page's menus. */
export interface MenuNavigation {
  /** Stops reading the gamepad. */
  dispose(): void;
}

const DIRECTIONS = [
  { button: 'PadUp', stick: 'PadLeftStickUp', x: 0, y: -1 },
  { button: 'PadDown', stick: 'PadLeftStickDown', x: 0, y: 1 },
  { button: 'PadLeft', stick: 'PadLeftStickLeft', x: -1, y: 0 },
  { button: 'PadRight', stick: 'PadLeftStickRight', x: 1, y: 0 },
];
const FOCUSABLE = 'button, a[href], input, select, textarea, summary, [tabindex]';
const FIRST_REPEAT_SECONDS = 0.4;
const REPEAT_SECONDS = 0.1;

/**
 * Lets a gamepad work HTML menus, whether or not the game's input is enabled. The d-pad and left stick move the focus
 * and change sliders and lists. A clicks. B sends an Escape `keydown`, and asks a `<dialog>` to close.
 * @param openMenu - Gives the menu that is open now, or null.
 * @example navigateMenus(() => document.querySelector('dialog[open]'));
 */
export function navigateMenus(openMenu: () => HTMLElement | null): MenuNavigation {
  const state = new DeviceState();
  const listeners = new AbortController();
  const readGamepads = listenToGamepads(state, listeners.signal);
  const isDown = (name: string): boolean => state.control(name).value >= DOWN_THRESHOLD;
  const isHeld = ({ button, stick }: (typeof DIRECTIONS)[number]): boolean => isDown(button) || isDown(stick);
  let held: (typeof DIRECTIONS)[number] | undefined;
  let untilRepeat = 0;

  const stopLoop = startFrameLoop((seconds) => {
    readGamepads(DEFAULT_DEAD_ZONE);
    if (state.device !== 'gamepad') return;
    for (const control of state.controls) control.poll();
    const direction = DIRECTIONS.find(isHeld);
    untilRepeat -= seconds;
    const moves = direction !== held || untilRepeat <= 0;
    if (moves) untilRepeat = direction === held ? REPEAT_SECONDS : FIRST_REPEAT_SECONDS;
    held = direction;

    const menu = openMenu();
    if (!menu) return;
    if (direction && moves) move(menu, direction.x, direction.y);
    if (state.control('PadA').pressed) (focusedIn(menu) ?? itemsOf(menu)[0])?.click();
    if (state.control('PadB').pressed) leave(menu);
  });
  return {
    dispose() {
      stopLoop();
      listeners.abort();
    },
  };
}

function itemsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (item) => item.tabIndex >= 0 && !item.matches(':disabled') && item.checkVisibility({ visibilityProperty: true }),
  );
}

function focusedIn(menu: HTMLElement): HTMLElement | undefined {
  return itemsOf(menu).find((item) => item === document.activeElement);
}

function move(menu: HTMLElement, x: number, y: number): void {
  const from = focusedIn(menu);
  if (from && x !== 0 && adjust(from, x)) return;
  const to = from ? nearest(itemsOf(menu), from, x, y) : itemsOf(menu)[0];
  // Browsers show the focus ring only after a key, unless asked.
  to?.focus({ focusVisible: true } as FocusOptions);
}

function nearest(items: HTMLElement[], from: HTMLElement, x: number, y: number): HTMLElement | undefined {
  const a = from.getBoundingClientRect();
  let best: HTMLElement | undefined;
  let leastCost = Infinity;
  for (const item of items) {
    const b = item.getBoundingClientRect();
    const ahead = (x * (b.left + b.right - a.left - a.right) + y * (b.top + b.bottom - a.top - a.bottom)) / 2;
    const aside = x === 0 ? Math.max(b.left - a.right, a.left - b.right) : Math.max(b.top - a.bottom, a.top - b.bottom);
    const cost = ahead + 2 * Math.max(0, aside);
    if (ahead > (x === 0 ? a.height : a.width) / 2 && cost < leastCost) [best, leastCost] = [item, cost];
  }
  return best;
}

/** Changes a slider or a list, and returns false for anything else. */
function adjust(item: HTMLElement, by: number): boolean {
  if (item instanceof HTMLSelectElement) {
    let next = item.selectedIndex + by;
    while (item.options[next]?.disabled) next += by;
    if (item.options[next]) item.selectedIndex = next;
  } else if (item instanceof HTMLInputElement && item.type === 'range') {
    const twentieth = (Number(item.max || 100) - Number(item.min)) / 20;
    item.valueAsNumber += by * Math.max(twentieth, item.step === 'any' ? 0 : Number(item.step || 1));
  } else {
    return false;
  }
  for (const type of ['input', 'change']) item.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

function leave(menu: HTMLElement): void {
  const escape = { key: 'Escape', code: 'Escape', bubbles: true, cancelable: true };
  const target = focusedIn(menu) ?? menu;
  const unhandled = target.dispatchEvent(new KeyboardEvent('keydown', escape));
  target.dispatchEvent(new KeyboardEvent('keyup', escape));
  if (!unhandled || !(menu instanceof HTMLDialogElement)) return;
  if (menu.dispatchEvent(new Event('cancel', { cancelable: true }))) menu.close();
}
