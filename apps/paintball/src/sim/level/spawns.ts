import { createHit, isSegmentBlocked, overlapSphere, raycast, type Bsp } from '@engine/bsp';
import { addScaledVec3, distanceVec3, type Vec3Like } from '@engine/math';
import type { Spawn } from '../arena/arena';
import { facing } from '../match/aim';
import { BODY } from '../match/rules';
import { vector } from '../match/state';

/** The bases lie within this distance of the floor's middle, so that the teams meet on a large level too. */
const BASE_RANGE = 30;
const SPACING = 1.4;

const atEye = (feet: Vec3Like): Vec3Like => ({ ...feet, y: feet.y + BODY.eye });

/** Picks two roomy bases far apart, and four places at each. */
export function chooseSpawns(bsp: Bsp, spots: readonly Vec3Like[]): [Spawn[], Spawn[]] {
  const roomy = spots.filter((spot) => !overlapSphere(bsp, atEye(spot), 1.3));
  const candidates = roomy.length >= spots.length / 10 ? roomy : spots;
  const mean = candidates.reduce((sum, spot) => addScaledVec3(sum, spot, 1 / candidates.length, sum), vector());
  const middle = nearestFirst(candidates, mean)[0];
  const inRange = candidates.filter((spot) => distanceVec3(spot, middle) <= BASE_RANGE);
  const first = nearestFirst(inRange, middle)[inRange.length - 1];
  const second = nearestFirst(inRange, first)[inRange.length - 1];
  return [placesRound(bsp, candidates, first), placesRound(bsp, candidates, second)];
}

function nearestFirst(spots: readonly Vec3Like[], point: Vec3Like): Vec3Like[] {
  return spots.toSorted((a, b) => distanceVec3(a, point) - distanceVec3(b, point));
}

function placesRound(bsp: Bsp, spots: readonly Vec3Like[], base: Vec3Like): Spawn[] {
  const places = [base];
  for (const spot of nearestFirst(spots, base)) {
    if (places.length === 4 || distanceVec3(spot, base) > 12) break;
    const isApart = places.every((place) => distanceVec3(place, spot) > SPACING);
    if (isApart && !isSegmentBlocked(bsp, atEye(base), atEye(spot))) places.push(spot);
  }
  // Players pass through each other, so they can share a place where the base is small.
  return [0, 1, 2, 3]
    .map((i) => places[i % places.length])
    .map((place) => ({ position: vector(place), yaw: bestView(bsp, place, spots) }));
}

/** The heading with the longest view, room behind for the camera, and floor ahead. */
function bestView(bsp: Bsp, feet: Vec3Like, spots: readonly Vec3Like[]): number {
  const hit = createHit();
  const room = (yaw: number, most: number): number =>
    raycast(bsp, atEye(feet), facing(yaw, 0, vector()), most, hit) ? hit.distance : most;
  const headings = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8 - Math.PI);
  const merits = headings.map((yaw) => {
    const ahead = addScaledVec3(feet, facing(yaw, 0, vector()), 8, vector());
    return room(yaw, 20) + 3 * room(yaw + Math.PI, 3) - 2 * Math.min(...spots.map((spot) => distanceVec3(spot, ahead)));
  });
  return headings[merits.indexOf(Math.max(...merits))];
}
