import { addScaledVec3, copyVec3, distanceVec3, stableAtan2, stableCos, stableSin, type Vec3Like } from '@engine/math';
import { yawOf } from '../heading';
import { createEvent } from './events';
import { BALL_SECONDS, flyBall, launchBall } from './flight';
import { LEVEL, NOTHING, type Hitboxes } from './hitboxes';
import type { Input } from './input';
import { GRAVITY, RECOIL, WEAPONS, postureOf } from './rules';
import { createBall, vector, type Player } from './state';

/** Where a shot or a line of sight ends. */
export interface ShotTrace {
  point: Vec3Like;
  /** From the start to `point`, in a straight line. */
  distance: number;
  /** The opponent that it meets, or -1. */
  player: number;
  /** Whether it meets anything. */
  hit: boolean;
  /** The half-angle by which the weapon's balls stray. */
  spread: number;
}

/** How far `traceView` looks. Aiming at the sky then lobs paint a sensible way. */
const VIEW_RANGE = 60;

const shot = createEvent('shot');
const ball = createBall();

/** A trace to pass to `traceShot` or `traceView`, again and again. */
export function createShotTrace(): ShotTrace {
  return { point: vector(), distance: 0, player: -1, hit: false, spread: 0 };
}

/** Where a player's balls start. It is on the body's axis, so that it is never beyond a wall. */
export function muzzleOf(player: Pick<Player, 'position' | 'crouched'>, out: Vec3Like): Vec3Like {
  const { position } = player;
  out.x = position.x;
  out.y = position.y + postureOf(player).muzzle;
  out.z = position.z;
  return out;
}

/** The half-angle by which a player's next ball may stray. */
export function spreadOf({ recoilTicks }: Player, weapon: number): number {
  return WEAPONS[weapon].spread + (WEAPONS[weapon].keepsClicks ? recoilTicks * RECOIL.spread : 0);
}

/** The unit vector of a heading. */
export function facing(yaw: number, pitch: number, out: Vec3Like): Vec3Like {
  out.x = -stableSin(yaw) * stableCos(pitch);
  out.y = stableSin(pitch);
  out.z = -stableCos(yaw) * stableCos(pitch);
  return out;
}

/** Sets an input's heading so that its weapon's lower arc passes through a point, or as near as it can reach. */
export function aimAt(player: Pick<Player, 'position' | 'crouched'>, point: Vec3Like, input: Input): void {
  const { position } = player;
  const x = point.x - position.x;
  const z = point.z - position.z;
  const rise = point.y - position.y - postureOf(player).muzzle;
  const run = Math.sqrt(x * x + z * z);
  const { speed } = WEAPONS[input.weapon];
  const v2 = speed * speed;
  const slack = v2 * v2 - GRAVITY * (GRAVITY * run * run + 2 * rise * v2);
  if (run > 1e-6) input.yaw = yawOf(x, z);
  input.pitch =
    run > 1e-6 ? stableAtan2(v2 - Math.sqrt(Math.max(0, slack)), GRAVITY * run) : (Math.sign(rise) * Math.PI) / 2;
}

/** Flies the ball that `input` would fire, without spread, by the code that flies real ones. */
export function traceShot(hitboxes: Hitboxes, player: Player, input: Input, out: ShotTrace): ShotTrace {
  shot.player = player.slot;
  shot.weapon = input.weapon;
  muzzleOf(player, shot.position);
  facing(input.yaw, input.pitch, shot.direction);
  launchBall(shot, 0, ball);
  let met = NOTHING;
  while (met === NOTHING && ball.age < BALL_SECONDS) met = flyBall(hitboxes, ball);
  copyVec3(ball.position, out.point);
  out.distance = distanceVec3(shot.position, out.point);
  out.player = Math.max(met, LEVEL);
  out.hit = met !== NOTHING;
  out.spread = spreadOf(player, input.weapon);
  return out;
}

/** Finds the level or the opponent under a straight ray of unit direction, such as the camera's. */
export function traceView(
  hitboxes: Hitboxes,
  player: Player,
  origin: Vec3Like,
  direction: Vec3Like,
  out: ShotTrace,
): ShotTrace {
  const met = hitboxes.raycast(player.team, origin, direction, VIEW_RANGE);
  out.hit = met !== NOTHING;
  out.player = Math.max(met, LEVEL);
  out.distance = out.hit ? hitboxes.hit.distance : VIEW_RANGE;
  addScaledVec3(origin, direction, out.distance, out.point);
  out.spread = spreadOf(player, player.weapon);
  return out;
}
