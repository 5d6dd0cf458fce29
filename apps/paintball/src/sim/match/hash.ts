import type { Vec3Like } from '@engine/math';
import { hashData } from '@engine/math/file';
import { BODY_COUNTERS, BODY_FLAGS, TALLY_COUNTERS, type MatchState } from './state';

/** A hash of all that a round's play decides, to the last bit. Names and the round's number are left out. */
export function hashMatch({ players, score, winner, splats, stains, flares, parts }: MatchState): string {
  const numbers = [...score, winner];
  const add = ({ x, y, z }: Vec3Like, ...more: number[]): number => numbers.push(x, y, z, ...more);
  for (const player of players) {
    add(player.position, player.yaw, player.pitch);
    add(player.velocity, ...player.ammo);
    for (const key of [...BODY_COUNTERS, ...BODY_FLAGS, ...TALLY_COUNTERS]) numbers.push(Number(player[key]));
  }
  for (const { position, radius, team } of splats) add(position, radius, team);
  for (const { position, player } of stains) add(position, player);
  for (const { position, carrier } of flares) add(position, carrier);
  for (const { offset } of parts) add(offset);
  // Adding 0 turns -0, which a replay's JSON cannot hold, into 0.
  return hashData(Float64Array.from(numbers, (value) => value + 0));
}
