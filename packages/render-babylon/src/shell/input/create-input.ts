import { EngineError } from '@engine/math';
import { checkChoice, checkRange } from '@engine/math/check';
import { checkControls, readBindings, writeBindings } from './bindings';
import { DEFAULT_ACTIONS, isControl, type Bindings } from './controls';
import { DeviceState, DOWN_THRESHOLD, Reading, type Control } from './device-state';
import { DEFAULT_DEAD_ZONE, listenToGamepads } from './gamepad';
import type { Input, InputDevice, InputOptions } from './input';
import { listenToKeyboard } from './keyboard';
import { listenToMouse } from './mouse';
import { listenToTouch } from './touch';

/**
 * Listens to keyboard, mouse, gamepad and touch. Call `poll()` before each step, and `pollLook(dt)` before each frame.
 * @example const input = createInput(canvas, { actions: { fire: ['MouseLeft', 'PadRT'] } });
 */
export function createInput(element: HTMLElement, options: InputOptions = {}): Input {
  return new PolledInput(element, options);
}

class Action extends Reading {
  names: readonly string[] = [];
  /** The bound controls, after the one that `hold` drives. */
  controls: Control[] = [];
  initial: readonly string[] = [];

  poll(): void {
    let value = 0;
    let pressed = false;
    for (let i = 0; i < this.controls.length; i++) {
      value = Math.max(value, this.controls[i].value);
      pressed ||= this.controls[i].pressed;
    }
    this.pressed = pressed;
    this.released = this.value >= DOWN_THRESHOLD && value < DOWN_THRESHOLD;
    this.value = value;
  }
}

class PolledInput implements Input {
  readonly look = { x: 0, y: 0 };
  pinch = 1;
  wheel = 0;
  smoothing: number;
  deadZone: number;
  pointerLock: boolean;
  private readonly state = new DeviceState();
  private readonly readings = new Map<string, Reading>();
  private readonly actions = new Map<string, Action>();
  private readonly actionList: Action[] = [];
  private readonly listeners = new AbortController();
  private readonly readGamepads: (deadZone: number) => void;
  private readonly readFingers: () => void;
  private cancelCapture: (() => void) | undefined;
  /** The control that `nextControl` took, hidden from the game until it is let go. */
  private captured: Control | undefined;
  private lockRefused = false;

  constructor(
    readonly element: HTMLElement,
    { actions, pointerLock = false, smoothing = 0.015, deadZone = DEFAULT_DEAD_ZONE, keys = 'page' }: InputOptions,
  ) {
    checkChoice('keys', keys, ['page', 'focus']);
    this.pointerLock = pointerLock;
    this.smoothing = checkRange('smoothing', smoothing, 0, 10);
    this.deadZone = checkRange('deadZone', deadZone, 0, 0.99);
    for (const [action, controls] of Object.entries({ ...DEFAULT_ACTIONS, ...actions })) this.bind(action, controls);

    const { state } = this;
    const { signal } = this.listeners;
    if (keys === 'focus' && element.tabIndex < 0) element.tabIndex = 0;
    const isBound = (control: string): boolean => this.actionList.some(({ names }) => names.includes(control));
    listenToKeyboard(keys === 'page' ? window : element, state, isBound, signal);
    listenToMouse(element, state, () => this.claimClick(), signal);
    this.readFingers = listenToTouch(element, state, signal);
    this.readGamepads = listenToGamepads(state, signal);

    // Each of these can swallow the release of a key.
    const releaseAll = (): void => state.releaseAll();
    window.addEventListener('blur', releaseAll, { signal });
    document.addEventListener('visibilitychange', releaseAll, { signal });
    window.addEventListener('contextmenu', (event) => event.defaultPrevented || releaseAll(), { signal });
    window.addEventListener('blur', () => (state.focused = false), { signal });
    window.addEventListener('focus', () => (state.focused = true), { signal });
  }

  get pointer(): Input['pointer'] {
    return this.state.pointer;
  }

  get touches(): number {
    return this.state.touches;
  }

  get device(): InputDevice {
    return this.state.device;
  }

  get enabled(): boolean {
    return this.state.enabled;
  }

  set enabled(enabled: boolean) {
    // A paused game does not poll, and what was tapped in its menu must not fire afterwards.
    if (enabled && !this.state.enabled) this.forgetTaps();
    this.state.enabled = enabled;
  }

  get locked(): boolean {
    return document.pointerLockElement === this.element;
  }

  get bindings(): Bindings {
    return Object.fromEntries([...this.actions].map(([name, { names }]) => [name, names]));
  }

  down(name: string): boolean {
    return this.read(name).value >= DOWN_THRESHOLD;
  }

