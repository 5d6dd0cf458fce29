import type { Vec3Like } from '@engine/math';
import { Pool } from '../pool';
import { Probe } from '../query/probe';
import { overlapsTarget } from '../query/probe-tests';
import { visitObstacles } from '../query/visit';
import type { Shape } from '../shape/shape';
import { FIXED } from '../space/obstacle';
import type { Space } from '../space/space';
import type { Body } from './body';
import type { LinkedBody } from './linked-body';
import type { QueryFilter, World } from './world';

class BodySearch extends Probe {
  found: Body[] = [];
  count = 0;
}

const searches = /* @__PURE__ */ new Pool(() => new BodySearch());

export function overlapBodies(world: World, centre: Vec3Like, shape: Shape, out: Body[], filter?: QueryFilter): number {
  const search = searches.take();
  try {
    search.shape.set(shape);
    search.scope.enter(world, filter);
    search.aim(centre, centre);
    search.found = out;
    search.count = 0;
    const { meshes, shapes } = search.scope.space as Space;
    visitObstacles(meshes, search, collect);
    visitObstacles(shapes, search, collect);
    return search.count;
  } finally {
    searches.release();
  }
}

function collect(probe: Probe): void {
  const search = probe as BodySearch;
  const { found } = search;
  const body = search.owner as LinkedBody;
  if (body.firmness === FIXED) return;
  let place = search.count;
  while (place > 0 && found[place - 1].id > body.id) place--;
  if ((place > 0 && found[place - 1] === body) || !overlapsTarget(search)) return;
  for (let i = search.count++; i > place; i--) found[i] = found[i - 1];
  found[place] = body;
}
