// A door is not simply in the way or out of it. Where a route passes a body, a bundle of two-legged lines is spread round
// the route, and the share of those that the level lets through which the body lets through too is how open the way is.
// So a door fades a sound as it swings, and a crate in the open takes next to nothing.
import { BodyList, type Obstacles } from '../rays/obstacles';
import type { PlacedTree } from '../rays/placed-tree';
import { Point } from '../rays/point';
import { ANY } from '../rays/tree-ray';
import { DoorGap } from './door-gap';
import type { Route } from './route';
import type { WallCounter } from './walls';

/** The bundle's radius, and how far before and after the body its lines meet the route, in metres. */
const RADIUS = 1;
const REACH = 1.5;
const LINES = 28;
/** A gap narrower than about twice this counts as shut, since few doors fit their frames. */
const GAP = 0.035;
/** With less than this share open, it is worth looking for another way. */
const MOSTLY_SHUT = 0.4;
/** The least share that is open round a door that is clear of its frame. */
const AJAR = 0.38;

export class BodyCover {
  /** The bodies that mostly shut the routes that were measured. The caller empties it. */
  readonly shutting = new BodyList();
  #obstacles: Obstacles;
  #walls: WallCounter;
  #doorGap: DoorGap;
  #near = new BodyList();
  #counted = new BodyList();
  #blocking = new BodyList();
  /** How far along the route it passes the body. */
  #distance = 0.5;
  #middle = new Point();
  #before = new Point();
  #after = new Point();
  #axis = new Point();
  #side = new Point();
  #up = new Point();
  #via = new Point();
  #nudged = new Point();

  constructor(obstacles: Obstacles, walls: WallCounter) {
    this.#obstacles = obstacles;
    this.#walls = walls;
    this.#doorGap = new DoorGap(obstacles);
  }

  /** Sets what the route's bodies let through. */
  measure(route: Route): void {
    const { bodies, ray } = this.#obstacles;
    route.lowPass = route.highPass = 1;
    this.#counted.count = 0;
    ray.work += (bodies.count * route.count) / 4;
    for (let i = 0; i < bodies.count && route.lowPass > 1e-9; i++) {
      const body = bodies.items[i];
      if (this.#findPassing(route, body) && !this.#counted.has(body)) this.#measureBundle(route);
    }
  }

  /** Finds where the route crosses the body, or else comes nearest to its middle. */
  #findPassing(route: Route, body: PlacedTree): boolean {
    const { points } = route;
    let nearest = Infinity;
    for (let i = 1, travelled = 0; i < route.count; i++) {
      const from = points[i - 1];
      const leg = from.distanceTo(points[i]);
      if (body.isNear(from, points[i], RADIUS)) {
        if (this.#obstacles.castAtBody(body, from, points[i], ANY)) {
          this.#distance = travelled + leg * this.#obstacles.ray.fraction;
          return true;
        }
        const axis = this.#axis.between(from, points[i]).normalize();
        const along = Math.max(0, Math.min(leg, this.#via.between(from, body.centre).dot(axis)));
        const distance = this.#via.copy(from).addScaled(axis, along).distanceTo(body.centre);
        if (distance < nearest) this.#distance = travelled + along;
        nearest = Math.min(nearest, distance);
      }
      travelled += leg;
    }
    return nearest < Infinity;
  }

  #measureBundle(route: Route): void {
    const obstacles = this.#obstacles;
    const { bodies } = obstacles;
    const middle = route.pointAt(this.#distance, this.#middle);
    const before = route.pointAt(this.#distance - REACH, this.#before);
    const after = route.pointAt(this.#distance + REACH, this.#after);
    const axis = this.#axis.between(before, after).normalize();
    this.#up.cross(axis, this.#side.across(axis));
    const blocking = this.#blocking;
    this.#near.count = blocking.count = 0;
    for (let i = 0; i < bodies.count; i++) {
      const body = bodies.items[i];
      if (body.isNear(middle, middle, REACH) && !this.#counted.has(body)) this.#near.add(body);
    }

    // Rays at the bodies are the cheaper, and usually all agree.
    let shutLines = 0;
    for (let line = 0; line < LINES; line++) if (this.#isShut(line)) shutLines |= 1 << line;
    if (shutLines === 0) return;
    let open = 0;
    let shut = 0;
    let firstShut = -1;
    const isAllShut = shutLines === 2 ** LINES - 1;
    for (let line = 0; line < (isAllShut ? 1 : LINES); line++) {
      const via = this.#lineAt(line);
      // Line 0 stands for the route itself, which may bend more than once here.
      if (line > 0 && (obstacles.castAtLevel(before, via, ANY) || obstacles.castAtLevel(via, after, ANY))) continue;
      if (!(shutLines & (1 << line))) open++;
      else if (shut++ === 0) firstShut = line;
    }
    if (shut === 0) return;

    const walls = this.#walls;
    const via = this.#lineAt(firstShut);
    // A step past the turning point, so that a door which lies in the bundle's own plane is measured whole.
    walls.measure(before, this.#nudged.lerp(before, via, 1 + 0.3 / (before.distanceTo(via) + 0.3)), false);
    if (walls.low === 1) walls.measure(via, after, false);
    if (walls.low === 1) walls.measure(before, blocking.items[0].centre, false);
    let share = open / (open + shut);
    let ajar = AJAR;
    for (let i = 0; i < blocking.count && share < ajar; i++) {
      this.#doorGap.measure(blocking.items[i]);
      ajar = Math.min(ajar, AJAR * blocking.items[i].openness);
    }
    share = Math.max(share, ajar);
    route.lowPass *= share + (1 - share) * walls.low;
    route.highPass *= share * Math.sqrt(share) + (1 - share) * walls.high;
    for (let i = 0; i < blocking.count; i++) {
      this.#counted.add(blocking.items[i]);
      if (share < MOSTLY_SHUT && !this.shutting.has(blocking.items[i])) this.shutting.add(blocking.items[i]);
    }
  }

  /** Where a line turns. The points lie on a sunflower's spiral, which covers a disc evenly. */
  #lineAt(line: number): Point {
    const via = this.#via.copy(this.#middle);
    return via.addScaled(this.#side, SPIRAL[2 * line]).addScaled(this.#up, SPIRAL[2 * line + 1]);
  }

  #isShut(line: number): boolean {
    const obstacles = this.#obstacles;
    const via = this.#lineAt(line);
    for (let side = -1; side <= 1; side += 2) {
      const nudged = this.#nudged
        .copy(via)
        .addScaled(this.#side, side * GAP)
        .addScaled(this.#up, side * GAP);
      if (
        !obstacles.hitsAnyOf(this.#near, this.#before, nudged) &&
        !obstacles.hitsAnyOf(this.#near, nudged, this.#after)
      )
        continue;
      const body = obstacles.hit.body as PlacedTree;
      if (!this.#blocking.has(body)) this.#blocking.add(body);
      return true;
    }
    return false;
  }
}

const SPIRAL = /* @__PURE__ */ Float64Array.from({ length: 2 * LINES }, (_, i) => {
  const line = i >> 1;
  return RADIUS * Math.sqrt(line / LINES) * Math.cos(2.39996 * line - (i & 1 ? Math.PI / 2 : 0));
});
