// Eyring's formula needs a room's volume and area only as the mean free path, 4V / S, which is the mean length of a ray
// that bounces at random. So a few hundred rays give the decay time of any shape, with no need to say where a room ends.
// A ray that escapes counts as wholly absorbed, as by an open window.
import { createRandom } from '@engine/math';
import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';

/** The first ray of a chain starts in mid air. Only those after it run from wall to wall. */
const CHAINS = 40;
const BOUNCES = 4;
/** A ray that meets nothing within this many metres has escaped. */
const OPEN_AIR = 120;
/** Falling by 60 dB takes 6 ln 10 nepers of energy, and sound covers 343 metres a second. */
const EYRING = (6 * Math.LN10) / 343;
const OFF_WALL = 0.01;

/** The space round a point. */
export class RoomMeasure {
  /** How long an echo takes to die away by 60 dB. */
  seconds = 0.5;
  /** The share of sound that the space keeps in, from 0 in the open to 1 in a closed room. */
  enclosure = 0.5;
  /** The mean share of energy that a bounce takes. */
  absorption = 0.5;

  copy(other: RoomMeasure): void {
    this.seconds = other.seconds;
    this.enclosure = other.enclosure;
    this.absorption = other.absorption;
  }
}

/** Evenly spread directions, in another order for each bounce. They never change, so a place always measures the same. */
function planDirections(): Point[] {
  const random = createRandom(1);
  return Array.from({ length: BOUNCES + 1 }, (_, bounce) =>
    Array.from({ length: CHAINS }, (_, chain) => {
      const y = 1 - (2 * chain + 1) / CHAINS;
      const radius = Math.sqrt(1 - y * y);
      const angle = 2.39996 * chain + bounce;
      return { order: random(), point: new Point().set(radius * Math.cos(angle), y, radius * Math.sin(angle)) };
    }).sort((a, b) => a.order - b.order),
  ).flatMap((directions) => directions.map(({ point }) => point));
}

export class RoomMeter {
  #obstacles: Obstacles;
  #directions = planDirections();
  #from = new Point();
  #to = new Point();
  #direction = new Point();
  #normal = new Point();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  measure(point: Point, out: RoomMeasure): void {
    const obstacles = this.#obstacles;
    obstacles.selectBodies(point, point);
    let paths = 0;
    let length = 0;
    let ends = 0;
    let absorbed = 0;
    let escaped = 0;
    for (let chain = 0; chain < CHAINS; chain++) {
      const from = this.#from.copy(point);
      const direction = this.#direction.copy(this.#directions[chain]);
      for (let bounce = 0; ; bounce++) {
        ends++;
        if (!obstacles.castNearest(from, this.#to.copy(from).addScaled(direction, OPEN_AIR))) {
          escaped++;
          break;
        }
        const distance = OPEN_AIR * obstacles.ray.fraction;
        absorbed += obstacles.hitMaterial.absorption;
        if (bounce > 0) {
          paths++;
          length += distance;
        }
        if (bounce === BOUNCES) break;
        const normal = obstacles.hit.readNormal(this.#normal);
        if (normal.dot(direction) > 0) normal.scale(-1);
        from.addScaled(direction, distance).addScaled(normal, OFF_WALL);
        // The normal plus an even direction is distributed as the cosine, which is how a rough wall scatters.
        direction
          .copy(this.#directions[(bounce + 1) * CHAINS + chain])
          .addScaled(normal, 1.0001)
          .normalize();
      }
    }
    out.absorption = Math.min(0.999, (absorbed + escaped) / ends);
    out.enclosure = 1 - escaped / CHAINS;
    out.seconds = escaped === CHAINS ? 0 : (EYRING * length) / paths / -Math.log(1 - out.absorption);
  }
}
