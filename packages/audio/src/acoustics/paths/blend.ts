import { Point } from '../rays/point';
import type { Propagation } from './route';

/** Decibels lost for each radian of bend, by low notes and by high ones. */
const LOW_LOSS = 4;
const HIGH_LOSS = 11;
/** Bends count for half once they add up to this many radians, since echoes carry sound down a winding passage. */
const MANY_BENDS = 12;
/** A bend counts for half when it lengthens the way by this many metres. Sound flows round what is much smaller. */
const SMALL_DETOUR = 0.2;
/** The first arrival decides where a sound seems to be. A later one's say falls by e for each such stretch of extra way. */
const PRECEDENCE_METRES = 0.35;
const PRECEDENCE_SHARE = 0.015;
/** What comes through a wall is a rumble, and has this much say in the direction for its energy. */
const RUMBLE = 0.03;
const DECIBELS_TO_NEPERS = Math.LN10 / 10;

/** Joins the routes of a sound, and what passes through the walls, into the one arrival that a listener hears. */
export class Blend {
  /** Toward where it seems to come from, and the way that it leaves the source. Where routes differ, they are shorter than 1. */
  readonly direction = new Point();
  readonly departure = new Point();
  /** In metres: the length of the way that it comes, and of the straight line. */
  length = 0.5;
  straight = 0.5;
  /** What is left of it after bends, doors and walls, beside what distance alone leaves after `length`. */
  gain = 0.5;
  /** The share of its high notes that it loses beyond that. */
  dullness = 0.5;
  /** The share that the way straight through the walls has in the blend. Each route's own is in its `weight`. */
  throughWeight = 0.5;
  #listener = new Point();
  #source = new Point();
  #step = new Point();

  /** Moves the ends of the routes to these points, and blends them. */
  evaluate(propagation: Propagation, listenerAt: Point, sourceAt: Point): void {
    const { routes, routeCount } = propagation;
    const listener = this.#listener.copy(listenerAt).addScaled(propagation.listenerShift, 1);
    const source = this.#source.copy(sourceAt).addScaled(propagation.sourceShift, 1);
    const straight = listener.distanceTo(source);
    const open = 1 / Math.max(1, straight * straight);
    for (let i = 0; i < routeCount; i++) {
      const route = routes[i];
      route.points[0].copy(listener);
      route.points[route.count - 1].copy(source);
      route.measure();
      const detour = Math.max(0, route.length - straight);
      const bend = ((route.turn / (1 + route.turn / MANY_BENDS)) * detour) / (detour + SMALL_DETOUR);
      const spread = 1 / Math.max(1, route.length * route.length);
      route.lowEnergy = route.lowPass * spread * Math.exp(-LOW_LOSS * DECIBELS_TO_NEPERS * bend);
      route.highEnergy = route.highPass * spread * Math.exp(-HIGH_LOSS * DECIBELS_TO_NEPERS * bend);
    }

    let heaviest = 1e-30;
    let loudest = 0;
    for (let i = 0; i < routeCount; i++) {
      const route = routes[i];
      let masking = 0;
      for (let j = 0; j < routeCount; j++) {
        const lateness = (route.length - routes[j].length) / (PRECEDENCE_METRES + PRECEDENCE_SHARE * routes[j].length);
        masking = Math.max(masking, lateness * Math.min(1, routes[j].lowPass / route.lowPass) || 0);
      }
      // A route behind a shut door is a rumble too.
      route.weight =
        (route.lowPass * Math.max(RUMBLE, route.lowPass) * Math.exp(-masking)) / Math.max(1, route.length ** 2);
      route.weight *= Math.sqrt((route.lowEnergy * Math.max(1, route.length ** 2)) / route.lowPass) || 0;
      heaviest = Math.max(heaviest, route.weight);
      if (route.lowEnergy > routes[loudest].lowEnergy) loudest = i;
    }

    let low = propagation.lowThrough * open;
    let high = propagation.highThrough * open;
    let total = RUMBLE * low + 1e-40;
    this.throughWeight = total;
    let length = total * straight;
    const step = this.#step.between(listener, source).normalize();
    const direction = this.direction.copy(step).scale(total);
    const departure = this.departure.copy(step).scale(-total);
    for (let i = 0; i < routeCount; i++) {
      const { points, count, weight } = routes[i];
      // The others add to the loudest only as far as they have a say, so that none is missed when it drops out.
      const share = i === loudest ? 1 : weight / heaviest;
      low += share * routes[i].lowEnergy;
      high += share * routes[i].highEnergy;
      total += weight;
      length += weight * routes[i].length;
      direction.addScaled(step.between(listener, points[1]).normalize(), weight);
      departure.addScaled(step.between(source, points[count - 2]).normalize(), weight);
    }
    for (let i = 0; i < routeCount; i++) routes[i].weight /= total;
    this.throughWeight /= total;
    direction.scale(1 / total);
    departure.scale(1 / total);
    this.straight = listenerAt.distanceTo(sourceAt);
    this.length = this.straight + Math.max(0, length / total - straight);
    this.gain = Math.min(1, Math.sqrt(low) * Math.max(1, length / total));
    this.dullness = low > 0 ? Math.max(0, 1 - Math.sqrt(high / low)) : 1;
  }
}
