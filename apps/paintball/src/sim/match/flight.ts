import { copyVec3, scaleVec3, type Vec3Like } from '@engine/math';
import type { GameEvent } from './events';
import { NOTHING, type Hitboxes } from './hitboxes';
import { GRAVITY, TICK, WEAPONS, teamOf } from './rules';
import { createBall, vector, type Ball } from './state';

/** A ball that has met nothing by this age is gone. */
export const BALL_SECONDS = 5;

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

/** Moves a ball for a tick, or up to what stops it, and returns that: a slot, `LEVEL` or `NOTHING`. */
export function flyBall(hitboxes: Hitboxes, ball: Ball): number {
  const { position } = ball;
  fall(ball.velocity, travel);
  const length = Math.sqrt(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z);
  const met = length > 0 ? hitboxes.raycast(ball.team, position, travel, length) : NOTHING;
  const share = met === NOTHING ? 1 : hitboxes.hit.distance / length;
  position.x += travel.x * share;
  position.y += travel.y * share;
  position.z += travel.z * share;
  ball.age += TICK;
  return met;
}
