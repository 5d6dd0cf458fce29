// Where to begin looking for a level's largest walkable area.
import type { Vec3Like } from '@engine/math';
import { isInMask, treeOf } from '../bsp';
import type { Hit } from '../hit';
import { raycastAll } from '../ray/raycast-all';
import { Triangle } from '../shape/triangle';
import { isSolid } from '../solid/is-solid';
import { Vector } from '../vector';
import { DOWN, type Region, type Scout } from './scout';

/** The part of a level that has something in it. */
export interface Town {
  region: Region;
  /** The middles of triangles there, taken evenly by count, so that they crowd where the detail is. */
  samples: { x: number; z: number }[];
}

export const EVERYWHERE: Region = { minX: -Infinity, maxX: Infinity, minZ: -Infinity, maxZ: Infinity };

/** In heights of the character. A wider wall is taken for a sky box, or the side of a slab of ground. */
const WIDEST_WALL = 50;
/** How far the town reaches beyond its walls, in heights of the character. */
const OUTSKIRTS = 10;
const SAMPLES = 256;
const GRID_SIDE = 16;
const MOST_FLOORS = 64;

/** Finds the rectangle round a level's walls, which leaves out the far parts of a ground sheet. */
export function findTown({ bsp, character, slopeCosine }: Scout): Town {
  const tree = treeOf(bsp);
  const triangle = new Triangle();
  const origin = new Vector();
  const walls: Region = { minX: Infinity, maxX: -Infinity, minZ: Infinity, maxZ: -Infinity };
  const samples: Town['samples'] = [];
  const stride = Math.ceil(bsp.triangleCount / SAMPLES);
  for (let index = 0; index < bsp.triangleCount; index++) {
    if (!isInMask(tree, index, character.mask)) continue;
    triangle.read(tree.corners, index, origin);
    triangle.finish();
    const { a, b, c, normal } = triangle;
    if (index % stride === 0) samples.push({ x: (a.x + b.x + c.x) / 3, z: (a.z + b.z + c.z) / 3 });
    const isWall = Math.abs(normal.y) < slopeCosine && Math.abs(normal.x) + Math.abs(normal.z) > 0;
    const minX = Math.min(a.x, b.x, c.x),
      maxX = Math.max(a.x, b.x, c.x);
    const minZ = Math.min(a.z, b.z, c.z),
      maxZ = Math.max(a.z, b.z, c.z);
    if (!isWall || Math.max(maxX - minX, maxZ - minZ) > WIDEST_WALL * character.height) continue;
    walls.minX = Math.min(walls.minX, minX);
    walls.maxX = Math.max(walls.maxX, maxX);
    walls.minZ = Math.min(walls.minZ, minZ);
    walls.maxZ = Math.max(walls.maxZ, maxZ);
  }
  const { min, max } = bsp.bounds;
  const core = walls.minX <= walls.maxX ? walls : EVERYWHERE;
  const margin = OUTSKIRTS * character.height;
  const region = {
    minX: Math.max(min.x, core.minX - margin),
    maxX: Math.min(max.x, core.maxX + margin),
    minZ: Math.max(min.z, core.minZ - margin),
    maxZ: Math.min(max.z, core.maxZ + margin),
  };
  const isWithin = ({ x, z }: Town['samples'][number]): boolean =>
    x >= region.minX && x <= region.maxX && z >= region.minZ && z <= region.maxZ;
  return { region, samples: samples.filter(isWithin) };
}

/** Places on the fronts of floors, in open air, from the middle of the town outwards. */
export function* findSeeds(scout: Scout, town: Town): Generator<Vec3Like> {
  const { bsp, character } = scout;
  const { radius, height, mask } = character;
  const hits: Hit[] = [];
  for (const { x, z } of chooseColumns(town)) {
    const count = raycastAll(bsp, { x, y: bsp.bounds.max.y + radius, z }, DOWN, Infinity, hits, mask);
    const floors = hits.slice(0, count).filter(({ backFace, normal }) => !backFace && normal.y >= scout.slopeCosine);
    for (const { point, normal } of floors.slice(-MOST_FLOORS)) {
      // On a slope, the round foot rests higher than the ground below its middle.
      const seed = scout.drop({ x, y: point.y + radius * (1.02 / normal.y - 1), z }, radius);
      if (seed && scout.hasGround(seed) && !isSolid(bsp, { ...seed, y: seed.y + height / 2 })) yield seed;
    }
  }
}

/** The samples, and an even grid for floors of few triangles. */
function chooseColumns({ region, samples }: Town): Town['samples'] {
  const grid = Array.from({ length: GRID_SIDE * GRID_SIDE }, (_, i) => ({
    x: region.minX + ((region.maxX - region.minX) * ((i % GRID_SIDE) + 0.5)) / GRID_SIDE,
    z: region.minZ + ((region.maxZ - region.minZ) * (Math.floor(i / GRID_SIDE) + 0.5)) / GRID_SIDE,
  }));
  const detail = samples.length > SAMPLES / 16 ? samples : grid;
  const [x, z] = (['x', 'z'] as const).map(
    (axis) => Float64Array.from(detail, (sample) => sample[axis]).sort()[detail.length >> 1],
  );
  const remoteness = (column: Town['samples'][number]): number => Math.abs(column.x - x) + Math.abs(column.z - z);
  return [...samples, ...grid].sort((a, b) => remoteness(a) - remoteness(b));
}
