import { createHit, raycast, type Bsp } from '@engine/bsp';
import { copyVec3, scaleVec3, type Vec3Like } from '@engine/math';
import { touchBody } from './body';
import type { GameEvent } from './events';
import { GRAVITY, SLOTS, TICK, WEAPONS, teamOf } from './rules';
import { createBall, isInPlay, vector, type Ball, type Player } from './state';

/** A ball that has met nothing by this age is gone. */
export const BALL_SECONDS = 5;
/** What `flyBall` returns when the ball flies on. */
export const NOTHING = -2;
/** What `flyBall` returns when the ball met the level. */
export const LEVEL = -1;

/** The contact that `flyBall` last had with the level. */
export const landing = createHit();
const travel = vector();

/** The ball that a `shot` event stands for. */
export function launchBall({ player, weapon, position, direction }: GameEvent, id: number, ball = createBall()): Ball {
  const { speed } = WEAPONS[weapon];
  ball.id = id;
  ball.owner = player;
  ball.team = teamOf(player);
  ball.weapon = weapon;
  ball.age = 0;
  copyVec3(position, ball.position);
  scaleVec3(direction, speed, ball.velocity);
  return ball;
}

/** Lets gravity work on a velocity for a tick, and writes the chord of the parabola that is flown meanwhile. */
export function fall(velocity: Vec3Like, chord: Vec3Like): void {
  chord.x = velocity.x * TICK;
  chord.y = (velocity.y - 0.5 * GRAVITY * TICK) * TICK;
  chord.z = velocity.z * TICK;
  velocity.y -= GRAVITY * TICK;
}

/**
 * Moves a ball for a tick, or up to what stops it, and returns that: a slot, `LEVEL` or `NOTHING`. Balls pass through
 * their own team. `feet` gives other places for the players than where they now stand.
 */
export function flyBall(bsp: Bsp, ball: Ball, players: readonly Player[], feet?: readonly Vec3Like[]): number {
  const { position } = ball;
  fall(ball.velocity, travel);
  const length = Math.sqrt(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z);
  let met = length > 0 && raycast(bsp, position, travel, length, landing) ? LEVEL : NOTHING;
  let share = met === LEVEL ? landing.distance / length : 1;
  for (let slot = 1 - ball.team; slot < SLOTS; slot += 2) {
    if (!isInPlay(players[slot])) continue;
    const touch = touchBody(
      feet ? feet[slot] : players[slot].position,
      position,
      travel,
      WEAPONS[ball.weapon].ballRadius,
    );
    if (touch >= share) continue;
    share = touch;
    met = slot;
  }
  position.x += travel.x * share;
  position.y += travel.y * share;
  position.z += travel.z * share;
  ball.age += TICK;
  return met;
}
