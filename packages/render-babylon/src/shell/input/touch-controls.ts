import type { Input } from './input';
import { lookSurfaces } from './touch';

/** An on-screen button. */
export interface TouchButton {
  /** The action that it holds. */
  action: string;
  /** The text on it. @defaultValue the action's name */
  label?: string;
  /** A picture, such as an `<svg>`, of which a copy is shown. The label is then only read out. @defaultValue none */
  icon?: Element;
  /** Dragging from it also looks around, so that one thumb can fire and aim. @defaultValue true for the first button */
  look?: boolean;
}

/** Options of {@link createTouchControls}. */
export interface TouchControlsOptions {
  /** Shows a stick for `forward`, `back`, `left` and `right`. @defaultValue true */
  stick?: boolean;
  /** Buttons for the right thumb. The first is the largest and nearest. @defaultValue none */
  buttons?: readonly TouchButton[];
  /** `auto` shows the controls on touch screens, and hides them when a key or mouse is used. @defaultValue 'auto' */
  show?: 'auto' | 'always';
  /** Where the controls go in the page. @defaultValue the parent of the input's element */
  parent?: HTMLElement;
}

/** On-screen controls. */
export interface TouchControls {
  /** Their container, of class `touch-controls`. It holds a `.touch-stick` and a `.touch-button` for each button. */
  readonly element: HTMLElement;
  /** Set false to hide them whatever the device, as under a menu. */
  visible: boolean;
  /** Removes them, and lets go of what they held. */
  dispose(): void;
}

const STICK_RADIUS = 60;
const DISC =
  'position:absolute;box-sizing:border-box;border-radius:50%;border:2px solid #fff8;background:#0004;' +
  'display:grid;place-items:center;touch-action:none;pointer-events:auto;';

/**
 * Puts a stick and buttons on the screen. Dragging anywhere else already looks around.
 * @example createTouchControls(game.input, { buttons: [{ action: 'jump', label: 'Jump' }] });
 */
export function createTouchControls(input: Input, options: TouchControlsOptions = {}): TouchControls {
  const { stick = true, buttons = [], show = 'auto', parent = input.element.parentElement ?? document.body } = options;
  const actions = [...(stick ? ['forward', 'back', 'left', 'right'] : []), ...buttons.map(({ action }) => action)];
  const releaseAll = (): void => actions.forEach((action) => input.hold(action, 0));
  releaseAll(); // Throws now for an unknown action, not at the first touch.

  const element = createPart('touch-controls', 'position:absolute;inset:0;pointer-events:none;overflow:hidden;');
  element.style.cssText += 'color:#fff;font:600 14px system-ui,sans-serif;user-select:none;-webkit-user-select:none';
  if (stick) element.append(createStick(input));
  element.append(...buttons.map((button, index) => createButton(input, button, index)));
  parent.append(element);

  let visible = true;
  let touching = matchMedia('(pointer: coarse)').matches;
  const refresh = (): void => {
    const display = visible && (touching || show === 'always') ? 'block' : 'none';
    if (display === 'none' && element.style.display === 'block') releaseAll();
    element.style.display = display;
  };
  const noteDevice = (event: Event): void => {
    touching = (event as PointerEvent).pointerType === 'touch';
    refresh();
  };
  const listeners = new AbortController();
  window.addEventListener('pointerdown', noteDevice, { signal: listeners.signal, capture: true });
  window.addEventListener('keydown', noteDevice, { signal: listeners.signal });
  refresh();

  return {
    element,
    get visible() {
      return visible;
    },
    set visible(value) {
      visible = value;
      refresh();
    },
    dispose() {
      listeners.abort();
      element.remove();
      releaseAll();
    },
  };
}

function createPart(className: string, style: string): HTMLElement {
  const part = document.createElement('div');
  part.className = className;
  part.style.cssText = style;
  return part;
}

/** Reports the first finger on `part` for as long as it stays down, and then `undefined`. */
function followFinger(part: HTMLElement, report: (event: PointerEvent | undefined) => void): void {
  let finger: number | undefined;
  part.addEventListener('contextmenu', (event) => event.preventDefault());
  part.addEventListener('pointerdown', (event) => {
    if (finger !== undefined) return;
    finger = event.pointerId;
    part.setPointerCapture(finger);
    report(event);
  });
  part.addEventListener('pointermove', (event) => event.pointerId === finger && report(event));
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    part.addEventListener(type, (event) => {
      if (event.pointerId !== finger) return;
      finger = undefined;
      report(undefined);
    });
  }
}

function createStick(input: Input): HTMLElement {
  const size = 2 * STICK_RADIUS;
  const base = createPart('touch-stick', `${DISC}left:28px;bottom:28px;width:${size}px;height:${size}px`);
  const knob = createPart('touch-knob', 'width:52px;height:52px;border-radius:50%;background:#fffa');
  base.append(knob);
  followFinger(base, (event) => {
    const { left, top } = base.getBoundingClientRect();
    const dx = event ? event.clientX - left - STICK_RADIUS : 0;
    const dy = event ? event.clientY - top - STICK_RADIUS : 0;
    const reach = Math.max(STICK_RADIUS, Math.hypot(dx, dy));
    input.hold('left', -dx / reach);
    input.hold('right', dx / reach);
    input.hold('forward', -dy / reach);
    input.hold('back', dy / reach);
    knob.style.translate = `${(dx / reach) * STICK_RADIUS}px ${(dy / reach) * STICK_RADIUS}px`;
  });
  return base;
}

function createButton(input: Input, { action, label = action, icon, look }: TouchButton, index: number): HTMLElement {
  // The first button lies under the thumb, and the others fan out round it in rings of three. The outer rings
  // fill from the top, which keeps the second clear of the stick on an upright phone.
  const size = index === 0 ? 88 : 60;
  const distance = index === 0 ? 0 : 96 + 70 * Math.floor((index - 1) / 3);
  const place = (index + 2) % 3;
  const angle = index <= 3 ? (place * Math.PI) / 4 : Math.PI / 2 - (place * 76) / distance;
  const right = 72 + distance * Math.cos(angle) - size / 2;
  const bottom = 72 + distance * Math.sin(angle) - size / 2;
  const box = `right:${right}px;bottom:${bottom}px;width:${size}px;height:${size}px`;
  const button = createPart('touch-button', DISC + box);
  button.role = 'button';
  button.ariaLabel = label;
  button.append(icon?.cloneNode(true) ?? label);
  if (look ?? index === 0) lookSurfaces.set(button, input.element);
  followFinger(button, (event) => {
    input.hold(action, event ? 1 : 0);
    button.style.background = event ? '#fff6' : '#0004';
  });
  return button;
}
