import { dot, Vector } from '../vector';

/** A motion may go into a plane by this share of its length, which is rounding. */
const ROUNDING = 1e-12;

/** The surfaces that a move has met so far, as unit normals. */
export class Planes {
  count = 0;
  readonly normals: Vector[];
  private readonly wish = new Vector();
  private readonly trial = new Vector();
  private readonly crease = new Vector();

  constructor(capacity: number) {
    this.normals = Array.from({ length: capacity }, () => new Vector());
  }

  add(normal: Vector): void {
    this.normals[this.count++].copy(normal);
  }

  /** Makes a motion the nearest one that goes into no plane: along one, along the crease of two, or none at all. */
  clip(motion: Vector): void {
    if (this.allows(motion)) return;
    const { normals, count, wish, trial, crease } = this;
    wish.copy(motion);
    for (let i = 0; i < count; i++) {
      const normal = normals[i];
      const into = dot(wish, normal).value;
      if (into >= 0) continue;
      motion.x = wish.x - normal.x * into;
      motion.y = wish.y - normal.y * into;
      motion.z = wish.z - normal.z * into;
      if (this.allows(motion)) return;
    }
    motion.clear();
    let longest = 0;
    for (let i = 1; i < count; i++) {
      for (let j = 0; j < i; j++) {
        if (!crease.cross(normals[i], normals[j]).normalize()) continue;
        const along = dot(wish, crease).value;
        trial.x = crease.x * along;
        trial.y = crease.y * along;
        trial.z = crease.z * along;
        if (Math.abs(along) <= longest || !this.allows(trial)) continue;
        longest = Math.abs(along);
        motion.copy(trial);
      }
    }
  }

  private allows(motion: Vector): boolean {
    const tolerance = -ROUNDING * (Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z)) - 1e-15;
    for (let i = 0; i < this.count; i++) if (dot(motion, this.normals[i]).value < tolerance) return false;
    return true;
  }
}
