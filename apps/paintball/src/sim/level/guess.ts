import { buildBsp, createHit, raycast } from '@engine/bsp';
import { vector } from '../match/state';
import { measureTriangle, type Triangles } from '../triangles';
import { trimmedBox } from './extent';
import { UNITS, type UpAxis } from './units';

/** The metres that a level's width, and the height of its rooms, mostly lie between. */
const USUAL_WIDTH = [12, 300];
const USUAL_HEADROOM = [2.6, 14];
const HEADROOM_SAMPLES = 400;

/**
 * Guesses the up axis from three signs: levels are wider than they are tall, much of their area is floor, and floors
 * often lack the opposite faces that walls have. Y wins a near tie.
 */
export function guessUp(mesh: Triangles): UpAxis {
  const facing = { y: 0, z: 0 };
  const unopposed = { y: 0, z: 0 };
  const normal = vector();
  let total = 0;
  for (let triangle = 0; triangle < mesh.indices.length / 3; triangle++) {
    const area = measureTriangle(mesh, triangle, normal);
    total += area;
    for (const axis of ['y', 'z'] as const) {
      if (normal[axis] > 0.95) facing[axis] += area;
      unopposed[axis] += normal[axis] * area;
    }
  }
  const { min, max } = trimmedBox(mesh, 0.02);
  const logRatio = (a: number, b: number): number => Math.log((a + 0.05 * b) / (b + 0.05 * a)) || 0;
  const forZ =
    logRatio(facing.z, facing.y) +
    1.5 * logRatio(max.y - min.y, max.z - min.z) +
    (4 * (unopposed.z - unopposed.y)) / total;
  return forZ > 0.4 ? 'z' : 'y';
}

/** Guesses the metres in a unit of a level with Y up: the likeliest unit in which its width and its headroom are usual. */
export function guessUnit(mesh: Triangles): number {
  const { min, max } = trimmedBox(mesh, 0.02);
  const width = Math.max(max.x - min.x, max.z - min.z);
  const headroom = usualHeadroom(mesh, width * 1e-4);
  const oddness = (value: number, [low, high]: number[]): number =>
    Math.max(0, Math.log(low / value), Math.log(value / high));
  const costs = UNITS.map(({ metresPerUnit, rarity }) => {
    return (
      rarity +
      oddness(width * metresPerUnit, USUAL_WIDTH) +
      (headroom ? oddness(headroom * metresPerUnit, USUAL_HEADROOM) : 0)
    );
  });
  return UNITS[Math.max(0, costs.indexOf(Math.min(...costs)))].metresPerUnit;
}

/** The median height from floor to ceiling, or 0 for a level that is mostly under the sky. */
function usualHeadroom(mesh: Triangles, clearance: number): number {
  const { positions, indices } = mesh;
  const normal = vector();
  const floorAreas = Float64Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const area = measureTriangle(mesh, triangle, normal);
    return normal.y > 0.9 ? area : 0;
  });
  const spacing = floorAreas.reduce((sum, area) => sum + area, 0) / HEADROOM_SAMPLES;
  if (spacing === 0) return 0;
  const bsp = buildBsp(mesh);
  const hit = createHit();
  const heights: number[] = [];
  let owed = 0;
  floorAreas.forEach((area, triangle) => {
    const centre = (axis: number): number =>
      [0, 1, 2].reduce((sum, corner) => sum + positions[indices[triangle * 3 + corner] * 3 + axis] / 3, 0);
    for (owed += area; owed >= spacing; owed -= spacing) {
      const origin = { x: centre(0), y: centre(1) + clearance, z: centre(2) };
      // A back face overhead is the top of something that stands on this floor.
      if (raycast(bsp, origin, { x: 0, y: 1, z: 0 }, Infinity, hit) && !hit.backFace) heights.push(hit.distance);
    }
  });
  return heights.length < HEADROOM_SAMPLES / 2 ? 0 : heights.sort((a, b) => a - b)[heights.length >> 1];
}
