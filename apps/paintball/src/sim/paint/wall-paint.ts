import { distanceVec3, dotVec3, type Vec3Like } from '@engine/math';
import type { Team } from '../match/rules';
import type { Splat } from '../match/state';

/** A splat gives a hold this far beyond its rim, so that a climb gets over the gaps between a marker's splats. */
const SLACK = 0.2;

/** Whose paint is on the walls, for climbing. It lists the splats that reach each cubic metre, oldest first. */
export class WallPaint {
  private readonly cells = new Map<number, Splat[]>();

  add(splat: Splat): void {
    const { x, y, z } = splat.position;
    const reach = splat.radius + SLACK;
    for (let i = Math.floor(x - reach); i <= x + reach; i++) {
      for (let j = Math.floor(y - reach); j <= y + reach; j++) {
        for (let k = Math.floor(z - reach); k <= z + reach; k++) {
          const key = keyOf(i, j, k);
          if (!this.cells.get(key)?.push(splat)) this.cells.set(key, [splat]);
        }
      }
    }
  }

  /** The team whose paint is uppermost at a point of a wall, on the side of `normal`, or -1. */
  ownerAt(point: Vec3Like, normal: Vec3Like): Team | -1 {
    const splats = this.cells.get(keyOf(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)));
    let nearby: Team | -1 = -1;
    for (let i = (splats?.length ?? 0) - 1; splats && i >= 0; i--) {
      const splat = splats[i];
      if (dotVec3(splat.normal, normal) < 0.5) continue;
      const beyond = distanceVec3(splat.position, point) - splat.radius;
      if (beyond < 0) return splat.team;
      if (beyond < SLACK && nearby < 0) nearby = splat.team;
    }
    return nearby;
  }

  clear(): void {
    this.cells.clear();
  }
}

/** Cells a kilometre apart share a list, which costs nothing but a test of distance. */
function keyOf(x: number, y: number, z: number): number {
  return ((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023);
}
