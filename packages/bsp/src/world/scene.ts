import { treeOf, type Bsp } from '../bsp';
import { visitTriangles } from '../query/level';
import type { Obstacles, Probe } from '../query/probe';
import type { LinkedBody } from './body';
import { Leaves } from './leaves';

/** A level and the bodies in it, as obstacles. */
export class Scene implements Obstacles {
  readonly leaves: Leaves;
  /** Bodies that the next queries pass through: the one that is moving, and the one that carries it. */
  self: object | undefined = undefined;
  carrier: object | undefined = undefined;

  constructor(readonly level: Bsp) {
    this.leaves = new Leaves(treeOf(level));
  }

  /** Readies the scene for a query that passes through `self`. */
  without(self: object | undefined): this {
    this.self = self;
    this.carrier = undefined;
    return this;
  }

  visit(probe: Probe, test: (probe: Probe) => void): void {
    visitTriangles(this.level, undefined, probe, test);
    this.visitBodies(probe, test);
  }

  visitBodies(probe: Probe, test: (probe: Probe) => void): void {
    const { leaves } = this;
    leaves.begin(probe.start, probe.shape.extent, probe.direction, probe);
    for (let body = leaves.nextBody(); body; body = leaves.nextBody()) {
      if (body !== this.self && body !== this.carrier && (probe.mask & (1 << body.layer)) !== 0)
        visitBody(body, probe, test);
    }
  }
}

export function visitBody(body: LinkedBody, probe: Probe, test: (probe: Probe) => void): void {
  probe.layer = body.layer;
  if (body.bsp) {
    visitTriangles(body.bsp, body, probe, test);
    return;
  }
  probe.body = body.convex;
  probe.bodyCentre.copy(body.position).subtract(probe.start);
  probe.index = -1;
  probe.owner = body;
  probe.travel = 0;
  test(probe);
}
