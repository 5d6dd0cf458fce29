import { addScaledVec3, crossVec3, normalizeVec3, type Vec3Like } from '@engine/math';
import { randomOf } from '../stateless-random';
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
    const between = (low: number, high: number): number => low + (high - low) * randomOf(seed, 0, rolls++);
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

  /**
   * Writes how deep in the paint each of `count` points lies, from `start` by steps of `step`. Points more than
   * `margin` outside get some depth below -margin, so that each drop need visit only those near it.
   */
  sampleRow(start: Vec3Like, step: Vec3Like, count: number, margin: number, depths: Float64Array): void {
    const { drops } = this;
    const { x: sx, y: sy, z: sz } = step;
    const stepSquared = sx * sx + sy * sy + sz * sz;
    depths.fill(-margin - 2 * BLEND, 0, count);
    for (let i = 0; i < this.length; i += DROP) {
      const x = start.x - drops[i];
      const y = start.y - drops[i + 1];
      const z = start.z - drops[i + 2];
      const size = drops[i + 3];
      const run = drops[i + 4];
      const range = size + run / 2 + margin + BLEND;
      const middleY = y + run / 2;
      const nearest = -(x * sx + middleY * sy + z * sz) / stepSquared;
      const spanSquared = nearest * nearest - (x * x + middleY * middleY + z * z - range * range) / stepSquared;
      if (spanSquared < 0) continue;
      const last = Math.min(count - 1, nearest + Math.sqrt(spanSquared));
      for (let k = Math.max(0, Math.ceil(nearest - Math.sqrt(spanSquared))) | 0; k <= last; k++) {
        const dx = x + k * sx;
        const above = y + k * sy;
        const dy = above > 0 ? above : Math.min(0, above + run);
        const dz = z + k * sz;
        const inDrop = size - Math.sqrt(dx * dx + dy * dy + dz * dz);
        const nearness = Math.max(0, BLEND - Math.abs(depths[k] - inDrop));
        depths[k] = Math.max(depths[k], inDrop) + (nearness * nearness) / (4 * BLEND);
      }
    }
  }
}
