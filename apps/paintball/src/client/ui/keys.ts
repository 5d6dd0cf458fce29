import { describeControl, type Input } from '@engine/render-babylon';
import { ACTION_LABELS, isOnPad, TOUCH_LABELS } from '../play/actions';
import { byId, make } from './dom';

function keyCap(control: string): HTMLElement {
  return make('kbd', describeControl(control));
}

/** The picture on an action's touch button. */
export function iconOf(action: string): Element {
  const [svg, use] = ['svg', 'use'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  use.setAttribute('href', `#do-${action}`);
  svg.classList.add('icon');
  svg.append(use);
  return svg;
}

/** What to press for an action, or for `move`, on the device in use. */
export function describeAction(input: Input, action: string): Element[] {
  if (action !== 'move') return input.device === 'touch' ? [iconOf(action)] : keyCaps(input, action).slice(0, 1);
  if (input.device !== 'keyboard') return [make('kbd', input.device === 'touch' ? 'the stick' : 'Left stick')];
  return ['forward', 'left', 'back', 'right'].flatMap((each) => describeAction(input, each));
}

/** An action's controls on the device in use. */
function keyCaps(input: Input, action: string): HTMLElement[] {
  return input.bindings[action].filter((control) => isOnPad(control) === (input.device === 'gamepad')).map(keyCap);
}

/** Lists the controls in the help: keys, or on a touch screen its buttons. */
export function listKeys(input: Input): void {
  const isTouch = input.device === 'touch';
  const labels = isTouch
    ? { move: 'Move', ...TOUCH_LABELS, crouch: ACTION_LABELS.crouch }
    : { ...ACTION_LABELS, menu: 'Menu' };
  byId('help-keys').replaceChildren(
    make('dt', 'Look and aim'),
    make('dd', make('kbd', { keyboard: 'Mouse', gamepad: 'Right stick', touch: 'Drag' }[input.device])),
    ...Object.entries(labels).flatMap(([action, label]) => [
      make('dt', label),
      make('dd', ...(isTouch ? describeAction : keyCaps)(input, action)),
    ]),
  );
}

/** The few controls that a new player needs, as list items. */
export function describeBasics(input: Input): HTMLElement[] {
  const first = (action: string): HTMLElement[] => keyCaps(input, action).slice(0, 1);
  return [
    make('li', ...describeAction(input, 'move'), 'Move'),
    ...Object.entries({ fire: 'Fire', crouch: 'Slide', flare: 'Flare', swap: 'Next weapon', help: 'All controls' })
      .filter(([action]) => first(action).length > 0)
      .map(([action, label]) => make('li', ...first(action), label)),
  ];
}

/** Lists the controls in the settings, each as a button that rebinds it. */
export function listRebindableKeys(input: Input, onRebound: () => void): void {
  let listening: HTMLElement | undefined;
  const rebind = async (button: HTMLElement, action: string, index: number): Promise<void> => {
    if (button === listening) return;
    listening = button;
    const closed = new AbortController();
    byId('settings').addEventListener('close', () => closed.abort(), { signal: closed.signal });
    button.className = 'listening';
    // A left click is far more often a slip than a choice, so it is chosen with a button of its own.
    let wantsLeftClick = false;
    const chooseLeftClick = (): void => {
      wantsLeftClick = true;
      closed.abort();
    };
    byId('use-left-click').addEventListener('click', chooseLeftClick, { signal: closed.signal });
    const pressed = await input.nextControl(closed.signal);
    const control = wantsLeftClick ? 'MouseLeft' : pressed === 'MouseLeft' ? undefined : pressed;
    closed.abort();
    button.className = '';
    // Another key was clicked, and waits in its turn.
    if (listening !== button) return;
    if (control && !input.bindings.menu.includes(control)) {
      swapControl(input, action, index, control);
      onRebound();
    }
    listRebindableKeys(input, onRebound);
    document.querySelector<HTMLElement>(`[data-binding="${action} ${index}"]`)?.focus();
  };
  const buttons = (action: string): HTMLElement[] =>
    input.bindings[action].flatMap((control, index) => {
      if (isOnPad(control) !== (input.device === 'gamepad')) return [];
      const button = make('button', keyCap(control));
      button.dataset.binding = `${action} ${index}`;
      button.addEventListener('click', () => void rebind(button, action, index));
      return [button];
    });
  byId('settings-keys').replaceChildren(
    ...Object.entries(ACTION_LABELS).flatMap(([action, label]) => [make('dt', label), make('dd', ...buttons(action))]),
  );
}

/** An action that had the new control gets the old one, so that none is left without and no key does two things. */
function swapControl(input: Input, action: string, index: number, control: string): void {
  const old = input.bindings[action][index];
  if (isOnPad(old) !== isOnPad(control)) return;
  for (const [name, controls] of Object.entries(input.bindings)) {
    const swapped = controls.map((each, i) =>
      name === action && i === index ? control : each === control ? old : each,
    );
    input.bind(name, swapped);
  }
}
