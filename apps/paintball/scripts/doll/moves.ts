import { clamp, lerp } from '@engine/math';
import { STRIDE } from '../../src/sim/match/perception';
import { ANKLE_HEIGHT } from './parts';
import type { Posture, Reach } from './posture';
import type { Triple } from './solid';

/** A clip, as the posture at each share of its length from 0 to 1. */
export interface Move {
  frames: number;
  loop: boolean;
  at: (phase: number) => Posture;
}

const STANDING = 0.872;

const sine = (turns: number): number => Math.sin(2 * Math.PI * turns);
const cosine = (turns: number): number => Math.cos(2 * Math.PI * turns);
const smooth = (share: number): number => clamp(share, 0, 1) ** 2 * (3 - 2 * clamp(share, 0, 1));

/** The upper body with the gun held level in both hands. The left shoulder leads. */
function aiming([x, y, z]: Triple, lean: number, twist = 0): Omit<Posture, 'pelvis' | 'footL' | 'footR'> {
  const gun: Triple = [x + 0.175, lerp(1.22, y + 0.35, 0.75), z - 0.31 - lean * 0.25];
  return {
    hips: [x, y, z],
    chest: [-0.48 + twist, -lean, 0],
    head: [-0.04, -0.03, -0.04],
    handR: { at: gun },
    handL: { at: [gun[0] - 0.012, gun[1] - 0.004, gun[2] - 0.105] },
  };
}

function planted(x: number, z: number, yaw: number, lift = 0, pitch = 0): Reach {
  return { at: [x, ANKLE_HEIGHT + lift, z], turn: [yaw, pitch, 0] };
}

function idle(phase: number): Posture {
  const body = aiming([0.012 * sine(phase), STANDING - 0.005 * (1 - cosine(2 * phase)), 0], 0.03, 0.02 * sine(phase));
  return {
    ...body,
    head: [body.head[0] + 0.14 * sine(phase) ** 3, body.head[1], body.head[2] + 0.04 * sine(phase)],
    pelvis: [-0.25, 0, 0.025 * sine(phase)],
    footL: planted(-0.14, -0.09, 0.05),
    footR: planted(0.15, 0.09, -0.5),
  };
}

/**
 * A run toward `heading` with the legs turned to `facing`. The right foot is in the middle of its step at phase 0,
 * so the same foot is down whether a clip plays forward or backward, and any two blend.
 */
function run(phase: number, heading: number, facing: number, grounded: number): Posture {
  const foot = (offset: number, outward: number): Reach => {
    const cycle = (phase + offset + grounded / 2) % 1;
    const half = (STRIDE * grounded) / 2;
    const swing = Math.max(0, (cycle - grounded) / (1 - grounded));
    // The foot leaves and lands at the speed of the ground, and so overshoots at both ends of its swing.
    const overshoot = 0.5 * STRIDE * (1 - grounded) * swing * (1 - swing) * (1 - 2 * swing);
    const ahead = swing > 0 ? lerp(-half, half, smooth(swing)) - overshoot : half - cycle * STRIDE;
    const pitch =
      clamp(ahead * (ahead < 0 ? 1.7 : 0.55), -0.9, 0.3) * (swing > 0 ? 1 : Math.abs(ahead) / half) -
      0.5 * sine(swing / 2) ** 2;
    const rocking = pitch < 0 ? -0.15 * Math.sin(pitch) : 0.06 * Math.sin(pitch);
    const x = -Math.sin(heading) * ahead + Math.cos(facing) * outward;
    const z = -Math.cos(heading) * ahead - Math.sin(facing) * outward;
    return planted(x, z, facing, rocking + 0.27 * sine(swing ** 0.65 / 2), pitch);
  };
  const forward = Math.cos(heading);
  return {
    ...aiming([0.012 * cosine(phase), 0.835 - 0.028 * cosine(2 * phase), 0], 0.04 + 0.1 * forward, 0.05 * sine(phase)),
    pelvis: [facing - 0.16 * sine(phase), -0.08, 0.04 * cosine(phase)],
    footL: foot(0.5, -0.09),
    footR: foot(0, 0.09),
  };
}

/** Pushes off, tucks, and reaches for the ground. The game moves the body through the air. */
function jump(phase: number): Posture {
  const tuck = smooth(phase / 0.4) - 0.6 * smooth((phase - 0.5) / 0.5);
  return {
    ...aiming([0, STANDING + 0.02, 0], 0.14 * tuck),
    pelvis: [-0.15, 0.18 * tuck, 0],
    footL: planted(-0.12, -0.05 - 0.17 * tuck, 0.1, 0.04 + 0.36 * tuck, -0.55 + 0.3 * tuck),
    footR: planted(0.13, 0.08 + 0.2 * tuck, -0.2, 0.05 + 0.36 * tuck, -0.7 - 0.3 * tuck),
  };
}

/** The upper body held low, with the gun at a crouched player's muzzle. */
function ducking(hips: Triple, lean: number): ReturnType<typeof aiming> {
  const gun: Triple = [0.175, 0.68, hips[2] - 0.3 - lean * 0.3];
  return { ...aiming(hips, lean), handR: { at: gun }, handL: { at: [gun[0] - 0.012, gun[1], gun[2] - 0.105] } };
}

