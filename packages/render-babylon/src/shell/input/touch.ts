import type { DeviceState } from './device-state';
import { trackPointer } from './mouse';

/** On-screen buttons on which a finger also counts as being on an input's element. */
export const lookSurfaces = new WeakMap<EventTarget, HTMLElement>();

/**
 * Fingers on the element look around, and two of them pinch. Returns what adds their movement to the look, once a frame.
 * That is a mean weighted by how far each went: a finger at rest then does not slow another, two that move together
 * count as one, and an even pinch cancels out.
 */
export function listenToTouch(element: HTMLElement, state: DeviceState, signal: AbortSignal): () => void {
  const fingers = new Map<number, { x: number; y: number; dx: number; dy: number }>();
  const addToLook = (): void => {
    if (fingers.size === 0) return;
    let travel = 0;
    for (const { dx, dy } of fingers.values()) travel += Math.hypot(dx, dy);
    if (travel === 0) return;
    for (const finger of fingers.values()) {
      const weight = Math.hypot(finger.dx, finger.dy) / travel;
      state.lookX += finger.dx * weight;
      state.lookY += finger.dy * weight;
      finger.dx = finger.dy = 0;
    }
  };
  const spread = (): number => {
    const [a, b] = fingers.values();
    return b ? Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) : 1;
  };
  const count = (): void => {
    state.touches = fingers.size;
    state.set('Touch', Math.min(1, fingers.size), 'touch');
  };
  const press = (event: PointerEvent): void => {
    state.device = event.pointerType === 'touch' ? 'touch' : 'keyboard';
    const onElement = event.composedPath().some((part) => part === element || lookSurfaces.get(part) === element);
    if (event.pointerType !== 'touch' || !onElement) return;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY, dx: 0, dy: 0 });
    trackPointer(element, state, event);
    count();
  };
  const move = (event: PointerEvent): void => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const before = spread();
    finger.dx += event.clientX - finger.x;
    finger.dy += event.clientY - finger.y;
    finger.x = event.clientX;
    finger.y = event.clientY;
    state.pinch *= spread() / before;
    if (fingers.size === 1) trackPointer(element, state, event);
  };
  const lift = (event: PointerEvent): void => {
    if (!fingers.has(event.pointerId)) return;
    addToLook();
    fingers.delete(event.pointerId);
    count();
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

  if (matchMedia('(pointer: coarse)').matches) state.device = 'touch';
  const { touchAction } = element.style;
  element.style.touchAction = 'none';
  signal.addEventListener('abort', () => (element.style.touchAction = touchAction));
  return addToLook;
}
