import type { Bindings, TouchButton } from '@engine/render-babylon';

/** The game's own actions. Walking, looking and jumping come with the shell. */
export const ACTIONS: Bindings = {
  fire: ['MouseLeft', 'PadRT'],
  flare: ['MouseRight', 'KeyF', 'PadLT'],
  crouch: ['ShiftLeft', 'KeyC', 'PadLB'],
  reload: ['KeyR', 'PadX'],
  swap: ['Digit0', 'KeyQ', 'PadY'],
  scores: ['Tab', 'PadBack'],
  brighter: ['Equal', 'NumpadAdd', 'PadUp'],
  darker: ['Minus', 'NumpadSubtract', 'PadDown'],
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
  swap: 'Switch weapon (or wheel)',
  scores: 'Scoreboard',
  brighter: 'Toward day',
  darker: 'Toward night',
  help: 'Help',
  fullscreen: 'Fullscreen',
};

export const TOUCH_BUTTONS: TouchButton[] = [
  { action: 'fire', label: 'Fire' },
  { action: 'jump', label: 'Jump' },
  { action: 'flare', label: 'Flare' },
  { action: 'swap', label: 'Switch' },
  { action: 'reload', label: 'Reload' },
];
