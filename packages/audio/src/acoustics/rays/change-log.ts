import type { PlacedTree } from './placed-tree';
import { createPoints, type Point } from './point';

const KEPT = 128;

/** Remembers where bodies have lately been, so that a sound far from all of them need not be worked out again. */
export class ChangeLog {
  /** How many changes there have been. Keep it, and give it to `isNear` later. */
  count = 0;
  #centres = createPoints(KEPT);
  #radii = new Float64Array(KEPT);

  /** Call it before a body moves and after. */
  add(body: PlacedTree): void {
    if (!body.isPresent) return;
    this.#centres[this.count % KEPT].copy(body.centre);
    this.#radii[this.count++ % KEPT] = body.reach.length();
  }

  addEverywhere(): void {
    this.count += KEPT + 1;
  }

  /** Whether a change after the first `since` may touch a way from `from` to `to` that is up to `length` long. */
  isNear(since: number, from: Point, to: Point, length: number): boolean {
    if (this.count - since > KEPT) return true;
    for (let change = since; change < this.count; change++) {
      const centre = this.#centres[change % KEPT];
      if (from.distanceTo(centre) + centre.distanceTo(to) < length + 2 * this.#radii[change % KEPT]) return true;
    }
    return false;
  }
}
