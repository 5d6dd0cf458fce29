import type { Bindings } from './controls';

/** A family of devices. The mouse counts as `keyboard`. */
export type InputDevice = 'keyboard' | 'gamepad' | 'touch';

/** Options of {@link createInput}. */
export interface InputOptions {
  /** Actions to add to {@link DEFAULT_ACTIONS}, or to replace there. */
  actions?: Bindings;
  /** Locks the pointer on a click, which then triggers nothing else. @defaultValue false */
  pointerLock?: boolean;
  /** Seconds over which mouse and touch movement is spread; 0 is raw. @defaultValue 0.015 */
  smoothing?: number;
  /** The share of a stick's travel that is ignored. @defaultValue 0.15 */
  deadZone?: number;
  /** Whether keys count anywhere on the page, or only while the element has the focus. @defaultValue 'page' */
  keys?: 'page' | 'focus';
}

/** Polled keyboard, mouse, gamepad and touch. Wherever a `name` is asked for, give an action or a control. */
export interface Input {
  /** The element that the mouse and fingers act on. */
  readonly element: HTMLElement;
  /** True while it is held. A tap shorter than a step is down for one step. */
  down(name: string): boolean;
  /** True for the one step in which it went down. */
  pressed(name: string): boolean;
  /** True for the one step in which it came up. */
  released(name: string): boolean;
  /** How far it is held, from 0 to 1. Sticks and triggers give the values between. */
  value(name: string): number;
  /** The value of `positive` less that of `negative`. */
  axis(negative: string, positive: string): number;
  /** Notches that the wheel turned in this step, positive toward the player. Trackpads give fractions. */
  readonly wheel: number;
  /** Smoothed CSS pixels that the locked or dragged mouse, or the fingers, moved in this frame. Read it in `draw`. */
  readonly look: {
    /** To the right. */
    readonly x: number;
    /** Downward. */
    readonly y: number;
  };
  /** The factor by which two fingers spread in this frame; 1 for no change. Read it in `draw`. */
  readonly pinch: number;
  /** The number of fingers on the element. */
  readonly touches: number;
  /** Where the mouse or the finger is. */
  readonly pointer: {
    /** CSS pixels from the element's left edge. */
    readonly x: number;
    /** CSS pixels from the element's top edge. */
    readonly y: number;
    /** True while it is over the element. */
    readonly inside: boolean;
  };
  /** The device on which something was last pressed. On a phone or a tablet it starts as `touch`. */
  readonly device: InputDevice;
  /** Set false while a menu is open: nothing is down, and the page gets its keys back. */
  enabled: boolean;
  /** See {@link InputOptions.smoothing}. */
  smoothing: number;
  /** See {@link InputOptions.deadZone}. */
  deadZone: number;
  /** See {@link InputOptions.pointerLock}. */
  pointerLock: boolean;
  /** True while the pointer is locked to the element. */
  readonly locked: boolean;
  /** Asks for pointer lock, and tells whether the browser gave it. Call it from a click or a key press. */
  lockPointer(): Promise<boolean>;
  /** Gives the pointer back. */
  unlockPointer(): void;
  /** The controls of every action, as they are now. */
  readonly bindings: Bindings;
  /** Replaces an action's controls, or adds a new action. */
  bind(action: string, controls: readonly string[]): void;
  /**
   * Waits for the next control to be pressed, and keeps that press from the game. A left click on one of the page's
   * buttons, links or fields does not count. Gives `undefined` on abort.
   */
  nextControl(signal?: AbortSignal): Promise<string | undefined>;
  /** The bindings that differ from the initial ones, as versioned text for `localStorage`. */
  saveBindings(): string;
  /** Applies saved bindings, skipping actions that the game no longer has. Bad text throws and changes nothing. */
  loadBindings(text: string): void;
  /** Goes back to the initial bindings. */
  resetBindings(): void;
  /** Holds an action at a value from 0 to 1 until told otherwise, as an on-screen control or a test does. */
  hold(action: string, value: number): void;
  /** Starts a new step. A game calls this for you. */
  poll(): void;
  /** Starts a new frame, `dt` seconds after the last, for `look` and `pinch`. A game calls this for you. */
  pollLook(dt: number): void;
  /** Removes every listener. */
  dispose(): void;
}
