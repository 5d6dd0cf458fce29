import { MOUSE_BUTTONS } from './controls';
import type { DeviceState } from './device-state';

/** Pixels, lines and pages to a notch, by `WheelEvent.deltaMode`. */
const NOTCH = [100, 3, 1];
/** A wheel event after this long a pause is a notch of its own, however small the system reports it. */
const WHEEL_PAUSE_MS = 200;

const CLICKABLE = 'button, a[href], input, select, textarea, label, summary';

/** True for a left click that works something on the page, such as a menu's Done button. */
function belongsToPage(event: PointerEvent): boolean {
  return event.button === 0 && event.composedPath().some((part) => part instanceof Element && part.matches(CLICKABLE));
}

/** Notes where the pointer is, in the element's CSS pixels. */
export function trackPointer(element: HTMLElement, state: DeviceState, event: PointerEvent): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { pointer } = state;
  pointer.x = event.clientX - left;
  pointer.y = event.clientY - top;
  pointer.inside = pointer.x >= 0 && pointer.y >= 0 && pointer.x < width && pointer.y < height;
}

/** `claimsClick` is asked at each press, and returns true where the press was used up to lock the pointer. */
export function listenToMouse(
  element: HTMLElement,
  state: DeviceState,
  claimsClick: () => boolean,
  signal: AbortSignal,
): void {
  let dragging = false;
  const setButtons = (buttons: number): void => {
    MOUSE_BUTTONS.forEach((name, bit) => state.set(name, (buttons >> bit) & 1, 'keyboard'));
    dragging = buttons !== 0;
  };
  const press = (event: PointerEvent): void => {
    if (event.pointerType === 'touch') return;
    const onElement = event.composedPath().includes(element);
    if (onElement) trackPointer(element, state, event);
    if (state.capture ? !belongsToPage(event) : onElement && !claimsClick()) setButtons(event.buttons);
  };
  // A second button's press or release arrives as a move, so each event is read for the state of all buttons.
  const follow = (event: PointerEvent): void => {
    if (event.pointerType === 'touch') return;
    const locked = document.pointerLockElement === element;
    if (dragging) setButtons(event.buttons);
    if (!locked) {
      trackPointer(element, state, event);
      state.pointer.inside &&= dragging || event.composedPath().includes(element);
    }
    if (event.type !== 'pointermove' || !(locked || dragging)) return;
    state.lookX += event.movementX;
    state.lookY += event.movementY;
  };
  window.addEventListener('pointerdown', press, { signal, capture: true });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    window.addEventListener(type, follow, { signal, capture: true });
  }
  window.addEventListener('blur', () => (dragging = false), { signal });
  element.addEventListener('pointerleave', () => (state.pointer.inside = false), { signal });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  listenToWheel(element, state, signal);
}

function listenToWheel(element: HTMLElement, state: DeviceState, signal: AbortSignal): void {
  let sinceTap = 0;
  let lastTime = -Infinity;
  const turn = (event: WheelEvent): void => {
    const onElement = event.composedPath().includes(element);
    if (event.deltaY === 0 || !(state.capture || (onElement && state.enabled))) return;
    if (onElement) event.preventDefault();
    const notches = event.deltaY / NOTCH[event.deltaMode];
    state.wheel += notches;
    sinceTap += notches;
    if (Math.abs(sinceTap) >= 1 || event.timeStamp - lastTime > WHEEL_PAUSE_MS) {
      state.tap(notches < 0 ? 'WheelUp' : 'WheelDown');
      sinceTap = 0;
    }
    lastTime = event.timeStamp;
  };
  // Only the element's listener may block scrolling: a blocking one on the window would slow the whole page's.
  element.addEventListener('wheel', turn, { signal, passive: false });
  window.addEventListener('wheel', (event) => event.composedPath().includes(element) || turn(event), { signal });
}