  pressed(name: string): boolean {
    return this.read(name).pressed;
  }

  released(name: string): boolean {
    return this.read(name).released;
  }

  value(name: string): number {
    return this.read(name).value;
  }

  axis(negative: string, positive: string): number {
    return this.read(positive).value - this.read(negative).value;
  }

  bind(name: string, controls: readonly string[]): void {
    checkControls(name, controls);
    let action = this.actions.get(name);
    if (!action) {
      action = new Action();
      action.initial = [...controls];
      this.actions.set(name, action);
      this.readings.set(name, action);
      this.actionList.push(action);
    }
    action.names = Object.freeze([...controls]);
    action.controls = [`held:${name}`, ...controls].map((control) => this.state.control(control));
  }

  hold(name: string, value: number): void {
    const action = this.actions.get(name);
    if (!action) throw this.unknown(name);
    action.controls[0].set(value > 0 ? Math.min(1, value) : 0);
  }

  saveBindings(): string {
    const changed = [...this.actions].filter(([, { names, initial }]) => names.join() !== initial.join());
    return writeBindings(Object.fromEntries(changed.map(([name, { names }]) => [name, names])));
  }

  loadBindings(text: string): void {
    const saved = readBindings(text);
    for (const [name, { initial }] of this.actions) this.bind(name, Object.hasOwn(saved, name) ? saved[name] : initial);
  }

  resetBindings(): void {
    for (const [name, { initial }] of this.actions) this.bind(name, initial);
  }

  nextControl(signal?: AbortSignal): Promise<string | undefined> {
    this.cancelCapture?.();
    if (signal?.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const cancel = (): void => finish(undefined);
      const finish = (control: string | undefined): void => {
        signal?.removeEventListener('abort', cancel);
        this.state.capture = this.cancelCapture = undefined;
        this.captured = control ? this.state.control(control) : undefined;
        resolve(control);
      };
      signal?.addEventListener('abort', cancel);
      this.cancelCapture = cancel;
      this.state.capture = finish;
    });
  }

  async lockPointer(): Promise<boolean> {
    try {
      await this.element.requestPointerLock();
      this.lockRefused = false;
    } catch {
      this.lockRefused = true;
    }
    return !this.lockRefused;
  }

  unlockPointer(): void {
    if (this.locked) document.exitPointerLock();
  }

  poll(): void {
    const { state } = this;
    this.readGamepads(this.deadZone);
    if (this.captured?.level === 0) this.captured = undefined;
    for (let i = 0; i < state.controls.length; i++) {
      const control = state.controls[i];
      control.poll();
      if (state.enabled && control !== this.captured) continue;
      control.value = 0;
      control.pressed = false;
    }
    for (let i = 0; i < this.actionList.length; i++) this.actionList[i].poll();
    this.wheel = state.enabled ? state.wheel : 0;
    state.wheel = 0;
  }

  pollLook(dt: number): void {
    const { state, look } = this;
    if (state.capture) this.readGamepads(this.deadZone); // A menu that rebinds may have paused the steps.
    this.readFingers();
    if (!state.enabled) state.lookX = state.lookY = 0;
    // What is not handed out now stays for later frames, so smoothing never changes how far the view turns.
    const share = this.smoothing > 0 ? 1 - Math.exp(-dt / this.smoothing) : 1;
    look.x = Math.abs(state.lookX) < 0.01 ? state.lookX : state.lookX * share;
    look.y = Math.abs(state.lookY) < 0.01 ? state.lookY : state.lookY * share;
    state.lookX -= look.x;
    state.lookY -= look.y;
    this.pinch = state.enabled ? state.pinch : 1;
    state.pinch = 1;
  }

  dispose(): void {
    this.cancelCapture?.();
    this.unlockPointer();
    this.listeners.abort();
    this.state.releaseAll();
  }

  private forgetTaps(): void {
    for (const control of this.state.controls) control.forgetTap();
    this.state.wheel = 0;
  }

  private claimClick(): boolean {
    if (!this.pointerLock || !this.enabled || this.locked) return false;
    // Where the lock is never given, as in some frames, clicks must still reach the game.
    const claimed = !this.lockRefused;
    void this.lockPointer();
    return claimed;
  }

  private read(name: string): Reading {
    let reading = this.readings.get(name);
    if (!reading) {
      if (!isControl(name)) throw this.unknown(name);
      reading = this.state.control(name);
      this.readings.set(name, reading);
    }
    return reading;
  }

  private unknown(name: string): EngineError {
    const known = [...this.actions.keys()].join(', ');
    return new EngineError('UNKNOWN_ACTION', `There is no action "${name}". Bind it first, or use one of: ${known}.`);
  }
}
