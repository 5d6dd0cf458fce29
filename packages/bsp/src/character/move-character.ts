import type { Vec3Like } from '@engine/math';
import { TriangleCache } from '../near/triangle-cache';
import { NO_IDS, spaceOf } from '../space/space';
import type { Level, World } from '../world/world';
import type { Character } from './character';
import { move } from './move';
import { walkers } from './walker';

const caches = new WeakMap<Character, TriangleCache>();

export function cacheOf(character: Character): TriangleCache {
  let cache = caches.get(character);
  if (!cache) caches.set(character, (cache = new TriangleCache()));
  return cache;
}

/**
 * Moves a character, and reports on it what it met. It slides along walls, climbs steps and follows the ground
 * downhill, at any speed. Gravity is the caller's: a displacement with `y` above 0 leaves the ground, and any other
 * keeps to it. The same inputs give the same bits in every JavaScript engine.
 * @example
 * fallSpeed = player.grounded ? 0 : fallSpeed + 9.8 * dt;
 * moveCharacter(bsp, player, { x: walk.x * dt, y: -fallSpeed * dt, z: walk.z * dt });
 */
export function moveCharacter(level: Level, character: Character, displacement: Vec3Like): void {
  if (spaceOf(level)) {
    (level as World).moveCharacter(character, displacement);
    return;
  }
  const walker = walkers.take();
  try {
    walker.rest.takePoint('displacement', displacement);
    walker.scope.enter(level, undefined);
    walker.load(character, cacheOf(character));
    if (character.crushedBy.length > 0) character.crushedBy = NO_IDS;
    move(walker, character);
    walker.store(character);
  } finally {
    walkers.release();
  }
}
