import { boxContains, type BoxLike, type Vec3Like } from '@engine/math';
import { checkCount, checkPoint, invalidArgument } from '@engine/math/check';
import { createCharacter, type CharacterSettings } from '../character/character';
import { flattenWorld } from '../world/flatten-world';
import type { Level } from '../world/world';
import { Area } from './area';
import { HeightGrid } from './height-grid';
import { Walker } from './walker';
import { EVERYWHERE, findBoxOfWalls, findSeeds, placeNear } from './seeds';

/** Options of {@link findStandingPlaces}. The size and abilities are those of {@link createCharacter}. */
export interface StandingPlacesOptions extends Partial<CharacterSettings> {
  /** A point on or above the ground to start from. @defaultValue in the level's largest walkable area */
  from?: Vec3Like;
  /**
   * Points of your own to try in place of a search, such as a navmesh's or a designer's. Each is put on the floor that is
   * within a step of it and clear of walls, or left out. It is far quicker, and checks for no way between them.
   */
  among?: readonly Vec3Like[];
  /** A box that the feet never leave. @defaultValue with `from`, none; without, one round the level's walls */
  within?: BoxLike;
  /** About how far apart the places are: from 1 to 20 radii. @defaultValue three radii */
  spacing?: number;
  /** The most places to return, up to 1,000,000. @defaultValue 20,000 */
  maxPlaces?: number;
}

const USUAL_PLACES = 20_000;
const MOST_PLACES = 1_000_000;
/** The search for the largest area starts on no other once it has walked this many areas of the greatest size. */
const AREAS_OF_WORK = 3;
/** Areas on the two sides of a thin wall share some squares, so a few shared ones prove nothing. */
const FEW_REPEATS = 32;

/**
 * Finds positions for a character's feet, where it fits on walkable ground and can walk from each to every other without
 * a jump or a fall. They spread outwards from the first. The list is empty where there is nowhere to stand.
 * The same inputs give the same list.
 * @example const [spawn] = findStandingPlaces(bsp, { radius: 0.3, height: 1.8 });
 */
export function findStandingPlaces(level: Level, options: StandingPlacesOptions = {}): Vec3Like[] {
  const bsp = flattenWorld(level);
  const character = createCharacter(options);
  const { from, within, spacing = 3 * character.radius, maxPlaces = USUAL_PLACES } = options;
  if (!(spacing >= character.radius && spacing <= 20 * character.radius)) {
    throw invalidArgument('spacing', spacing, 'from 1 to 20 times the radius');
  }
  checkCount('maxPlaces', maxPlaces, 1, MOST_PLACES);
  if (within) checkBox(within);
  const walker = new Walker(bsp, character);
  if (options.among) {
    const places = options.among.flatMap((point) => placeNear(walker, checkPoint('among', point, 'BAD_VECTOR')) ?? []);
    return places.filter((place) => boxContains(within ?? EVERYWHERE, place)).slice(0, maxPlaces);
  }
  if (!from) {
    // A low limit would make every area look as large as any other.
    const limit = Math.max(maxPlaces, USUAL_PLACES);
    return findLargestArea(walker, spacing, within ?? findBoxOfWalls(walker), limit).slice(0, maxPlaces);
  }
  checkPoint('from', from, 'BAD_VECTOR');
  const box = within ?? EVERYWHERE;
  const start = walker.drop(from, Math.max(0, from.y - bsp.bounds.min.y) + character.radius);
  if (!start || !boxContains(box, start)) return [];
  const area = new Area(walker, start, spacing, box);
  area.growTo(maxPlaces);
  return area.places.slice(0, maxPlaces);
}

function checkBox({ min, max }: BoxLike): void {
  if (min?.x <= max?.x && min.y <= max.y && min.z <= max.z) return;
  throw invalidArgument(
    'within',
    JSON.stringify({ min, max }),
    '{ min, max }, with min no higher than max on any axis',
  );
}

function findLargestArea(walker: Walker, spacing: number, within: BoxLike, limit: number): Vec3Like[] {
  const visited = new HeightGrid(spacing);
  const isVisited = (place: Vec3Like): boolean => visited.has(place, walker.character.height / 2);
  let largest: Vec3Like[] = [];
  let work = 0;
  for (const seed of findSeeds(walker, within)) {
    if (isVisited(seed)) continue;
    const area = new Area(walker, seed, spacing, within);
    const { places } = area;
    if (area.growTo(2 * FEW_REPEATS) && places.filter(isVisited).length > FEW_REPEATS) continue;
    area.growTo(limit);
    for (const place of places) visited.add(place);
    if (places.length > largest.length) largest = places;
    work += places.length;
    if (largest.length >= limit || work >= AREAS_OF_WORK * limit) break;
  }
  return largest;
}
