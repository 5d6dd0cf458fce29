import { Point } from '../rays/point';

/** A way from the listener to a source, as a line through the points at which it bends. */
export class Route {
  /** The first is the listener and the last in use is the source. */
  readonly points: Point[] = [];
  count = 0;
  /** The share of the energy that the bodies on it let through, of low notes and of high. */
  lowPass = 0.5;
  highPass = 0.5;
  /** Where its ends were when it was last tightened. */
  readonly solvedListener = new Point();
  readonly solvedSource = new Point();
  /** Whether it was found by going round bodies. */
  avoidsBodies = false;
  /** `measure` sets these: its length, and the sum of its bends in radians. */
  length = 0.5;
  turn = 0.5;
  /** Its share in the blend of routes, before that is scaled to add up to 1. */
  weight = 0.5;
  /** What arrives by it, of low notes and of high, beside what a straight metre lets through. */
  lowEnergy = 0.5;
  highEnergy = 0.5;

  add(point: Point): this {
    (this.points[this.count++] ??= new Point()).copy(point);
    return this;
  }

  clear(): this {
    this.count = 0;
    this.lowPass = this.highPass = 1;
    return this;
  }

  copy(other: Route): this {
    this.count = 0;
    for (let i = 0; i < other.count; i++) this.add(other.points[i]);
    this.lowPass = other.lowPass;
    this.highPass = other.highPass;
    this.solvedListener.copy(other.solvedListener);
    this.solvedSource.copy(other.solvedSource);
    this.avoidsBodies = other.avoidsBodies;
    this.length = other.length;
    this.turn = other.turn;
    return this;
  }

  measure(): void {
    const { points } = this;
    let length = 0;
    let turn = 0;
    let lastX = 0;
    let lastY = 0;
    let lastZ = 0;
    for (let i = 1; i < this.count; i++) {
      const leg = points[i - 1].distanceTo(points[i]);
      if (leg < 1e-6) continue;
      const x = (points[i].x - points[i - 1].x) / leg;
      const y = (points[i].y - points[i - 1].y) / leg;
      const z = (points[i].z - points[i - 1].z) / leg;
      if (length > 0) turn += Math.acos(Math.max(-1, Math.min(1, x * lastX + y * lastY + z * lastZ)));
      length += leg;
      lastX = x;
      lastY = y;
      lastZ = z;
    }
    this.length = length;
    this.turn = turn;
  }

  /** Writes the point that is `distance` along it, or its nearer end. */
  pointAt(distance: number, out: Point): Point {
    const { points } = this;
    for (let i = 1; i < this.count; i++) {
      const leg = points[i - 1].distanceTo(points[i]);
      if (distance < leg) return out.lerp(points[i - 1], points[i], distance > 0 ? distance / leg : 0);
      distance -= leg;
    }
    return out.copy(points[this.count - 1]);
  }
}

/** The most routes that are blended for one sound. */
export const MAX_ROUTES = 3;

/** All that is known of how one sound reaches the listener. It is kept between frames, and its ends are moved along. */
export class Propagation {
  readonly routes: Route[] = [];
  routeCount = 0;
  /** The share of the energy that passes straight through the level's walls, of low notes and of high. */
  lowThrough = 0.5;
  highThrough = 0.5;
  /** What takes each end out of any surface that it lies in. */
  readonly listenerShift = new Point();
  readonly sourceShift = new Point();

  /** Whether nothing at all is in the way. */
  get isClear(): boolean {
    return this.routeCount === 1 && this.routes[0].count === 2 && this.routes[0].lowPass === 1;
  }

  addRoute(): Route {
    return (this.routes[this.routeCount++] ??= new Route()).clear();
  }
}
