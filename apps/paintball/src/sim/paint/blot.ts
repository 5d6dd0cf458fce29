import { addScaledVec3, crossVec3, normalizeVec3, type Vec3Like } from '@engine/math';
import { roll } from '../dice';
import { vector, type Splat } from '../match/state';

const LOBES = 7;
const DROPLETS = 4;
const DRIPS = 2;
/** x, y, z, radius, and how far the drop has run down. */
const DROP = 5;
/** Drops closer than this flow together. */
const BLEND = 0.07;

/** The shape of one splat in space: a core, lobes, droplets and, on walls, drips. Its area is near that of the splat's circle. */
export class Blot {
  /** No paint lies further than this from the splat's centre. */
  reach = 0;
  private readonly drops = new Float64Array((1 + LOBES + DROPLETS + DRIPS) * DROP);
  private length = 0;

  /** Takes the shape of a splat. Equal seeds give equal shapes. */
  form({ position, normal, radius }: Splat, seed: number): void {
    const isWall = Math.abs(normal.y) < 0.5;
    const across = normalizeVec3(
      crossVec3(normal, isWall ? { x: 0, y: 1, z: 0 } : { x: 1, y: 0, z: 0 }, vector()),
      vector(),
    );
    const along = crossVec3(across, normal, vector());
    const centre = vector();
    let rolls = 0;
    const between = (low: number, high: number): number => low + (high - low) * roll(seed, 0, rolls++);
    const add = (angle: number, distance: number, size: number, run: number): void => {
      addScaledVec3(position, across, distance * Math.cos(angle), centre);
      addScaledVec3(centre, along, distance * Math.sin(angle), centre);
      this.drops.set([centre.x, centre.y, centre.z, size, run], this.length);
      this.length += DROP;
      this.reach = Math.max(this.reach, distance + size + run + BLEND);
    };
    this.length = this.reach = 0;
    add(0, 0, 0.76 * radius, 0);
    const twist = between(0, 7);
    for (let i = 0; i < LOBES; i++) {
      add(
        twist + ((i + between(0, 0.7)) * 2 * Math.PI) / LOBES,
        between(0.65, 0.95) * radius,
        between(0.17, 0.32) * radius,
        0,
      );
    }
    for (let i = 0; i < DROPLETS; i++) add(between(0, 7), between(1.15, 1.5) * radius, between(0.055, 0.085), 0);
    for (let i = 0; isWall && i < DRIPS; i++) add(between(-2.4, -0.7), 0.7 * radius, 0.05, between(0.4, 1) * radius);
  }

  /** How deep in the paint a point lies; negative outside it. */
  depthAt({ x, y, z }: Vec3Like): number {
    const { drops } = this;
    let depth = -1;
    for (let i = 0; i < this.length; i += DROP) {
      const dx = x - drops[i];
      const above = y - drops[i + 1];
      const dy = above > 0 ? above : Math.min(0, above + drops[i + 4]);
      const dz = z - drops[i + 2];
      const inDrop = drops[i + 3] - Math.sqrt(dx * dx + dy * dy + dz * dz);
      const nearness = Math.max(0, BLEND - Math.abs(depth - inDrop));
      depth = Math.max(depth, inDrop) + (nearness * nearness) / (4 * BLEND);
    }
    return depth;
  }
}
