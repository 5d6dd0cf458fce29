// Sound gets round a door that is ajar by bending twice, which a bundle of lines that bend once cannot do. So the gap
// between the rim of a door and whatever is round it is measured too. That needs no route, and serves every sound.
import type { Obstacles } from '../rays/obstacles';
import type { PlacedTree } from '../rays/placed-tree';
import { createPoints, Point } from '../rays/point';
import { NEAREST } from '../rays/tree-ray';

/** A body is a door if it is no thicker than this many metres, and no wider or higher than that. */
const THICKEST = 0.4;
const WIDEST = 3.5;
/** Gaps count from this width, since few doors fit their frames, and up to that. */
const NARROWEST_GAP = 0.07;
const WIDEST_GAP = 0.6;
/** From the rim, rays fan out from one face of the door to the other. Each is a step outward and a step through. */
const FAN = [1, 0, 0.7, 0.7, 0.7, -0.7, 0, 1, 0, -1];

export class DoorGap {
  #obstacles: Obstacles;
  /** From the door's middle to each face of its box: the two sides, and then through it. */
  #halves = createPoints(3);
  #outward = new Point();
  #through = new Point();
  #rim = new Point();
  #end = new Point();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Sets `door.openness`: the area of the gap beside that of the door, up to 1. It is 0 for a body that is no door. */
  measure(door: PlacedTree): void {
    const { changes } = this.#obstacles;
    if (door.opennessAt === changes.count) return;
    door.opennessAt = changes.count;
    door.openness = 0;
    const halves = this.#halves;
    const { matrix, tree } = door;
    for (let axis = 0; axis < 3; axis++) {
      const half = (tree.bounds[3 + axis] - tree.bounds[axis]) / 2;
      halves[axis].set(matrix[4 * axis], matrix[4 * axis + 1], matrix[4 * axis + 2]).scale(half);
    }
    for (let axis = 0; axis < 2; axis++) {
      const half = halves[axis];
      if (half.length() >= halves[2].length()) continue;
      halves[axis] = halves[2];
      halves[2] = half;
    }
    const width = 2 * halves[0].length();
    const height = 2 * halves[1].length();
    if (2 * halves[2].length() > THICKEST || Math.max(width, height) > WIDEST) return;
    this.#through.cross(halves[0], halves[1]).normalize();
    let area = 0;
    for (let side = 0; side < 4; side++) {
      const half = halves[side & 1];
      this.#outward.copy(half).scale(side < 2 ? 1 : -1);
      this.#rim.copy(door.centre).addScaled(this.#outward, 1);
      this.#outward.normalize();
      area += (side & 1 ? width : height) * this.#gapAtRim(door);
    }
    door.openness = Math.min(1, area / (width * height));
  }

  #gapAtRim(door: PlacedTree): number {
    const rim = this.#rim;
    // The rim of a door that is larger than its doorway is inside the wall.
    if (this.#freeShare(door, door.centre, rim) < 1) return 0;
    let gap = WIDEST_GAP;
    for (let i = 0; i < FAN.length && gap > NARROWEST_GAP; i += 2) {
      const end = this.#end
        .copy(rim)
        .addScaled(this.#outward, gap * FAN[i])
        .addScaled(this.#through, gap * FAN[i + 1]);
      gap *= this.#freeShare(door, rim, end);
    }
    return Math.max(0, gap - NARROWEST_GAP);
  }

  /** How much of a segment lies before the level and the other bodies. */
  #freeShare(door: PlacedTree, from: Point, to: Point): number {
    const obstacles = this.#obstacles;
    const { allBodies, ray } = obstacles;
    let share = obstacles.castAtLevel(from, to, NEAREST) ? ray.fraction : 1;
    for (let i = 0; i < allBodies.length; i++) {
      if (allBodies[i] !== door && obstacles.castAtBody(allBodies[i], from, to, NEAREST))
        share = Math.min(share, ray.fraction);
    }
    return share;
  }
}
