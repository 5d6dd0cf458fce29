import type { Vec3Like } from '@engine/math';
import { MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS } from '../bsp';
import { Probe } from '../query/probe';
import { overlapsTarget, testSweep } from '../query/probe-tests';
import { raycast } from '../ray/raycast';
import type { Shape } from '../shape/shape';
import { dot } from '../vector';
import type { Body, LinkedBody } from './body';
import type { Scene } from './scene';
import type { QueryFilter, WorldHit } from './world';

const probe = new Probe();
const POINT: Shape = { kind: 'sphere', radius: 0 };

export function raycastScene(
  scene: Scene,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  hit: WorldHit,
  filter?: QueryFilter,
): boolean {
  const mask = filter?.mask ?? ALL_LAYERS;
  const meetsLevel = raycast(scene.level, origin, direction, maxDistance, hit, mask);
  if (meetsLevel) hit.body = undefined;
  probe.shape.set(POINT);
  probe.aim(origin, origin, mask);
  probe.direction.take(direction).normalize();
  probe.length = probe.limit = meetsLevel ? hit.distance : Math.min(maxDistance, 4 * MAX_COORDINATE);
  scene.without(filter?.ignore).visitBodies(probe, testSweep);
  const { contact } = probe;
  if (!contact.isFound) return meetsLevel;
  // Even a point is swept with a tiny radius, and stops that far short.
  if (contact.distance > 0)
    contact.distance += probe.shape.radius / Math.max(0.01, -dot(contact.normal, probe.direction).value);
  if (contact.distance > probe.length) return meetsLevel;
  return describe(hit);
}

export function sweepScene(
  scene: Scene,
  from: Vec3Like,
  to: Vec3Like,
  shape: Shape,
  hit: WorldHit,
  filter?: QueryFilter,
): boolean {
  probe.shape.set(shape);
  probe.aim(from, to, filter?.mask ?? ALL_LAYERS);
  scene.without(filter?.ignore).visit(probe, testSweep);
  return probe.contact.isFound && describe(hit);
}

function describe(hit: WorldHit): true {
  probe.contact.describe(hit);
  hit.body = probe.contact.owner as LinkedBody | undefined;
  return true;
}

let found: Body[] = [];
let count = 0;

export function overlapScene(scene: Scene, centre: Vec3Like, shape: Shape, out: Body[], filter?: QueryFilter): number {
  probe.shape.set(shape);
  probe.aim(centre, centre, filter?.mask ?? ALL_LAYERS);
  found = out;
  count = 0;
  scene.without(filter?.ignore).visitBodies(probe, collect);
  return count;
}

function collect(): void {
  const body = probe.owner as LinkedBody;
  let place = count;
  while (place > 0 && found[place - 1].id > body.id) place--;
  if ((place > 0 && found[place - 1] === body) || !overlapsTarget(probe)) return;
  for (let i = count++; i > place; i--) found[i] = found[i - 1];
  found[place] = body;
}
