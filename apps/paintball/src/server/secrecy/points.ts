import { createHit, raycast, type Bsp } from '@engine/bsp';
import { addScaledVec3, copyVec3, type Vec3Like } from '@engine/math';
import { vector } from '../../sim/match/state';

export const UP = { x: 0, y: 1, z: 0 };
/** Points are kept this far from the walls that stop them. */
const CLEARANCE = 0.05;

/** A list of points in a level's open air. It reuses its vectors. */
export class Points {
  count = 0;
  readonly all: Vec3Like[] = [];
  private readonly hit = createHit();

  constructor(private readonly bsp: Bsp) {}

  add(point: Vec3Like): Vec3Like {
    return copyVec3(point, (this.all[this.count++] ??= vector()));
  }

  /** Adds the point that is `distance` along a unit direction, or just short of the wall that comes first. */
  addToward(from: Vec3Like, direction: Vec3Like, distance: number): Vec3Like {
    return this.move(this.add(from), direction, distance);
  }

  /** Moves a point likewise. */
  move(point: Vec3Like, direction: Vec3Like, distance: number): Vec3Like {
    const reach = raycast(this.bsp, point, direction, distance, this.hit) ? this.hit.distance - CLEARANCE : distance;
    return addScaledVec3(point, direction, Math.max(0, reach), point);
  }
}
