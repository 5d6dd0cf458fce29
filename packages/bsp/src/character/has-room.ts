import { checkRange } from '@engine/math/check';
import { MAX_COORDINATE } from '../arguments';
import type { Level } from '../world/world';
import type { Character } from './character';
import { cacheOf } from './move-character';
import { walkers } from './walker';

/**
 * Whether a character could grow to `height` where it is. Ask it before a crouching character stands up.
 * @example if (!wantsToCrouch && hasRoomToStand(bsp, player, 1.8)) player.height = 1.8;
 */
export function hasRoomToStand(level: Level, character: Character, height: number): boolean {
  checkRange('height', height, 2 * character.radius, MAX_COORDINATE);
  const walker = walkers.take();
  try {
    walker.scope.enter(level, undefined);
    walker.load(character, cacheOf(character));
    // Its head is swept up from the ball at its feet.
    walker.resize(walker.radius, 2 * walker.radius);
    walker.spare.clear().y = height - 2 * walker.radius;
    return !walker.separator.isBlocked(walker.spare);
  } finally {
    walkers.release();
  }
}
