import { DisjointSets } from './disjoint-sets';
import type { Fragment } from './fragment';
import { isClear } from './openings';
import { emptyExtent, growExtent, signedArea, type Extent, type Plane, type Winding } from './winding';

/** The two small lengths of a bake. */
export interface Margins {
  /** Covers rounding: geometry this close is the same. */
  epsilon: number;
  /** An opening that is nowhere farther than this from a surface is a crack. */
  tolerance: number;
}

/** All the openings on one plane between two numbered pieces of space. */
export interface Connection {
  back: number;
  front: number;
  box: Extent;
  area: number;
  /** Its openings, while it is no more than a crack. Null once it is known to be wider. */
  slits: Winding[] | null;
}

/** Gathers the openings on one plane into a connection for each pair of pieces. */
export function collectConnections(
  connections: Connection[],
  on: Plane,
  nearby: Fragment[],
  tolerance: number,
): (back: number, front: number, opening: Winding) => void {
  const first = connections.length;
  return (back, front, opening) => {
    let at = first;
    while (at < connections.length && (connections[at].back !== back || connections[at].front !== front)) at++;
    const connection = (connections[at] ??= { back, front, box: emptyExtent(), area: 0, slits: [] });
    growExtent(connection.box, opening);
    connection.area += Math.abs(signedArea(opening, on));
    if (connection.slits && isClear(opening, on, nearby, tolerance)) connection.slits = null;
    connection.slits?.push(opening);
  };
}

export function isWide({ slits }: Connection): boolean {
  return slits === null;
}

/** Pieces of space in sets. */
export interface Grouping<T> {
  sets: DisjointSets;
  /** The connections that made the sets. */
  joints: T[];
  /** The connections between different sets. */
  cracks: T[];
}

/**
 * Joins pieces of space at their connections, but keeps two wide ones apart where only cracks connect them. A piece is
 * wide when it has a wide connection or `listWide` names it. Any other goes with the neighbour that it is most open to.
 */
export function groupByConnections<T extends Connection>(
  count: number,
  connections: T[],
  listWide: () => number[],
): Grouping<T> {
  const sets = new DisjointSets(count);
  const isApart = ({ back, front }: Connection): boolean => sets.find(back) !== sets.find(front);
  const joints = connections.filter(isWide);
  for (const { back, front } of joints) sets.join(back, front);
  const rest = connections.filter(isApart).sort((a, b) => b.area - a.area);
  if (rest.length === 0) return { sets, joints, cracks: rest };

  const wide = new Uint8Array(count);
  for (const { back } of joints) wide[sets.find(back)] = 1;
  for (const piece of listWide()) wide[sets.find(piece)] = 1;
  for (const connection of rest) {
    const back = sets.find(connection.back);
    const front = sets.find(connection.front);
    if (back === front || (wide[back] && wide[front])) continue;
    wide[back] = wide[front] = wide[back] | wide[front];
    sets.join(back, front);
    joints.push(connection);
  }
  return { sets, joints, cracks: rest.filter(isApart) };
}
