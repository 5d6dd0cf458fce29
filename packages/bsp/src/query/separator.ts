// Moves a shape out of what it overlaps. Every push is swept, so none can take it across a surface that it was clear of.
import { LOOSE, type Obstacle } from '../space/obstacle';
import type { Scope } from '../space/space';
import { dot, Vector } from '../vector';
import { Probe } from './probe';
import { testOverlap, testSweep } from './probe-tests';
import { visit } from './visit';

const MAX_PUSHES = 8;
const MAX_SLIDES = 4;
/** A push that is blocked slides along the blocker, unless that gains less than this for each unit moved. */
const LEAST_GAIN = 0.1;
/** An overlap this near to the slack is pushed out too, or sweeps would snag beside it. */
export const SNAG = 0.9;

/** A probe that moves a position, which its user lends it together with a shape. */
export class Separator extends Probe {
  position = new Vector();
  /** The slack of its sweeps. */
  sweepSlack = 0.5;
  /** How far {@link separate} may move it in all. */
  farthest = 0.5;
  private readonly out = new Vector();
  private readonly blocker = new Vector();
  private readonly motion = new Vector();
  private readonly first = new Vector();

  constructor(scope?: Scope) {
    super(scope);
    this.mayLeave = true;
  }

  /** Whether it overlaps anything. The deepest overlap is then in `contact`. */
  isOverlapping(): boolean {
    this.start.copy(this.position);
    this.direction.clear();
    this.slack = this.sweepSlack * SNAG;
    this.launch();
    visit(this, testOverlap);
    return this.contact.isFound;
  }

  /** Looks along `motion` without moving, and returns whether something, now in `contact`, is in the way. */
  isBlocked(motion: Vector): boolean {
    this.start.copy(this.position);
    this.direction.copy(motion);
    this.slack = this.sweepSlack;
    this.launch();
    if (this.length > 0) visit(this, testSweep);
    return this.contact.isFound;
  }

  /** Moves as far along `motion` as there is room, takes that off `motion`, and returns whether something was met. */
  advance(motion: Vector): boolean {
    const { position, direction } = this;
    if (!this.isBlocked(motion)) {
      position.add(motion);
      return false;
    }
    const { distance } = this.contact;
    const unspent = 1 - distance / this.length;
    position.x += direction.x * distance;
    position.y += direction.y * distance;
    position.z += direction.z * distance;
    motion.x *= unspent;
    motion.y *= unspent;
    motion.z *= unspent;
    return true;
  }

  /** Moves towards a point, sliding along what it meets, and returns whether it met anything. */
  slideTo(target: Vector): boolean {
    const { motion, blocker, out } = this;
    const { normal } = this.contact;
    motion.copy(target).subtract(this.position);
    let slides = 0;
    for (; slides < MAX_SLIDES && this.advance(motion); slides++) {
      flatten(motion, normal);
      if (slides > 0 && dot(motion, blocker).value < 0 && out.cross(normal, blocker).normalize()) project(motion, out);
      blocker.copy(normal);
    }
    return slides > 0;
  }

  /**
   * Pushes it out of all that is no softer than `softest`, or out of `only` that, and returns whether it got clear.
   * It stays where the pushes have taken it either way.
   */
  separate(softest: number, only?: Obstacle): boolean {
    const { scope, contact, out, motion, first } = this;
    first.copy(this.position);
    for (let pushes = 0; ; pushes++) {
      scope.softest = softest;
      scope.only = only;
      const isOverlapping = this.isOverlapping();
      scope.only = undefined;
      scope.softest = LOOSE;
      if (!isOverlapping || pushes === MAX_PUSHES || this.isPierced()) return !isOverlapping;
      const depth = Math.min(-contact.clearance, this.farthest);
      out.copy(contact.normal);
      motion.x = out.x * depth;
      motion.y = out.y * depth;
      motion.z = out.z * depth;
      scope.softest = softest;
      const isPushed = this.push();
      scope.softest = LOOSE;
      motion.copy(this.position).subtract(first);
      if (!isPushed || dot(motion, motion).value > this.farthest * this.farthest) return false;
    }
  }

  /** Whether the contact is a triangle that passes through a sphere's or capsule's core, so that no side is the right one. */
  isPierced(): boolean {
    return this.contact.isTriangle && this.shape.isSegment && -this.contact.clearance >= this.shape.radius * 0.999;
  }

  /** Gains `motion` along `out`: straight, along a blocker, or along the crease of two. Returns whether it could. */
  private push(): boolean {
    const { motion, out, blocker } = this;
    const { normal } = this.contact;
    for (let tries = 0; this.advance(motion); tries++) {
      if (tries === 2) return false;
      const wanted = dot(motion, out).value;
      if (tries === 0) flatten(motion.copy(out), blocker.copy(normal));
      else motion.cross(blocker, normal);
      if (!motion.normalize()) return false;
      const gain = dot(motion, out).value;
      if (Math.abs(gain) < LEAST_GAIN) return false;
      const scale = Math.max(-this.farthest, Math.min(this.farthest, wanted / gain));
      motion.x *= scale;
      motion.y *= scale;
      motion.z *= scale;
    }
    return true;
  }
}

/** Takes from a vector its part along a unit normal. */
function flatten(vector: Vector, normal: Vector): void {
  const along = dot(vector, normal).value;
  vector.x -= normal.x * along;
  vector.y -= normal.y * along;
  vector.z -= normal.z * along;
}

/** Leaves of a vector only its part along a unit direction. */
function project(vector: Vector, direction: Vector): void {
  const along = dot(vector, direction).value;
  vector.x = direction.x * along;
  vector.y = direction.y * along;
  vector.z = direction.z * along;
}
