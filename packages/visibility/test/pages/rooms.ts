import { createRandom, randomBetween } from '@engine/math';

/** A place for one piece of the kit, which is on a 4 m grid. */
export interface Piece {
  name: string;
  x: number;
  z: number;
  turn: number;
}

export const SIDE = 6;
export const PROPS = ['barrel_large', 'crates_stacked', 'table_long', 'pillar', 'box_large'];
export const WALLS = ['wall', 'wall', 'wall', 'wall_doorway', 'wall_gated'];
export const KIT_FILES = [...new Set([...PROPS, ...WALLS, 'floor_tile_large', 'pine', 'Rogue_Hooded'])];

/** Rooms of one square each, with most walls standing and a prop in each. */
export function planRooms(seed: number): Piece[] {
  const random = createRandom(seed);
  const pick = (names: string[]) => names[Math.floor(random() * names.length)];
  return Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, z] = [4 * (i % SIDE), 4 * Math.floor(i / SIDE)];
    return [
      { name: 'floor_tile_large', x, z, turn: 0 },
      { name: pick(PROPS), x: x + random() - 0.5, z: z + random() - 0.5, turn: 6 * random() },
      ...(random() < 0.7 ? [{ name: pick(WALLS), x, z: z + 2, turn: 0 }] : []),
      ...(random() < 0.7 ? [{ name: pick(WALLS), x: x + 2, z, turn: Math.PI / 2 }] : []),
    ];
  }).flat();
}

/** An eye anywhere among the rooms, inside walls and props too, and a point for it to look at. */
export function randomView(random: () => number) {
  const eye = [randomBetween(random, -3, 4 * SIDE), randomBetween(random, 0.3, 3), randomBetween(random, -3, 4 * SIDE)];
  const yaw = random() < 0.2 ? (Math.floor(4 * random()) * Math.PI) / 2 : 7 * random();
  const rise = random() < 0.5 ? 0 : random() - 0.6;
  return { eye, target: [eye[0] + Math.cos(yaw), eye[1] + rise, eye[2] + Math.sin(yaw)] };
}

/** What a run of views found. */
export class Tally {
  changedPixels = 0;
  /** The views in which pixels changed, each with the change that came before it. */
  faults: string[] = [];
  colours = 0;
  culledTriangles = 0;
  allTriangles = 0;
  warnings: string[] = [];

  compare(what: string, culled: Uint32Array, whole: Uint32Array): void {
    const changed = whole.filter((pixel, i) => pixel !== culled[i]).length;
    this.changedPixels += changed;
    if (changed > 0) this.faults.push(`${what}: ${changed}`);
    this.colours = Math.max(this.colours, new Set(whole).size);
  }
}
