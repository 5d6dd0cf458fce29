import { describeControl, type Input } from '@engine/render-babylon';
import { ACTION_LABELS } from '../play/actions';
import { byId, make } from './dom';

const onPad = (control: string): boolean => control.startsWith('Pad');

function keyCap(control: string): HTMLElement {
  return make('kbd', control === 'Equal' ? '+' : describeControl(control));
}

/** An action's controls on the device in use. */
function keyCaps(input: Input, action: string): HTMLElement[] {
  return input.bindings[action].filter((control) => onPad(control) === (input.device === 'gamepad')).map(keyCap);
}

/** Lists the controls in the help. */
export function listKeys(input: Input): void {
  const rows = Object.entries({ ...ACTION_LABELS, menu: 'Menu' });
  byId('help-keys').replaceChildren(
    make('dt', 'Look and aim'),
    make('dd', make('kbd', { keyboard: 'Mouse', gamepad: 'Right stick', touch: 'Drag' }[input.device])),
    ...rows.flatMap(([action, label]) => [make('dt', label), make('dd', ...keyCaps(input, action))]),
  );
}

/** The few controls that a new player needs, as list items. */
export function describeBasics(input: Input): HTMLElement[] {
  const first = (action: string): HTMLElement[] => keyCaps(input, action).slice(0, 1);
  const walking =
    input.device === 'gamepad' ? [make('kbd', 'Left stick')] : ['forward', 'left', 'back', 'right'].flatMap(first);
  return [
    make('li', ...walking, 'Move'),
    ...Object.entries({ fire: 'Fire', flare: 'Flare', swap: 'Switch weapon', help: 'All controls' })
      .filter(([action]) => first(action).length > 0)
      .map(([action, label]) => make('li', ...first(action), label)),
  ];
}

/** Lists the controls in the settings, each as a button that rebinds it. */
export function listRebindableKeys(input: Input, onRebound: () => void): void {
  const rebind = async (button: HTMLElement, action: string, index: number): Promise<void> => {
    const closed = new AbortController();
    byId('settings').addEventListener('close', () => closed.abort(), { signal: closed.signal });
    button.className = 'listening';
    button.replaceChildren(make('kbd', 'Press a key…'));
    const control = await input.nextControl(closed.signal);
    closed.abort();
    if (control && !input.bindings.menu.includes(control)) {
      swapControl(input, action, index, control);
      onRebound();
    }
    listRebindableKeys(input, onRebound);
    document.querySelector<HTMLElement>(`[data-binding="${action} ${index}"]`)?.focus();
  };
  const buttons = (action: string): HTMLElement[] =>
    input.bindings[action].flatMap((control, index) => {
      if (onPad(control) !== (input.device === 'gamepad')) return [];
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
  if (onPad(old) !== onPad(control)) return;
  for (const [name, controls] of Object.entries(input.bindings)) {
    const swapped = controls.map((each, i) =>
      name === action && i === index ? control : each === control ? old : each,
    );
    input.bind(name, swapped);
  }
}
