import type { Bsp } from '../bsp';
import { asObstacles } from '../query/level';
import { isSolid } from '../solid/is-solid';
import type { Character } from './character';
import { walker } from './move-character';
import { recover, search } from './recover';

/** Enough to reach about 100 radii. */
const RINGS = 14;

/**
 * Puts a character in open air near where it is, and returns whether there was any within about 100 radii. Use it on a
 * spawn that may lie deep in a wall: {@link moveCharacter} gets out of faces that it overlaps, but never asks what is
 * solid.
 */
export function freeCharacter(bsp: Bsp, character: Character): boolean {
  const isInAir = (): boolean => !isSolid(bsp, walker.centre);
  walker.load(asObstacles(bsp), character);
  recover(walker);
  if (walker.isCrowded() || !isInAir()) {
    walker.load(asObstacles(bsp), character);
    if (!search(walker, isInAir, RINGS)) return false;
  }
  walker.store(character);
  return true;
}
