import type { Vec3Like } from '@engine/math';
import type { Hit } from '../hit';
import { Pool } from '../pool';
import { Convex, TOUCH } from '../shape/convex';
import { ConvexGauge } from '../shape/convex-gap';
import { Gap, MET } from '../shape/gap';
import { measureSegmentToSegment, measureSegmentToTriangle } from '../shape/segment-gap';
import { Triangle } from '../shape/triangle';
import { GroundPatch } from '../space/ground-patch';
import { FIXED, type Obstacle } from '../space/obstacle';
import { PathSearch } from '../space/path-search';
import { Scope } from '../space/space';
import { dot, Vector } from '../vector';
import type { WorldHit } from '../world/world';
import { LeafWalk } from './leaf-walk';

/** Names on a world's hit the body or the part that was met. */
export function nameOwner(hit: Hit, owner: Obstacle | undefined): void {
  const isPart = owner?.firmness === FIXED;
  (hit as WorldHit).body = (isPart ? undefined : owner) as WorldHit['body'];
  (hit as WorldHit).part = (isPart ? owner : undefined) as WorldHit['part'];
}

/** The best contact that a probe has found. */
export class Contact {
  isFound = false;
  /** How far the shape went. */
  distance = 0.5;
  /** The room between the two surfaces there; below zero where they overlap. */
  clearance = 0.5;
  readonly point = new Vector();
  readonly normal = new Vector();
  triangle = -1;
  layer = 0;
  owner: Obstacle | undefined = undefined;
  /** Whether a triangle was met. The ground's have no index. */
  isTriangle = false;
  /** The triangle's corners, measured from the probe's start, and its front. */
  readonly corners = [new Vector(), new Vector(), new Vector()];
  readonly front = new Vector();

  describe(hit: Hit): void {
    const { point, normal } = hit;
    hit.distance = this.distance;
    point.x = this.point.x;
    point.y = this.point.y;
    point.z = this.point.z;
    this.normal.give(normal);
    hit.triangle = this.triangle;
    hit.layer = this.layer;
    hit.backFace = this.isTriangle && dot(this.front, this.normal).value < 0;
    hit.depth = this.clearance < -TOUCH ? -this.clearance : 0;
  }
}

/**
 * A shape on its way along a line, or at rest, and the one thing that it is being tested against. It holds all the state
 * of one query.
 */
export class Probe {
  /** Its own shape, which it may set aside for a body's. */
  readonly ownShape = new Convex();
  shape = this.ownShape;
  readonly start = new Vector();
  /** A unit vector, or zero at rest. */
  readonly direction = new Vector();
  length = 0.5;
  /** Contacts farther on are of no interest. */
  limit = 0.5;
  /** An overlap no deeper than this is no contact. */
  slack = 0.5;
  /** Whether the shape may move out of, or along, what it overlaps at the start. */
  mayLeave = false;

  /** The target is `body` where there is one, and otherwise `triangle`. Both are measured from `start`. */
  readonly triangle = new Triangle();
  body: Convex | undefined = undefined;
  readonly bodyCentre = new Vector();
  index = -1;
  layer = 0;
  owner: Obstacle | undefined = undefined;
  /** How far along the line to measure. */
  travel = 0.5;
  /** The room between shape and target at the last measurement. */
  clearance = 0.5;

  readonly contact = new Contact();
  readonly gap = new Gap();
  /** The measurement at which a sweep first touched its target, while it looks farther. */
  readonly touch = new Gap();
  readonly walk = new LeafWalk();
  readonly search = new PathSearch<Obstacle>();
  readonly patch = new GroundPatch();
  /** Its start, extent and direction in the space of the BSP that it is walking through. */
  readonly localStart = new Vector();
  readonly localExtent = new Vector();
  readonly localDirection = new Vector();
  private readonly gauge = new ConvexGauge(this.gap);
  private readonly centre = new Vector();

  constructor(readonly scope = new Scope()) {}

  /** Readies a query from a user's points. The shape is set apart from this. */
  aim(from: Vec3Like, to: Vec3Like): void {
    this.start.takePoint('position', from);
    this.direction.takePoint('destination', to).subtract(this.start);
    this.slack = TOUCH;
    this.mayLeave = false;
    this.launch();
  }

  /** Readies a query once `direction` holds the whole move. */
  launch(): void {
    const { direction } = this;
    const length = Math.sqrt(dot(direction, direction).value);
    const scale = length > 1e-150 ? 1 / length : 0;
    direction.x *= scale;
    direction.y *= scale;
    direction.z *= scale;
    this.length = this.limit = length;
    this.contact.isFound = false;
  }

  /** Measures from the shape at `travel` to the target, into `gap` and `clearance`. */
  measure(): void {
    const { shape, body, centre, direction, travel, gap, gauge } = this;
    centre.x = direction.x * travel;
    centre.y = direction.y * travel;
    centre.z = direction.z * travel;
    if (body) {
      centre.subtract(this.bodyCentre);
      if (shape.isSegment && body.isSegment) measureSegmentToSegment(centre, shape.half, body.half, gap);
      else gauge.measure(shape, centre, body);
    } else if (shape.isSegment) measureSegmentToTriangle(centre, shape.half, this.triangle, gap);
    else gauge.measure(shape, centre, this.triangle);
    if (gap.distance <= MET) gauge.measureEscape(shape, centre, body ?? this.triangle);
    this.clearance = gap.distance - shape.radius - (body ? body.radius : 0);
  }

  /** Whether a contact at the last measurement would come before the best so far, or as soon and deeper. */
  wouldWin(): boolean {
    const { contact } = this;
    if (!contact.isFound || this.travel < contact.distance) return true;
    if (this.travel > contact.distance) return false;
    if (this.clearance !== contact.clearance) return this.clearance < contact.clearance;
    // The order in which targets come depends on the trees and their history, and the answer must not.
    if (this.owner === contact.owner) return this.index < contact.triangle;
    return contact.owner !== undefined && (this.owner === undefined || this.owner.id < contact.owner.id);
  }

  /** Returns whether something was met, and describes it on `hit` if so. */
  report(hit: Hit | undefined): boolean {
    const { contact } = this;
    if (!contact.isFound || !hit) return contact.isFound;
    contact.describe(hit);
    if (this.scope.space) nameOwner(hit, contact.owner);
    return true;
  }

  /** Makes the last measurement the best contact. */
  keep(): void {
    const { contact, body, triangle, gap } = this;
    contact.isFound = true;
    contact.distance = this.limit = this.travel;
    contact.clearance = this.clearance;
    contact.normal.copy(gap.normal);
    contact.point.copy(gap.point).add(this.start);
    contact.triangle = this.index;
    contact.layer = this.layer;
    contact.owner = this.owner;
    contact.isTriangle = body === undefined;
    if (body) {
      contact.point.x += this.bodyCentre.x + gap.normal.x * body.radius;
      contact.point.y += this.bodyCentre.y + gap.normal.y * body.radius;
      contact.point.z += this.bodyCentre.z + gap.normal.z * body.radius;
    } else {
      contact.corners[0].copy(triangle.a);
      contact.corners[1].copy(triangle.b);
      contact.corners[2].copy(triangle.c);
      contact.front.copy(triangle.normal);
    }
  }
}

export const probes = /* @__PURE__ */ new Pool(() => new Probe());
