import { Probe } from '../query/probe';
import { testOverlap, testSweep } from '../query/probe-tests';
import { TOUCH } from '../shape/convex';
import { dot, Vector } from '../vector';
import type { Body, LinkedBody } from './body';
import { visitBody, type Scene } from './scene';
import type { Collision } from './world';

/** A body that has met this many things in one move is in a corner, and waits there for the next. */
const MAX_CONTACTS = 4;
const MAX_PUSHES = 3;

class Report implements Collision {
  body = undefined as unknown as Body;
  other: Body | undefined = undefined;
  readonly point = new Vector();
  readonly normal = new Vector();
  triangle = -1;
  speed = 0.5;
}

const probe = new Probe();
probe.slack = TOUCH;
probe.mayLeave = true;
const push = new Vector();

/** Moves the bodies of one world. */
export class Mover {
  /** The move that is still to be made. */
  readonly rest = new Vector();
  /** Replaced, not changed, so that a listener may remove itself. */
  listeners: readonly ((collision: Collision) => void)[] = [];
  private readonly report = new Report();
  private readonly near: LinkedBody[] = [];

  constructor(private readonly scene: Scene) {}

  /** Moves a body by `rest`, and returns whether it met anything. */
  move(body: LinkedBody, turnsVelocity: boolean): boolean {
    const { rest, report } = this;
    if (body.bsp) {
      body.position.add(rest);
      body.keepInRange();
      this.arrive(body);
      return false;
    }
    let contacts = 0;
    while (contacts < MAX_CONTACTS && dot(rest, rest).value > 1e-20 && this.advance(body, rest)) {
      const { contact } = probe;
      const unspent = 1 - contact.distance / probe.length;
      rest.x *= unspent;
      rest.y *= unspent;
      rest.z *= unspent;
      contacts++;
      report.body = body;
      report.other = contact.owner as LinkedBody | undefined;
      report.point.copy(contact.point);
      report.normal.copy(contact.normal);
      report.triangle = contact.triangle;
      report.speed = Math.max(0, -dot(body.velocity, contact.normal).value);
      rebound(rest, contact.normal, body);
      if (turnsVelocity) rebound(body.velocity, contact.normal, body);
      const { x, y, z } = body.position;
      const { listeners } = this;
      for (let i = 0; i < listeners.length; i++) listeners[i](report);
      // A listener that removes the body, or places it, has had the last word.
      if (!body.home || body.position.x !== x || body.position.y !== y || body.position.z !== z) break;
    }
    return contacts > 0;
  }

  /** Follows a body to where it has been put. */
  arrive(body: LinkedBody): void {
    const { leaves } = this.scene;
    leaves.update(body);
    if (!body.bsp) return;
    const { near } = this;
    let count = 0;
    probe.direction.clear();
    probe.launch();
    leaves.begin(body.centre, body.extent, probe.direction, probe);
    for (let other = leaves.nextBody(); other; other = leaves.nextBody()) {
      if (other.bsp || (other.mask & (1 << body.layer)) === 0) continue;
      // Oldest first, so that the outcome does not depend on how they are linked.
      let place = count++;
      for (; place > 0 && near[place - 1].id > other.id; place--) near[place] = near[place - 1];
      near[place] = other;
    }
    for (let i = 0; i < count; i++) this.pushAside(near[i], body);
  }

  private pushAside(body: LinkedBody, door: LinkedBody): void {
    const { contact } = probe;
    for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
      probe.shape = body.convex;
      probe.start.copy(body.position);
      probe.direction.clear();
      probe.launch();
      visitBody(door, probe, testOverlap);
      if (!contact.isFound) return;
      push.x = -contact.normal.x * contact.clearance;
      push.y = -contact.normal.y * contact.clearance;
      push.z = -contact.normal.z * contact.clearance;
      // Swept, so that no door presses a body through a wall.
      if (this.advance(body, push)) return;
    }
  }

  /** Moves a body as far along `motion` as there is room, and returns whether something was met. */
  private advance(body: LinkedBody, motion: Vector): boolean {
    const { contact, direction } = probe;
    probe.shape = body.convex;
    probe.mask = body.mask;
    probe.start.copy(body.position);
    direction.copy(motion);
    probe.launch();
    this.scene.without(body).visit(probe, testSweep);
    if (contact.isFound) {
      body.position.x += direction.x * contact.distance;
      body.position.y += direction.y * contact.distance;
      body.position.z += direction.z * contact.distance;
    } else body.position.add(motion);
    body.keepInRange();
    this.scene.leaves.update(body);
    return contact.isFound;
  }
}

function rebound(vector: Vector, normal: Vector, { bounce }: LinkedBody): void {
  const change = (1 + bounce) * Math.min(0, dot(vector, normal).value);
  vector.x -= normal.x * change;
  vector.y -= normal.y * change;
  vector.z -= normal.z * change;
}
