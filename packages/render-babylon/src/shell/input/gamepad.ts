import { PAD_BUTTONS, PAD_HALF_AXES } from './controls';
import type { DeviceState } from './device-state';
import { UnmappedPad } from './unmapped-pad';

export const DEFAULT_DEAD_ZONE = 0.15;

const CONTROLS = /* @__PURE__ */ PAD_BUTTONS.concat(PAD_HALF_AXES);

/** Returns the function that reads all connected pads, as one, into the state. */
export function listenToGamepads(state: DeviceState, signal: AbortSignal): (deadZone: number) => void {
  const levels = new Float64Array(CONTROLS.length);
  // getGamepads allocates, so it is left alone until there is a pad.
  let connected = connectedPads().some(Boolean);
  const unmapped = new Map<number, UnmappedPad>();
  window.addEventListener('gamepadconnected', () => (connected = true), { signal });
  window.addEventListener('gamepaddisconnected', ({ gamepad }) => unmapped.delete(gamepad.index), { signal });

  return (deadZone) => {
    if (!connected) return;
    connected = false;
    levels.fill(0);
    for (const pad of connectedPads()) {
      if (!pad) continue;
      connected = true;
      if (pad.mapping === '' && !unmapped.has(pad.index)) unmapped.set(pad.index, new UnmappedPad(pad, deadZone));
      if (state.focused) readPad(pad, unmapped.get(pad.index), deadZone, levels);
    }
    for (let i = 0; i < CONTROLS.length; i++) state.set(CONTROLS[i], levels[i], 'gamepad');
  };
}

function connectedPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // Missing on insecure pages, and forbidden in some frames.
  }
}

function readPad(
  { buttons, axes }: Gamepad,
  unmapped: UnmappedPad | undefined,
  deadZone: number,
  levels: Float64Array,
): void {
  for (let i = 0; i < Math.min(buttons.length, PAD_BUTTONS.length); i++) {
    levels[i] = Math.max(levels[i], unmapped?.button(i, buttons[i].value) ?? buttons[i].value);
  }
  for (let stick = 0; stick < 4 && stick + 1 < axes.length; stick += 2) {
    const x = unmapped?.axis(stick, axes[stick], deadZone) ?? axes[stick];
    const y = unmapped?.axis(stick + 1, axes[stick + 1], deadZone) ?? axes[stick + 1];
    // A round dead zone keeps the stick's direction; one per axis would snap it to the axes.
    const tilt = Math.sqrt(x * x + y * y);
    if (tilt <= deadZone) continue;
    const gain = (Math.min(1, tilt) - deadZone) / (1 - deadZone) / tilt;
    for (let axis = 0; axis < 2; axis++) {
      const value = axis === 0 ? x : y;
      const half = PAD_BUTTONS.length + 2 * (stick + axis) + (value > 0 ? 1 : 0);
      levels[half] = Math.max(levels[half], Math.abs(value) * gain);
    }
  }
}
