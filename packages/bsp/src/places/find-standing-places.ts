import type { Vec3Like } from '@engine/math';
import { checkPoint, invalidArgument } from '../arguments';
import type { Bsp } from '../bsp';
import { createCharacter, type CharacterSettings } from '../character/character';
import { PlaceGrid } from './place-grid';
import { Scout } from './scout';
import { findSeeds, findTown, EVERYWHERE } from './seeds';

/** Options of {@link findStandingPlaces}. The size and abilities are those of {@link createCharacter}. */
export interface StandingPlacesOptions extends Partial<CharacterSettings> {
  /** A point on or above the ground to start from. @defaultValue in the level's largest walkable area */
  from?: Vec3Like;
  /** About how far apart the places are: from 1 to 20 radii. @defaultValue three radii */
  spacing?: number;
  /** The most places to return, up to 1,000,000. @defaultValue 20,000 */
  maxPlaces?: number;
}

const USUAL_PLACES = 20_000;
const MOST_PLACES = 1_000_000;
/** The search for the largest area starts on no other once it has walked this many areas of the greatest size. */
const AREAS_OF_WORK = 3;

/**
 * Finds positions for a character's feet, where it fits on walkable ground and can walk from each to every other without
 * a jump or a fall. They come in order of steps from the first. The list is empty where there is nowhere to stand.
 * The same inputs give the same list.
 * @example const [spawn] = findStandingPlaces(bsp, { radius: 0.3, height: 1.8 });
 */
export function findStandingPlaces(bsp: Bsp, options: StandingPlacesOptions = {}): Vec3Like[] {
  const character = createCharacter(options);
  const { from, spacing = 3 * character.radius, maxPlaces = USUAL_PLACES } = options;
  if (!(spacing >= character.radius && spacing <= 20 * character.radius)) {
    throw invalidArgument('spacing', spacing, 'from 1 to 20 times the radius');
  }
  if (!(Number.isInteger(maxPlaces) && maxPlaces >= 1 && maxPlaces <= MOST_PLACES)) {
    throw invalidArgument('maxPlaces', maxPlaces, `a whole number from 1 to ${MOST_PLACES}`);
  }
  const scout = new Scout(bsp, character, spacing);
  // A low limit would make every area look as large as any other.
  if (!from) return findLargestArea(scout, Math.max(maxPlaces, USUAL_PLACES)).slice(0, maxPlaces);
  checkPoint('from', from);
  const start = scout.drop(from, Math.max(0, from.y - bsp.bounds.min.y) + character.radius);
  return start ? scout.explore(start, EVERYWHERE, maxPlaces) : [];
}

function findLargestArea(scout: Scout, limit: number): Vec3Like[] {
  const town = findTown(scout);
  const visited = new PlaceGrid(scout.spacing);
  let largest: Vec3Like[] = [];
  let work = 0;
  for (const seed of findSeeds(scout, town)) {
    if (visited.has(seed, scout.character.height / 2)) continue;
    const area = scout.explore(seed, town.region, limit, visited);
    for (const place of area) visited.add(place);
    if (area.length > largest.length) largest = area;
    work += area.length;
    if (largest.length === limit || work >= AREAS_OF_WORK * limit) break;
  }
  return largest;
}
