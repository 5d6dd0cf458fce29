import { PAD_BUTTONS, PAD_HALF_AXES } from './controls';
import type { DeviceState } from './device-state';

export const DEFAULT_DEAD_ZONE = 0.15;

const CONTROLS = /* @__PURE__ */ PAD_BUTTONS.concat(PAD_HALF_AXES);

/** Returns the function that reads all connected pads, as one, into the state. */
export function listenToGamepads(state: DeviceState, signal: AbortSignal): (deadZone: number) => void {
  const levels = new Float64Array(CONTROLS.length);
  // getGamepads allocates, so it is left alone until there is a pad.
  let connected = connectedPads().some(Boolean);
  window.addEventListener('gamepadconnected', () => (connected = true), { signal });

  return (deadZone) => {
    if (!connected) return;
    connected = false;
    levels.fill(0);
    for (const pad of connectedPads()) {
      if (!pad) continue;
      connected = true;
      if (state.focused) readPad(pad, deadZone, levels);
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

function readPad({ buttons, axes }: Gamepad, deadZone: number, levels: Float64Array): void {
  for (let i = 0; i < Math.min(buttons.length, PAD_BUTTONS.length); i++) {
    levels[i] = Math.max(levels[i], buttons[i].value);
  }
  for (let stick = 0; stick < 4 && stick + 1 < axes.length; stick += 2) {
    // A round dead zone keeps the stick's direction; one per axis would snap it to the axes.
    const tilt = Math.sqrt(axes[stick] ** 2 + axes[stick + 1] ** 2);
    if (tilt <= deadZone) continue;
    const gain = (Math.min(1, tilt) - deadZone) / (1 - deadZone) / tilt;
    for (let axis = stick; axis < stick + 2; axis++) {
      const half = PAD_BUTTONS.length + 2 * axis + (axes[axis] > 0 ? 1 : 0);
      levels[half] = Math.max(levels[half], Math.abs(axes[axis]) * gain);
    }
  }
}
