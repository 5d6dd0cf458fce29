import type { Bindings, Input } from '@engine/render-babylon';

/** The game's own actions. Walking, looking and jumping come with the shell. */
export const ACTIONS: Bindings = {
  fire: ['MouseLeft', 'PadRT'],
  flare: ['MouseRight', 'KeyF', 'PadLT'],
  crouch: ['ShiftLeft', 'KeyC', 'PadLB'],
  reload: ['KeyR', 'PadX'],
  swap: ['Digit0', 'KeyQ', 'PadY'],
  scores: ['Tab', 'PadBack'],
  brighter: ['+', '=', 'PadUp'],
  darker: ['-', 'PadDown'],
  help: ['KeyH'],
  fullscreen: ['KeyG'],
  menu: ['Escape', 'PadStart'],
};

/** The actions that a player can rebind, in the order in which they are listed. */
export const ACTION_LABELS: Record<string, string> = {
  forward: 'Forward',
  back: 'Back',
  left: 'Strafe left',
  right: 'Strafe right',
  jump: 'Jump',
  crouch: 'Crouch, slide or climb',
  fire: 'Fire',
  flare: 'Throw a flare',
  reload: 'Reload',
  swap: 'Next weapon (or wheel, 1 to 4)',
  scores: 'Scoreboard',
  brighter: 'Toward day',
  darker: 'Toward night',
  help: 'Help',
  fullscreen: 'Fullscreen',
};

/** The actions with a button on a touch screen, from the nearest to the thumb. Each has an icon in index.html. */
export const TOUCH_LABELS: Record<string, string> = {
  fire: 'Fire',
  crouch: 'Slide',
  jump: 'Jump',
  swap: 'Next weapon',
  flare: 'Flare',
  reload: 'Reload',
};

const SPARE_CONTROLS = ['KeyX', 'KeyZ', 'KeyV', 'KeyB', 'PadRB', 'PadB', 'PadLS'];

export const isOnPad = (control: string): boolean => control.startsWith('Pad');

/** Whether any action has this control. */
export function isBound(input: Input, control: string): boolean {
  return Object.values(input.bindings).some((controls) => controls.includes(control));
}

/** Applies saved keys, or the usual ones for empty text. Where saved keys have taken one of Crouch's, it gets a spare. */
export function useSavedKeys(input: Input, saved: string): void {
  if (saved) input.loadBindings(saved);
  else input.resetBindings();
  const { crouch, ...others } = input.bindings;
  const taken = Object.values(others).flat();
  const spares = SPARE_CONTROLS.filter((control) => !isBound(input, control));
  const replace = (control: string): string[] => {
    const at = spares.findIndex((spare) => isOnPad(spare) === isOnPad(control));
    return at < 0 ? [] : spares.splice(at, 1);
  };
  input.bind(
    'crouch',
    crouch.flatMap((control) => (taken.includes(control) ? replace(control) : [control])),
  );
}
