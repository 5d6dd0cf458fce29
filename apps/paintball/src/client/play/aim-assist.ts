import { createVec3, wrapAngle, type Vec3Like } from '@engine/math';
import { isInPlay, postureOf, type Hitboxes, type Player } from '../../sim';

/** Only an opponent within this many radians of the crosshair, and this many metres, draws it. */
const CONE = 0.14;
const RANGE = 25;
/** The share of the error that goes in a second is at most 1 - e to the minus this. */
const PULL_RATE = 5;

const chest = createVec3();

/** Draws a view gently toward the opponent in sight who is nearest to its middle. The pull fades to nothing at the cone's edge. */
export function assistAim(
  dt: number,
  view: { yaw: number; pitch: number },
  eye: Vec3Like,
  { players, me }: { players: readonly Player[]; me: number },
  level: Pick<Hitboxes, 'isBlocked'>,
): void {
  let [least, turn, tilt] = [CONE, 0, 0];
  for (const player of players) {
    if (player.team === players[me].team || !isInPlay(player)) continue;
    chest.x = player.position.x;
    chest.y = player.position.y + postureOf(player).chest;
    chest.z = player.position.z;
    const run = Math.hypot(chest.x - eye.x, chest.z - eye.z);
    const yaw = wrapAngle(Math.atan2(eye.x - chest.x, eye.z - chest.z) - view.yaw);
    const pitch = Math.atan2(chest.y - eye.y, run) - view.pitch;
    const error = Math.hypot(yaw, pitch);
    if (error < least && run < RANGE && !level.isBlocked(eye, chest)) [least, turn, tilt] = [error, yaw, pitch];
  }
  const share = 1 - Math.exp(-PULL_RATE * (1 - least / CONE) * dt);
  view.yaw += turn * share;
  view.pitch += tilt * share;
}
