import { createHit, raycast, readTriangle, type Bsp } from '@engine/bsp';
import { crossVec3, lengthVec3, subtractVec3, type Vec3Like } from '@engine/math';
import { vector } from '../../sim/match/state';

const REMEMBERED = 8;

/** A triangle as a corner, two edges from it, and their cross product. */
type Blocker = Record<'corner' | 'u' | 'v' | 'normal', Vec3Like>;

/**
 * Says whether a line is blocked. The lines to one opponent mostly end at the same few triangles, so those that blocked
 * the last lines are tried before the tree is asked.
 */
export class Occluders {
  /** The most useful first. */
  private readonly blockers: Blocker[] = [];
  private readonly hit = createHit();
  private readonly way = vector();

  constructor(private readonly bsp: Bsp) {}

  /** `from` should be the end that changes least between calls. */
  block(from: Vec3Like, to: Vec3Like): boolean {
    const { blockers } = this;
    const x = to.x - from.x;
    const y = to.y - from.y;
    const z = to.z - from.z;
    for (let i = 0; i < blockers.length; i++) {
      const blocker = blockers[i];
      const { corner, u, v, normal } = blocker;
      const scale = -1 / (x * normal.x + y * normal.y + z * normal.z);
      const ax = from.x - corner.x;
      const ay = from.y - corner.y;
      const az = from.z - corner.z;
      const share = (ax * normal.x + ay * normal.y + az * normal.z) * scale;
      if (!(share > 0 && share < 1)) continue;
      const qx = ay * z - az * y;
      const qy = az * x - ax * z;
      const qz = ax * y - ay * x;
      const alongU = (v.x * qx + v.y * qy + v.z * qz) * scale;
      const alongV = -(u.x * qx + u.y * qy + u.z * qz) * scale;
      if (alongU < 0 || alongV < 0 || alongU + alongV > 1) continue;
      for (let place = i; place > 0; place--) blockers[place] = blockers[place - 1];
      blockers[0] = blocker;
      return true;
    }
    return this.askTree(from, to);
  }

  private askTree(from: Vec3Like, to: Vec3Like): boolean {
    const { blockers, bsp, hit, way } = this;
    const length = lengthVec3(subtractVec3(to, from, way));
    if (length < 1e-6 || !raycast(bsp, from, way, length, hit)) return false;
    const spare = blockers.length === REMEMBERED ? blockers.pop() : undefined;
    const blocker = spare ?? { corner: vector(), u: vector(), v: vector(), normal: vector() };
    const { corner, u, v, normal } = blocker;
    readTriangle(bsp, hit.triangle, corner, u, v);
    crossVec3(subtractVec3(u, corner, u), subtractVec3(v, corner, v), normal);
    blockers.unshift(blocker);
    return true;
  }
}
