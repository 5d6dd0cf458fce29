import { addScaledVec3, createVec3, distanceVec3, stableCos, stableSin, type Vec3Like } from '@engine/math';
import { checkCount, checkRange } from '@engine/math/check';
import type { Bsp } from '../bsp';
import { createCharacter, type Character } from '../character/character';
import { createHit } from '../hit';
import { overlapSphere } from '../query/sweep';
import { isSegmentBlocked, raycast } from '../ray/raycast';
import { flattenWorld } from '../world/flatten-world';
import type { Level } from '../world/world';
import { findStandingPlaces, type StandingPlacesOptions } from './find-standing-places';

/** Where a player starts. */
export interface Spawn {
  /** Of the feet. */
  position: Vec3Like;
  /** The way to face, in radians about +Y. At 0 the player faces -Z, and a positive angle turns left. */
  yaw: number;
}

/** Options of {@link findSpawns}. The rest are those of {@link findStandingPlaces}. */
export interface SpawnOptions extends StandingPlacesOptions {
  /** How many bases to find, up to 64. @defaultValue 2 */
  teams?: number;
  /** How many spawns each base has, up to 64. @defaultValue 1 */
  perTeam?: number;
  /** How far from the middle of the floor a base may be, so that teams meet. @defaultValue 18 heights of the character */
  range?: number;
  /** The places to choose among. @defaultValue all that {@link findStandingPlaces} finds */
  places?: readonly Vec3Like[];
}

// Lengths are in heights of the character, so that they suit a level in any unit.
const EYE = 0.9;
const ELBOW_ROOM = 0.75;
const SPAWN_SPACING = 0.8;
const BASE_RADIUS = 7;
const LONGEST_VIEW = 12;
const ROOM_BEHIND = 1.8;
const FLOOR_AHEAD = 4.5;
const HEADINGS = 16;

/**
 * Finds where teams start: a roomy base for each, as far from the others as the level allows, with spawns that see one
 * another and face the longest view. Every spawn can walk to every other. It gives one list for each team, or no lists
 * where there is nowhere to stand. Where a base is small, its spawns repeat.
 * @example const [red, blue] = findSpawns(bsp, { teams: 2, perTeam: 4 });
 */
export function findSpawns(level: Level, options: SpawnOptions = {}): Spawn[][] {
  const bsp = flattenWorld(level);
  const character = createCharacter(options);
  const { height, mask } = character;
  const teams = checkCount('teams', options.teams ?? 2, 1, 64);
  const perTeam = checkCount('perTeam', options.perTeam ?? 1, 1, 64);
  const range = checkRange('range', options.range ?? 18 * height, 0, Infinity);
  const places = options.places ?? findStandingPlaces(bsp, options);
  if (places.length === 0) return [];

  const roomy = places.filter(
    (place) => !overlapSphere(bsp, eyeOf(place, height), ELBOW_ROOM * height, undefined, mask),
  );
  const candidates = roomy.length >= places.length / 10 ? roomy : places;
  return chooseBases(candidates, teams, range).map((base) => {
    const group = gatherRound(bsp, character, candidates, base, perTeam);
    return Array.from({ length: perTeam }, (_, i) => {
      const feet = group[i % group.length];
      return { position: createVec3(feet.x, feet.y, feet.z), yaw: bestView(bsp, character, candidates, feet) };
    });
  });
}

function eyeOf({ x, y, z }: Vec3Like, height: number): Vec3Like {
  return createVec3(x, y + EYE * height, z);
}

/** The first base is the furthest from the middle, and each next one the furthest from those before it. */
function chooseBases(places: readonly Vec3Like[], count: number, range: number): Vec3Like[] {
  const mean = places.reduce((sum, place) => addScaledVec3(sum, place, 1 / places.length, sum), createVec3());
  const middle = highest(places, (place) => -distanceVec3(place, mean));
  const inRange = places.filter((place) => distanceVec3(place, middle) <= range);
  const bases = [highest(inRange, (place) => distanceVec3(place, middle))];
  while (bases.length < count) bases.push(highest(inRange, (place) => distanceToNearest(bases, place)));
  return bases;
}

function gatherRound(
  bsp: Bsp,
  { height, mask }: Character,
  places: readonly Vec3Like[],
  base: Vec3Like,
  count: number,
): Vec3Like[] {
  const near = places.filter((place) => distanceVec3(place, base) <= BASE_RADIUS * height);
  const group = [base];
  for (const place of near.sort((a, b) => distanceVec3(a, base) - distanceVec3(b, base))) {
    if (group.length === count) break;
    const isApart = distanceToNearest(group, place) > SPAWN_SPACING * height;
    if (isApart && !isSegmentBlocked(bsp, eyeOf(base, height), eyeOf(place, height), mask)) group.push(place);
  }
  return group;
}

/** The heading with the longest view, room behind for a camera, and floor ahead. */
function bestView(bsp: Bsp, { height, mask }: Character, places: readonly Vec3Like[], feet: Vec3Like): number {
  const hit = createHit();
  const headingOf = (yaw: number): Vec3Like => createVec3(-stableSin(yaw), 0, -stableCos(yaw));
  const room = (yaw: number, most: number): number =>
    raycast(bsp, eyeOf(feet, height), headingOf(yaw), most, hit, mask) ? hit.distance : most;
  const yaws = Array.from({ length: HEADINGS }, (_, i) => (2 * Math.PI * i) / HEADINGS - Math.PI);
  return highest(yaws, (yaw) => {
    const ahead = addScaledVec3(feet, headingOf(yaw), FLOOR_AHEAD * height, createVec3());
    const view = room(yaw, LONGEST_VIEW * height);
    return view + 3 * room(yaw + Math.PI, ROOM_BEHIND * height) - 2 * distanceToNearest(places, ahead);
  });
}

function distanceToNearest(places: readonly Vec3Like[], point: Vec3Like): number {
  return places.reduce((least, place) => Math.min(least, distanceVec3(place, point)), Infinity);
}

function highest<Item>(items: readonly Item[], meritOf: (item: Item) => number): Item {
  const merits = items.map(meritOf);
  return items[merits.reduce((best, merit, i) => (merit > merits[best] ? i : best), 0)];
}
