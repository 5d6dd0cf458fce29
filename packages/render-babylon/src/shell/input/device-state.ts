import type { InputDevice } from './input';

/** An analogue control counts as down from here on. */
export const DOWN_THRESHOLD = 0.5;

/** What one step sees of a control or an action. */
export class Reading {
  value = 0;
  pressed = false;
  released = false;
}

/** One control. Devices write to it at any time; `poll` turns that into a reading, losing no tap. */
export class Control extends Reading {
  level = 0;
  private peak = 0;
  private wentDown = false;

  /** Returns true when this takes the control down. */
  set(level: number): boolean {
    const goesDown = level >= DOWN_THRESHOLD && this.level < DOWN_THRESHOLD;
    this.level = level;
    if (goesDown) {
      this.wentDown = true;
      this.peak = level;
    }
    return goesDown;
  }

  poll(): void {
    const value = Math.max(this.level, this.peak);
    this.pressed = this.wentDown;
    this.released = this.value >= DOWN_THRESHOLD && value < DOWN_THRESHOLD;
    this.value = value;
    this.forgetTap();
  }

  forgetTap(): void {
    this.peak = 0;
    this.wentDown = false;
  }
}

/** Everything that the devices have said since the last poll. */
export class DeviceState {
  readonly controls: Control[] = [];
  readonly pointer = { x: 0, y: 0, inside: false };
  device: InputDevice = 'keyboard';
  enabled = true;
  focused = true;
  lookX = 0;
  lookY = 0;
  pinch = 1;
  wheel = 0;
  touches = 0;
  /** While set, the next control to go down is handed here and not to the game. */
  capture: ((control: string) => void) | undefined;
  private readonly byName = new Map<string, Control>();

  control(name: string): Control {
    let control = this.byName.get(name);
    if (!control) {
      control = new Control();
      this.byName.set(name, control);
      this.controls.push(control);
    }
    return control;
  }

  set(name: string, level: number, device: InputDevice): void {
    const control = this.control(name);
    if (!control.set(level)) return;
    this.device = device;
    if (!this.capture) return;
    control.forgetTap();
    this.capture(name);
  }

  tap(name: string): void {
    this.set(name, 1, 'keyboard');
    this.set(name, 0, 'keyboard');
  }

  releaseAll(): void {
    for (const control of this.controls) control.level = 0;
    this.lookX = this.lookY = this.wheel = 0;
  }
}
