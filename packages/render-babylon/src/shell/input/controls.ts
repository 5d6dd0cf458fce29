/**
 * The controls that trigger each named action. A control is a `KeyboardEvent.code` such as `KeyW`, or one of
 * `MouseLeft`, `MouseMiddle`, `MouseRight`, `WheelUp`, `WheelDown`, `Touch`, and the gamepad's `Pad…` names. A code is a
 * place on the keyboard. A punctuation mark such as `+` is whichever key types it, unless that key's code is bound.
 */
export type Bindings = Readonly<Record<string, readonly string[]>>;

/** The actions that every input starts with: WASD, arrows and both sticks. */
export const DEFAULT_ACTIONS: Bindings = {
  forward: ['KeyW', 'ArrowUp', 'PadLeftStickUp'],
  back: ['KeyS', 'ArrowDown', 'PadLeftStickDown'],
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight'],
  jump: ['Space', 'PadA'],
  lookUp: ['PadRightStickUp'],
  lookDown: ['PadRightStickDown'],
  lookLeft: ['PadRightStickLeft'],
  lookRight: ['PadRightStickRight'],
};

/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];

/** In the order of the standard gamepad mapping. */
// prettier-ignore
export const PAD_BUTTONS = [
  'PadA', 'PadB', 'PadX', 'PadY', 'PadLB', 'PadRB', 'PadLT', 'PadRT',
  'PadBack', 'PadStart', 'PadLS', 'PadRS', 'PadUp', 'PadDown', 'PadLeft', 'PadRight',
];

/** The negative and the positive half of each axis of the standard gamepad mapping. */
// prettier-ignore
export const PAD_HALF_AXES = [
  'PadLeftStickLeft', 'PadLeftStickRight', 'PadLeftStickUp', 'PadLeftStickDown',
  'PadRightStickLeft', 'PadRightStickRight', 'PadRightStickUp', 'PadRightStickDown',
];

const KEY_CODE =
  /^(Key[A-Z]|Digit\d|F\d\d?|Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Meta|Bracket)(Left|Right)|(Numpad|Intl|Lang|Media|Audio|Browser|Launch)\w+|Space|Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|Minus|Equal|Comma|Period|Slash|Backslash|Semicolon|Quote|Backquote|ContextMenu|Pause|PrintScreen|Convert|NonConvert|KanaMode|Help)$/;

/** Whether it is one of ASCII's punctuation marks, which lie on different keys in different countries. */
export function isPunctuation(name: string): boolean {
  return /^[!-/:-@[-`{-~]$/.test(name);
}

export function isControl(name: unknown): name is string {
  return (
    typeof name === 'string' &&
    (KEY_CODE.test(name) ||
      isPunctuation(name) ||
      /^(Wheel(Up|Down)|Touch)$/.test(name) ||
      MOUSE_BUTTONS.includes(name) ||
      PAD_BUTTONS.includes(name) ||
      PAD_HALF_AXES.includes(name))
  );
}

const SYMBOLS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  MouseLeft: 'Left click',
  MouseMiddle: 'Middle click',
  MouseRight: 'Right click',
  Minus: '-',
  Equal: '=',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Backquote: '`',
  BracketLeft: '[',
  BracketRight: ']',
  NumpadAdd: 'Numpad +',
  NumpadSubtract: 'Numpad -',
};

/**
 * Names a control for a player to read. Keys are named as on a US keyboard.
 * @example describeControl('KeyW'); // 'W'
 */
export function describeControl(control: string): string {
  if (Object.hasOwn(SYMBOLS, control)) return SYMBOLS[control];
  return control
    .replace(/^(Key|Digit)/, '')
    .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$2$1')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2');
}
