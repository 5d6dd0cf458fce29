import type { Obstacles } from '../rays/obstacles';
import type { PlacedTree } from '../rays/placed-tree';
import { Point } from '../rays/point';
import { ALL, MAX_CROSSINGS } from '../rays/tree-ray';

/** A material's loss is stated for a wall this thick, in metres. */
const STATED_THICKNESS = 0.1;
/** Twice the thickness takes this many more decibels. The mass law says 6, and real walls fall short of it. */
const LOSS_PER_DOUBLING = 5;
const THINNEST = 0.04;
const THICKEST = 2;
/** Faces nearer together than this are the two sides of one sheet. */
const SHEET = 0.003;
/** Two faces this near are one wall whichever way they face, since the winding of a soup cannot be trusted. */
const NO_ROOM_BETWEEN = 0.6;
/** Each wall after the worst counts for this share of its loss, since sound also travels through the building. */
const LATER_WALLS = 0.6;
/** High notes lose this many times the decibels that low ones do. */
const HIGH_LOSS = 1.9;

/** Works out what passes straight through the walls on a segment, from their number, thickness and material. */
export class WallCounter {
  /** The share of the energy that passes, of low notes and of high. */
  low = 0.5;
  high = 0.5;
  #obstacles: Obstacles;
  /** For each face that is crossed, in order: how far along, its material's loss, and the cosine to its normal. */
  #distances = new Float64Array(2 * MAX_CROSSINGS);
  #losses = new Float64Array(2 * MAX_CROSSINGS);
  #cosines = new Float64Array(2 * MAX_CROSSINGS);
  #count = 0;
  #direction = new Point();
  #normal = new Point();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Counts the bodies, and the level too if `withLevel`. */
  measure(from: Point, to: Point, withLevel: boolean): void {
    const { bodies } = this.#obstacles;
    this.#count = 0;
    if (withLevel) this.#gather(undefined, from, to);
    for (let i = 0; i < bodies.count; i++) this.#gather(bodies.items[i], from, to);

    const distances = this.#distances;
    const cosines = this.#cosines;
    let worst = 0;
    let total = 0;
    for (let first = 0, last = 0; first < this.#count; first = ++last) {
      let loss = this.#losses[first];
      // A wall runs from a front face to the back face that matches it, through any pieces that overlap it.
      for (let depth = cosines[first] < 0 ? 1 : 0; last + 1 < this.#count; last++) {
        const gap = distances[last + 1] - distances[last];
        const isLeaving = cosines[last + 1] > 0;
        const isWithin = depth > 0 && isLeaving && gap * cosines[last + 1] < 2 * THICKEST;
        if (!isWithin && gap > (last === first ? NO_ROOM_BETWEEN : THINNEST)) break;
        depth += isLeaving ? -1 : 1;
        loss = Math.max(loss, this.#losses[last + 1]);
      }
      const thickness = (distances[last] - distances[first]) * Math.max(0.3, Math.abs(cosines[first]));
      if (thickness > SHEET) {
        const doublings = Math.log2(Math.max(THINNEST, Math.min(THICKEST, thickness)) / STATED_THICKNESS);
        // Thickness matters less in what hardly blocks sound at all, and a thin door must still shut it out.
        loss += doublings * Math.min(LOSS_PER_DOUBLING, loss / 5) * (doublings < 0 ? 0.5 : 1);
      }
      worst = Math.max(worst, loss);
      total += loss;
    }
    this.low = 10 ** (-(worst + LATER_WALLS * (total - worst)) / 10);
    this.high = this.low ** HIGH_LOSS;
  }

  #gather(body: PlacedTree | undefined, from: Point, to: Point): void {
    const obstacles = this.#obstacles;
    const { ray, hit } = obstacles;
    ray.count = 0;
    if (!(body ? obstacles.castAtBody(body, from, to, ALL) : obstacles.castAtLevel(from, to, ALL))) return;
    const length = from.distanceTo(to);
    const direction = this.#direction.between(from, to).normalize();
    const distances = this.#distances;
    for (let i = 0; i < ray.count && this.#count < distances.length; i++) {
      hit.slot = ray.triangles[i];
      const distance = ray.fractions[i] * length;
      const cosine = hit.readNormal(this.#normal).dot(direction);
      let place = this.#count;
      while (place > 0 && distances[place - 1] > distance + 1e-4) place--;
      // A ray along an edge crosses both of the triangles that share it.
      if (place > 0 && distances[place - 1] > distance - 1e-4 && this.#cosines[place - 1] * cosine > 0) continue;
      for (let later = this.#count++; later > place; later--) {
        distances[later] = distances[later - 1];
        this.#losses[later] = this.#losses[later - 1];
        this.#cosines[later] = this.#cosines[later - 1];
      }
      distances[place] = distance;
      this.#losses[place] = obstacles.hitMaterial.loss;
      this.#cosines[place] = cosine;
    }
  }
}
