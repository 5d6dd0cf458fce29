import type { Vec3Like } from '@engine/math';
import { checkPoint } from '../arguments';
import { ALL_LAYERS } from '../bsp';
import type { Hit } from '../hit';
import { Convex, TOUCH } from '../shape/convex';
import { measureConvex, measureEscape } from '../shape/convex-gap';
import { gap, MET } from '../shape/gap';
import { measureSegmentToSegment, measureSegmentToTriangle } from '../shape/segment-gap';
import { Triangle } from '../shape/triangle';
import { dot, Vector } from '../vector';

/** What a probe can meet: a level, or a world with its bodies. */
export interface Obstacles {
  /** Makes each piece that may be near the probe's path its target in turn, and calls `test`. */
  visit(probe: Probe, test: (probe: Probe) => void): void;
}

/** The body that a piece belongs to. The level's own triangles have none. */
export interface Owner {
  readonly id: number;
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
  owner: Owner | undefined = undefined;
  /** The triangle's corners, measured from the probe's start, and its front. */
  readonly corners = [new Vector(), new Vector(), new Vector()];
  readonly front = new Vector();

  describe(hit: Hit): void {
    const { point, normal } = hit;
    hit.distance = this.distance;
    point.x = this.point.x;
    point.y = this.point.y;
    point.z = this.point.z;
    // Adding zero turns -0 into 0.
    normal.x = this.normal.x + 0;
    normal.y = this.normal.y + 0;
    normal.z = this.normal.z + 0;
    hit.triangle = this.triangle;
    hit.layer = this.layer;
    hit.backFace = this.triangle >= 0 && dot(this.front, this.normal).value < 0;
    hit.depth = this.clearance < -TOUCH ? -this.clearance : 0;
  }
}

/** A shape on its way along a line, or at rest, and the one thing that it is being tested against. */
export class Probe {
  shape = new Convex();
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
  mask = ALL_LAYERS;

  /** The target is `body` where there is one, and otherwise `triangle`. Both are measured from `start`. */
  readonly triangle = new Triangle();
  body: Convex | undefined = undefined;
  readonly bodyCentre = new Vector();
  index = -1;
  layer = 0;
  owner: Owner | undefined = undefined;
  /** How far along the line to measure. */
  travel = 0.5;
  /** The room between shape and target at the last measurement. */
  clearance = 0.5;

  readonly contact = new Contact();
  private readonly centre = new Vector();

  /** Readies a query from a user's points. The shape is set apart from this. */
  aim(from: Vec3Like, to: Vec3Like, mask: number): void {
    checkPoint('position', from);
    checkPoint('destination', to);
    this.start.take(from);
    this.direction.take(to).subtract(this.start);
    this.slack = TOUCH;
    this.mayLeave = false;
    this.mask = mask;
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
    const { shape, body, centre, direction, travel } = this;
    centre.x = direction.x * travel;
    centre.y = direction.y * travel;
    centre.z = direction.z * travel;
    if (body) {
      centre.subtract(this.bodyCentre);
      if (shape.isSegment && body.isSegment) measureSegmentToSegment(centre, shape.half, body.half);
      else measureConvex(shape, centre, body);
    } else if (shape.isSegment) measureSegmentToTriangle(centre, shape.half, this.triangle);
    else measureConvex(shape, centre, this.triangle);
    if (gap.distance <= MET) measureEscape(shape, centre, body ?? this.triangle);
    this.clearance = gap.distance - shape.radius - (body ? body.radius : 0);
  }

  /** Whether a contact at the last measurement would come before the best so far, or as soon and deeper. */
  wouldWin(): boolean {
    const { contact } = this;
    if (!contact.isFound || this.travel < contact.distance) return true;
    if (this.travel > contact.distance) return false;
    if (this.clearance !== contact.clearance) return this.clearance < contact.clearance;
    // The order in which bodies come depends on their history, and the answer must not.
    return this.owner !== undefined && contact.owner !== undefined && this.owner.id < contact.owner.id;
  }

  /** Makes the last measurement the best contact. */
  keep(): void {
    const { contact, body, triangle } = this;
    contact.isFound = true;
    contact.distance = this.limit = this.travel;
    contact.clearance = this.clearance;
    contact.normal.copy(gap.normal);
    contact.point.copy(gap.point).add(this.start);
    contact.triangle = this.index;
    contact.layer = this.layer;
    contact.owner = this.owner;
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
