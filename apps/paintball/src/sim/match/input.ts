import { wrapAngle } from '@engine/math';
import { MAX_LAG_TICKS, WEAPONS } from './rules';

/** All that a person or a bot can tell the simulation in one tick. */
export interface Input {
  /** The wanted motion in world space, of length 1 at full speed. */
  moveX: number;
  moveZ: number;
  /** The heading of gun and body. */
  yaw: number;
  pitch: number;
  /** The wanted weapon. */
  weapon: number;
  fire: boolean;
  jump: boolean;
  reload: boolean;
  flare: boolean;
  /** Held, it crouches; on the player's own colour it slides, and climbs walls. */
  crouch: boolean;
  /** How many ticks old the sender's view of the others was. The server fills it in. */
  lag: number;
}

/** Steps in a unit of `moveX` and `moveZ`. */
export const MOVE_STEPS = 127;
/** Steps in a radian of `yaw` and `pitch`: 1.5 cm at 30 m. Finer ones only add a hand's noise to a replay. */
export const ANGLE_STEPS = 2000;
const MAX_PITCH = 1.5;

/** An input that asks for nothing. */
export function createInput(): Input {
  return {
    moveX: 0,
    moveZ: 0,
    yaw: 0,
    pitch: 0,
    weapon: 0,
    fire: false,
    jump: false,
    reload: false,
    flare: false,
    crouch: false,
    lag: 0,
  };
}

/**
 * Copies an input, brought within its limits and rounded to what the network carries. Every input passes through
 * here, so bots, prediction and the server all step on the same numbers.
 */
export function cleanInput(input: Input, out: Input): Input {
  out.moveX = snap(input.moveX, 1, MOVE_STEPS);
  out.moveZ = snap(input.moveZ, 1, MOVE_STEPS);
  out.yaw = snap(wrapAngle(input.yaw), 3.1415, ANGLE_STEPS);
  out.pitch = snap(input.pitch, MAX_PITCH, ANGLE_STEPS);
  out.weapon = Number.isInteger(input.weapon) && input.weapon > 0 && input.weapon < WEAPONS.length ? input.weapon : 0;
  out.fire = input.fire;
  out.jump = input.jump;
  out.reload = input.reload;
  out.flare = input.flare;
  out.crouch = input.crouch;
  out.lag = Math.max(0, snap(input.lag, MAX_LAG_TICKS, 1));
  return out;
}

/** Takes all but the aim and the choice of weapon out of an input. */
export function holdStill(input: Input): void {
  input.moveX = input.moveZ = 0;
  input.fire = input.jump = input.reload = input.flare = input.crouch = false;
}

/** Adds the buttons held in `from` to `to`, so that a short tap is not lost. */
export function keepButtons(from: Input, to: Input): void {
  to.fire ||= from.fire;
  to.jump ||= from.jump;
  to.reload ||= from.reload;
  to.flare ||= from.flare;
}

/** The weapon and the buttons as seven bits. Replay files hold them, so a new one goes at the top. */
export function packButtons({ weapon, fire, jump, reload, flare, crouch }: Input): number {
  return weapon | (+fire << 2) | (+jump << 3) | (+reload << 4) | (+flare << 5) | (+crouch << 6);
}

/** Sets an input's weapon and buttons from what `packButtons` gave, and returns it. */
export function unpackButtons(bits: number, out: Input): Input {
  out.weapon = bits & 3;
  out.fire = (bits & 4) !== 0;
  out.jump = (bits & 8) !== 0;
  out.reload = (bits & 16) !== 0;
  out.flare = (bits & 32) !== 0;
  out.crouch = (bits & 64) !== 0;
  return out;
}

function snap(value: number, limit: number, steps: number): number {
  // The bitwise or turns NaN and -0 into 0.
  return (Math.round(Math.max(-limit, Math.min(limit, value)) * steps) | 0) / steps;
}