/** Squats, and shuffles by `stride` metres each way. */
function squat(phase: number, stride: number): Posture {
  const foot = (side: number): Reach =>
    planted(
      side * 0.2,
      side * (0.06 + stride * sine(phase)),
      -0.4 * side,
      stride * Math.max(0, -side * cosine(phase)) * 0.4,
    );
  return {
    ...ducking([0, 0.3 + 0.004 * sine(phase), 0.18], 0.8),
    pelvis: [0, -0.3, 0],
    footL: foot(-1),
    footR: foot(1),
  };
}

/** Sits back with its feet out in front. */
function slide(phase: number): Posture {
  return {
    ...ducking([0, 0.17, 0.1], -0.3),
    pelvis: [0, 0.6, 0.05 * sine(phase)],
    footL: planted(-0.14, -0.6, 0.1, 0.04, 0.9),
    footR: planted(0.18, -0.36, -0.3, 0.02, 0.4),
  };
}

/** Goes hand over hand up a wall that is just ahead. */
function climb(phase: number): Posture {
  const reach = 0.16 * sine(phase);
  return {
    hips: [0, 0.5, 0.08],
    pelvis: [0, 0, 0.1 * sine(phase)],
    chest: [0, -0.2, 0],
    head: [0, 0.4, 0],
    handL: { at: [-0.24, 1.15 + reach, -0.3] },
    handR: { at: [0.24, 1.15 - reach, -0.28], turn: [0, 1.4, 0] },
    footL: planted(-0.16, -0.2, 0.4, 0.1 - reach, 0.6),
    footR: planted(0.16, -0.2, -0.4, 0.1 + reach, 0.6),
  };
}

/** Hops from side to side, shaking the gun at the sky and punching the air. */
function victory(phase: number): Posture {
  const sway = sine(phase);
  const hop = Math.max(0, -cosine(2 * phase + 0.5) * 1.3 - 0.3);
  const [x, y] = [0.09 * sway, 0.83 + 0.045 * cosine(2 * phase) + 0.13 * hop];
  const kick = (outward: number): Reach => {
    const raised = Math.max(0, -sway * outward) ** 2;
    return planted(
      outward * (0.14 + 0.12 * raised),
      -0.1 * raised,
      -0.3 * outward,
      0.14 * hop + 0.25 * raised,
      -0.5 * hop - 0.3 * raised,
    );
  };
  return {
    hips: [x, y, 0],
    pelvis: [0.2 * sway, 0, 0.14 * sway],
    chest: [-0.15 * sway, 0.1, -0.13 * sway],
    head: [0.1 * sway, 0.25 + 0.1 * cosine(2 * phase), -0.22 * sine(phase - 0.08)],
    handR: { at: [x + 0.36 + 0.06 * sway, y + 0.78 + 0.1 * sway, -0.04], turn: [0, 1.25, -0.25 * sway] },
    handL: { at: [x - 0.36 + 0.06 * sway, y + 0.76 - 0.14 * sway, -0.06] },
    footL: kick(-1),
    footR: kick(1),
  };
}

/** Slumps, shakes its head in its hand, lets the gun dangle, and scuffs the ground. */
function defeat(phase: number): Posture {
  const sigh = 0.5 - 0.5 * cosine(phase);
  const scuff = Math.max(0, sine(phase)) ** 2;
  const shake = 0.3 * sine(3 * phase) * sigh;
  return {
    hips: [0.02, 0.845 - 0.02 * sigh, 0.04],
    pelvis: [0, 0.1, -0.05],
    chest: [0.05 * sine(phase), -0.42 - 0.12 * sigh, 0.04],
    head: [shake, -0.85 - 0.15 * sigh, 0.05],
    handR: {
      at: [0.25, 0.72 - 0.04 * sigh, -0.12 + 0.03 * sine(2 * phase)],
      turn: [0.1, -1.3 + 0.1 * sine(2 * phase - 0.15), 0],
    },
    handL: { at: [-0.09 - 0.1 * shake, 1.3 - 0.08 * sigh, -0.4 - 0.04 * sigh] },
    footL: planted(-0.12, -0.02 - 0.13 * scuff, -0.25, 0.05 * scuff, -0.25 * scuff),
    footR: planted(0.12, 0.02, 0.2),
  };
}

/** The doll's clips. It rests in the first posture of `idle`. */
export const MOVES: Record<string, Move> = {
  idle: { frames: 96, loop: true, at: idle },
  walk: { frames: 24, loop: true, at: (phase) => run(phase, 0, 0, 0.25) },
  strafe: { frames: 24, loop: true, at: (phase) => run(phase, -Math.PI / 2, -1.05, 0.23) },
  jump: { frames: 18, loop: false, at: jump },
  crouch: { frames: 4, loop: true, at: () => squat(0, 0) },
  creep: { frames: 12, loop: true, at: (phase) => squat(phase, 0.2) },
  slide: { frames: 12, loop: true, at: slide },
  climb: { frames: 12, loop: true, at: climb },
  victory: { frames: 32, loop: true, at: victory },
  defeat: { frames: 90, loop: true, at: defeat },
};
