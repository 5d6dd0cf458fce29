import type { DeviceState } from './device-state';
import { trackPointer } from './mouse';

/** On-screen buttons on which a finger also counts as being on an input's element. */
export const lookSurfaces = new WeakMap<EventTarget, HTMLElement>();

/** Fingers on the element: their mean movement looks around, and two of them pinch. */
export function listenToTouch(element: HTMLElement, state: DeviceState, signal: AbortSignal): void {
  const fingers = new Map<number, { x: number; y: number }>();
  const spread = (): number => {
    const [a, b] = fingers.values();
    return b ? Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) : 1;
  };
  const count = (): void => {
    state.touches = fingers.size;
    state.set('Touch', Math.min(1, fingers.size), 'touch');
  };
  const press = (event: PointerEvent): void => {
    const onElement = event.composedPath().some((part) => part === element || lookSurfaces.get(part) === element);
    if (event.pointerType !== 'touch' || !onElement) return;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    trackPointer(element, state, event);
    count();
  };
  const move = (event: PointerEvent): void => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const before = spread();
    state.lookX += (event.clientX - finger.x) / fingers.size;
    state.lookY += (event.clientY - finger.y) / fingers.size;
    finger.x = event.clientX;
    finger.y = event.clientY;
    state.pinch *= spread() / before;
    if (fingers.size === 1) trackPointer(element, state, event);
  };
  const lift = (event: PointerEvent): void => {
    if (fingers.delete(event.pointerId)) count();
  };
  const liftAll = (): void => {
    fingers.clear();
    count();
  };
  window.addEventListener('pointerdown', press, { signal, capture: true });
  window.addEventListener('pointermove', move, { signal, capture: true });
  window.addEventListener('pointerup', lift, { signal, capture: true });
  window.addEventListener('pointercancel', lift, { signal, capture: true });
  window.addEventListener('blur', liftAll, { signal });

  const { touchAction } = element.style;
  element.style.touchAction = 'none';
  signal.addEventListener('abort', () => (element.style.touchAction = touchAction));
}
