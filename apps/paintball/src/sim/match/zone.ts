import type { Spawn } from '@engine/bsp';
import { copyVec3, distanceVec3, lerpVec3, type Vec3Like } from '@engine/math';
import { OWN_PAINT, TICK_RATE, ZONE } from './rules';
import { isInPlay, vector, type MatchState } from './state';

const PLACES = 6;
/** Two places of the ring are at least this far apart, where the level has the room. */
const APART = 3 * ZONE.radius;

/** Whether feet at a place are in a ring with this centre. */
export function isInZone(centre: Vec3Like, { x, y, z }: Vec3Like): boolean {
  const dx = x - centre.x;
  const dz = z - centre.z;
  return dx * dx + dz * dz < ZONE.radius * ZONE.radius && Math.abs(y - centre.y) < ZONE.halfHeight;
}

/** Puts the ring where it is after some ticks of play. */
export function placeZone({ zone }: MatchState, places: readonly Vec3Like[], ticksPlayed: number): void {
  const turn = Math.floor(ticksPlayed / ZONE.ticks);
  copyVec3(places[turn % places.length], zone.position);
  copyVec3(places[(turn + 1) % places.length], zone.next);
  zone.timeLeft = (ZONE.ticks - (ticksPlayed % ZONE.ticks)) / TICK_RATE;
}

/** Gives a point for each second that a player has stood in the ring on their own colour. */
export function scoreZone({ zone, players }: MatchState): void {
  for (const player of players) {
    if (!isInPlay(player) || player.footing !== OWN_PAINT || !isInZone(zone.position, player.position)) continue;
    if (++player.zoneTicks < TICK_RATE) continue;
    player.zoneTicks = 0;
    player.points++;
  }
}

/** Places for the ring in a level that names none: roomy ones, about as far from one base as from the other. */
export function chooseZones(spawns: readonly Spawn[][], spots: readonly Vec3Like[] = []): Vec3Like[] {
  const [home, away] = spawns.map(([{ position }]) => position);
  const span = distanceVec3(home, away);
  const ranked = spots
    .map((spot) => {
      const [a, b] = [distanceVec3(spot, home), distanceVec3(spot, away)];
      const room = spots.reduce((count, other) => count + Number(isInZone(spot, other)), 0);
      return { spot, cost: Math.abs(a - b) + 0.3 * (a + b - span) - 0.5 * Math.min(room, 16) };
    })
    .sort((a, b) => a.cost - b.cost);
  const places: Vec3Like[] = [];
  for (let apart = APART; places.length < 2 && apart > 1; apart /= 2) {
    for (const { spot } of ranked) {
      const isApart = places.every((place) => distanceVec3(place, spot) > apart);
      if (isApart && places.length < PLACES / 2) places.push(vector(spot));
    }
  }
  return places.length > 0 ? places : [lerpVec3(home, away, 0.5, vector())];
}
