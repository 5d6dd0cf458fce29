import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';
import { ANY, NEAREST } from '../rays/tree-ray';

/** A point this many metres under a floor is on it, as a foot on a slope often is. */
const SUNK = 0.05;
/** A point this near any other surface is on it. */
const TOUCHING = 0.004;
/** How far from its surface such a point is put. */
const LIFT = 0.08;
/** A closed space no wider than this is the inside of a prop, such as the radio that the sound comes from. */
const PROP_SIZE = 0.9;
const THICK_WALL = 1.1;
const FAR = 1000;

/** Games put sounds on floors, on walls and in the middle of props. This finds the air that was meant. */
export class SurfaceEscape {
  #obstacles: Obstacles;
  #from = new Point();
  #to = new Point();
  #normal = new Point();
  #axes = [new Point().set(0, 1, 0), new Point().set(1, 0, 0), new Point().set(0, 0, 1)];

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Writes the step from `point` to that air, which is nearly always zero. */
  find(point: Point, shift: Point): void {
    shift.set(0, 0, 0);
    if (!this.#leaveProp(point, shift) && !this.#leaveFloor(point, shift)) this.#leaveWall(point, shift);
  }

  /** Casts along a line through `point`, between two distances from it. */
  #cast(point: Point, axis: Point, start: number, end: number, mode: number): boolean {
    const from = this.#from.copy(point).addScaled(axis, start);
    return this.#obstacles.castAtLevel(from, this.#to.copy(point).addScaled(axis, end), mode);
  }

  #leaveProp(point: Point, shift: Point): boolean {
    const { ray } = this.#obstacles;
    let top = 0;
    for (let i = 0; i < 3; i++) {
      if (!this.#cast(point, this.#axes[i], TOUCHING, PROP_SIZE, NEAREST)) return false;
      const ahead = ray.fraction * PROP_SIZE;
      if (i === 0) top = ahead;
      if (!this.#cast(point, this.#axes[i], TOUCHING, ahead - PROP_SIZE, ANY)) return false;
    }
    shift.y = top + LIFT;
    return true;
  }

  #leaveFloor(point: Point, shift: Point): boolean {
    const { ray, hit } = this.#obstacles;
    const up = this.#axes[0];
    if (!this.#cast(point, up, SUNK, -SUNK, NEAREST)) return false;
    const height = SUNK - 2 * SUNK * ray.fraction;
    const facing = hit.readNormal(this.#normal).y;
    if (Math.abs(facing) < 0.5) return false;
    // What faces down is a ceiling, unless the point is above it or there is nothing below.
    if (facing < 0 && height > -TOUCHING && this.#cast(point, up, height - THICK_WALL, -FAR, ANY)) return false;
    shift.y = height + LIFT;
    return true;
  }

  #leaveWall(point: Point, shift: Point): void {
    for (let i = 0; i < 3; i++) {
      if (!this.#cast(point, this.#axes[i], TOUCHING, -TOUCHING, ANY)) continue;
      const front = this.#obstacles.hit.readNormal(this.#normal);
      // Where the front has a face just beyond it and the back has none, the wall is wound inside out.
      const isFrontClosed = this.#cast(point, front, 2 * TOUCHING, THICK_WALL, ANY);
      const isInsideOut = isFrontClosed && !this.#cast(point, front, -2 * TOUCHING, -THICK_WALL, ANY);
      shift.copy(front).scale(isInsideOut ? -LIFT : LIFT);
      return;
    }
  }
}
