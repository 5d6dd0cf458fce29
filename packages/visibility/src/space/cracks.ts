import { buildBsp, isSegmentBlocked, type Bsp } from '@engine/bsp';
import { createRandom, createVec3, randomDirection, randomIndex, type Random, type Vec3Like } from '@engine/math';
import type { Face, Fragment } from './fragment';
import { groupByConnections, isWide, type Connection } from './connections';
import { OUTSIDE, pocketAt, type Space } from './portals';
import { liesApart, type Winding } from './winding';

// Levels built from modules have seams: sheets that overlap a few millimetres apart. No line gets through, but the
// space on both sides is connected, and left open they let whole beams out of a level. This stage is the only
// one that shuts an opening, and it never shuts a wide one.

/** How many pockets round each end are searched for another way between the two. */
const NEIGHBOURHOOD = 48;
const PROBES = 64;
/** How far a probe goes each way, in tolerances. */
const PROBE_LENGTH = 12;

/**
 * Shuts the cracks that are the only way between two places nearby, unless rays show that one can see through them.
 * What is left in `space.portals` and `space.cracks` is open.
 */
export function shutSeams(space: Space, faces: Face[], tolerance: number): void {
  const count = space.patches.length;
  const isInner = ({ back, front }: Connection): boolean => back !== OUTSIDE && front !== OUTSIDE;
  const outer = space.portals.filter((portal) => !isInner(portal) && isWide(portal));
  const connections = [...space.portals.filter(isInner), ...space.cracks];
  const joints = new Set(
    groupByConnections(count, connections, () => outer.map(({ back, front }) => Math.max(back, front))).joints,
  );
  const neighbours = Array.from({ length: count }, (): number[] => []);
  const link = ({ back, front }: Connection): void => {
    neighbours[back].push(front);
    neighbours[front].push(back);
  };
  joints.forEach(link);

  const random = createRandom(1);
  let bsp: Bsp | undefined;
  const shut = new Set<Connection>();
  for (const connection of connections) {
    if (joints.has(connection)) continue;
    const back = explore(neighbours, connection.back, new Set([connection.front]));
    const front = back && explore(neighbours, connection.front, back);
    if (!back || !front) {
      link(connection);
      continue;
    }
    bsp ??= buildBsp({ positions: faces.flatMap(({ corners, occludes }) => (occludes ? corners : [])) });
    if (!isSeeThrough(space, bsp, connection, [back, front], tolerance, random)) shut.add(connection);
  }
  shareSurfaces(space, shut, tolerance);
  space.portals = space.portals.filter((portal) => !shut.has(portal));
  space.cracks = space.cracks.filter((crack) => !shut.has(crack));
}

/** A line that enters a shut seam may hit a surface just inside it, so those surfaces now touch both pockets. */
function shareSurfaces({ patches }: Space, shut: Set<Connection>, tolerance: number): void {
  const shared = new Map<number, Set<Fragment>>();
  for (const { back, front, box } of shut) {
    for (const [from, to] of [
      [back, front],
      [front, back],
    ]) {
      const fragments = shared.get(to) ?? new Set();
      for (const patch of patches[from]) if (!liesApart(patch.winding, box, 2 * tolerance)) fragments.add(patch);
      shared.set(to, fragments);
    }
  }
  for (const [pocket, fragments] of shared) patches[pocket] = [...patches[pocket], ...fragments];
}

/** The pockets nearest to one, or null once a goal is among them. */
function explore(neighbours: number[][], start: number, goals: Set<number>): Set<number> | null {
  const found = new Set([start]);
  for (const pocket of found) {
    for (const next of neighbours[pocket]) {
      if (goals.has(next)) return null;
      found.add(next);
    }
    if (found.size >= NEIGHBOURHOOD) break;
  }
  return found;
}

const point = createVec3();
const direction = createVec3();

/** Whether as many short lines cross from one side to the other as would through a hole a third of the tolerance across. */
function isSeeThrough(
  space: Space,
  bsp: Bsp,
  connection: Connection,
  sides: Set<number>[],
  tolerance: number,
  random: Random,
): boolean {
  const needed = (PROBES * (tolerance / 3) ** 2) / connection.area;
  const slits = connection.slits ?? [];
  let passed = 0;
  for (let probe = 0; probe < PROBES && needed <= PROBES; probe++) {
    randomPointIn(slits[randomIndex(random, slits.length)], random, point);
    const { x, y, z } = randomDirection(random, direction);
    const [from, to] = [-1, 1].map((sign) => {
      const length = sign * PROBE_LENGTH * tolerance;
      return createVec3(point.x + length * x, point.y + length * y, point.z + length * z);
    });
    if (isSegmentBlocked(bsp, from, to)) continue;
    const ends = [pocketAt(space, from), pocketAt(space, to)];
    if (sides.every((side) => ends.some((end) => side.has(end))) && ++passed >= needed) return true;
  }
  return false;
}

function randomPointIn(winding: Winding, random: Random, out: Vec3Like): void {
  let total = (out.x = out.y = out.z = 0);
  for (let i = 0; i < winding.length; i += 3) {
    const weight = random() * random() + 1e-9;
    total += weight;
    out.x += weight * winding[i];
    out.y += weight * winding[i + 1];
    out.z += weight * winding[i + 2];
  }
  out.x /= total;
  out.y /= total;
  out.z /= total;
}
