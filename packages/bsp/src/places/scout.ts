import type { Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import type { Character } from '../character/character';
import { moveCharacter } from '../character/move-character';
import { createHit } from '../hit';
import { overlapShape } from '../query/sweep';
import { raycast } from '../ray/raycast';
import { PlaceGrid } from './place-grid';

/** A rectangle on the ground. */
export interface Region {
  minX: number;
  maxX: number;
  minZ: number;
  maxZ: number;
}

export const DOWN: Vec3Like = { x: 0, y: -1, z: 0 };
const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** Where to aim in the next square, across the heading. The tries off its middle find doors that the grid misses. */
const SIDESTEPS = [0, 1 / 3, -1 / 3];

/** Areas on the two sides of a thin wall share some squares, so a few shared ones prove nothing. */
const FEW_REPEATS = 32;

/** Learns where a character can go by moving one, so that its answers are those of the game. */
export class Scout {
  readonly bsp: Bsp;
  readonly character: Character;
  readonly spacing: number;
  /** The least `y` of a walkable normal. */
  readonly slopeCosine: number;
  private readonly hit = createHit();

  constructor(bsp: Bsp, character: Character, spacing: number) {
    this.bsp = bsp;
    this.character = character;
    this.spacing = spacing;
    this.slopeCosine = Math.cos((character.maxSlopeDegrees * Math.PI) / 180) - 1e-6;
  }

  /** Where the character lands within `depth` of a point, if it fits there. */
  drop(from: Vec3Like, depth: number): Vec3Like | undefined {
    const end = this.move(from, { x: 0, y: -depth, z: 0 });
    return end && this.fits(end) ? end : undefined;
  }

  /** The places that are joined to `start` both ways, breadth first. It gives up on an area that is `known`. */
  explore(start: Vec3Like, region: Region, limit: number, known?: PlaceGrid): Vec3Like[] {
    const { spacing } = this;
    const { height } = this.character;
    const grid = new PlaceGrid(spacing);
    const places = [start];
    grid.add(start);
    let repeats = 0;
    for (const from of places) {
      if (known?.has(from, height / 2) && ++repeats > FEW_REPEATS && repeats > places.length / 2) break;
      for (const [east, north] of HEADINGS) {
        if (places.length >= limit) return places;
        const x = (Math.round(from.x / spacing) + east) * spacing;
        const z = (Math.round(from.z / spacing) + north) * spacing;
        if (x < region.minX || x > region.maxX || z < region.minZ || z > region.maxZ) continue;
        if (grid.has({ x, y: from.y, z }, height / 2)) continue;
        for (const side of SIDESTEPS) {
          const end = this.walk(from, x + north * side * spacing, z + east * side * spacing);
          if (!end || grid.has(end, height) || !this.hasGround(end) || !this.fits(end)) continue;
          if (!this.leadsTo(end, from)) continue;
          grid.add(end);
          places.push(end);
          break;
        }
      }
    }
    return places;
  }

  /** Whether walkable ground lies straight below, which it does not where the capsule hangs on a brink or is wedged. */
  hasGround({ x, y, z }: Vec3Like): boolean {
    const { radius, stepHeight, mask } = this.character;
    const reach = radius / Math.max(this.slopeCosine, 0.1) + stepHeight + radius / 10;
    const isMet = raycast(this.bsp, { x, y: y + radius, z }, DOWN, reach, this.hit, mask);
    return isMet && this.hit.normal.y >= this.slopeCosine;
  }

  private fits({ x, y, z }: Vec3Like): boolean {
    const { radius, height, mask } = this.character;
    return !overlapShape(this.bsp, { x, y: y + height / 2, z }, { kind: 'capsule', radius, height }, undefined, mask);
  }

  private leadsTo(from: Vec3Like, to: Vec3Like): boolean {
    const end = this.walk(from, to.x, to.z);
    return end !== undefined && Math.abs(end.y - to.y) < this.character.radius / 2;
  }

  /** Where the character stands after a straight walk, if it got there. */
  private walk(from: Vec3Like, x: number, z: number): Vec3Like | undefined {
    const end = this.move(from, { x: x - from.x, y: 0, z: z - from.z });
    return end && Math.abs(end.x - x) + Math.abs(end.z - z) < this.character.radius / 3 ? end : undefined;
  }

  private move(from: Vec3Like, displacement: Vec3Like): Vec3Like | undefined {
    const { position } = this.character;
    position.x = from.x;
    position.y = from.y;
    position.z = from.z;
    moveCharacter(this.bsp, this.character, displacement);
    return this.character.grounded ? { x: position.x, y: position.y, z: position.z } : undefined;
  }
}
