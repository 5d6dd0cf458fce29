import { addScaledVec3, distanceVec3, lerp, lerpVec3, wrapAngle } from '@engine/math';
import { followCarrier } from '../sim/match/flares';
import { TICK } from '../sim/match/rules';
import {
  copyInto,
  createBall,
  createFlare,
  createPartState,
  type Ball,
  type Flare,
  type MatchState,
  type PartState,
  type Player,
} from '../sim/match/state';
import type { View } from './session';

/** Where a player is and how they face. */
export type Pose = Pick<Player, 'position' | 'yaw' | 'pitch'>;

/** Nobody moves this far between two snapshots unless they were sent back to base. */
const LONGEST_STRIDE = 2;

/** Writes a pose part of the way between two. Across a return to base, it leaves `out` alone. */
export function blendPose(from: Pose, to: Pose, share: number, out: Pose): void {
  if (distanceVec3(from.position, to.position) > LONGEST_STRIDE) return;
  lerpVec3(from.position, to.position, share, out.position);
  out.yaw = from.yaw + wrapAngle(to.yaw - from.yaw) * share;
  out.pitch = lerp(from.pitch, to.pitch, share);
}

/** Copies the round, the clock, the score and the ring. */
export function showStanding(view: View, { round, phase, timeLeft, score, winner, zone }: MatchState): void {
  view.round = round;
  view.phase = phase;
  view.timeLeft = timeLeft;
  view.score[0] = score[0];
  view.score[1] = score[1];
  view.winner = winner;
  copyInto(zone, view.zone);
}

/** Fills a view's moving parts, as they were this many ticks ago. */
export function showParts(view: View, parts: readonly PartState[], ticksAgo: number): void {
  for (let i = 0; i < parts.length; i++) {
    const { offset, motion } = copyInto(parts[i], (view.parts[i] ??= createPartState()));
    addScaledVec3(offset, motion, -ticksAgo, offset);
  }
}

/** Shows balls and flares between ticks, in objects that it reuses. */
export class Projectiles {
  private readonly balls: Ball[] = [];
  private readonly flares: Flare[] = [];

  /** Fills a view's balls, as they were this many ticks ago. */
  showBalls(view: View, balls: readonly Ball[], ticksAgo: number): void {
    show(balls, this.balls, createBall, view.balls, ticksAgo);
  }

  /** Fills a view's flares likewise. Its players must be in place. */
  showFlares(view: View, flares: readonly Flare[], ticksAgo: number): void {
    show(flares, this.flares, createFlare, view.flares, ticksAgo);
    for (const flare of view.flares) if (flare.carrier >= 0) followCarrier(flare, view.players[flare.carrier]);
  }
}

function show<T extends Ball | Flare>(
  things: readonly T[],
  pool: T[],
  create: () => T,
  out: T[],
  ticksAgo: number,
): void {
  for (let i = 0; i < things.length; i++) {
    const shown = (out[i] = copyInto(things[i], (pool[i] ??= create())));
    const back = Math.min(shown.age, ticksAgo * TICK);
    addScaledVec3(shown.position, shown.velocity, -back, shown.position);
    shown.age -= back;
  }
  out.length = things.length;
}
