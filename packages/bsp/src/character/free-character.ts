import { isSolid } from '../solid/is-solid';
import { NO_IDS } from '../space/space';
import type { Level } from '../world/world';
import type { Character } from './character';
import { digOut, search } from './dig-out';
import { cacheOf } from './move-character';
import { walkers } from './walker';

/** Enough to reach about 100 radii. */
const RINGS = 14;

/**
 * Puts a character in open air near where it is, and returns whether there was any within about 100 radii. Unlike a
 * move, it may take the character through walls. Use it on a spawn that may lie deep in one: {@link moveCharacter} gets
 * out of faces that it overlaps, but never asks what is solid.
 */
export function freeCharacter(level: Level, character: Character): boolean {
  const walker = walkers.take();
  try {
    const isInAir = (): boolean => !isSolid(level, walker.centre);
    const load = (): void => {
      walker.scope.enter(level, undefined);
      walker.load(character, cacheOf(character));
      walker.scope.meetsCharacters = false;
    };
    load();
    if (!digOut(walker) || !isInAir()) {
      load();
      if (!search(walker, isInAir, RINGS)) return false;
    }
    walker.store(character);
    character.crushedBy = NO_IDS;
    return true;
  } finally {
    walkers.release();
  }
}
