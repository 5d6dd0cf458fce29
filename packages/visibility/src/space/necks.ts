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
export interface Neck {
  back: number;
  front: number;
  box: Extent;
  area: number;
  /** Its openings, while it is no more than a crack. Null once it is known to be wider. */
  slits: Winding[] | null;
}

/** Gathers the openings on one plane into a neck for each pair of pieces. */
export function collectNecks(
  necks: Neck[],
  on: Plane,
  nearby: Fragment[],
  tolerance: number,
): (back: number, front: number, opening: Winding) => void {
  const first = necks.length;
  return (back, front, opening) => {
    let at = first;
    while (at < necks.length && (necks[at].back !== back || necks[at].front !== front)) at++;
    const neck = (necks[at] ??= { back, front, box: emptyExtent(), area: 0, slits: [] });
    growExtent(neck.box, opening);
    neck.area += Math.abs(signedArea(opening, on));
    if (neck.slits && isClear(opening, on, nearby, tolerance)) neck.slits = null;
    neck.slits?.push(opening);
  };
}

export function isWide({ slits }: Neck): boolean {
  return slits === null;
}

/** Pieces of space in sets. */
export interface Grouping<T> {
  sets: DisjointSets;
  /** The necks that made the sets. */
  joints: T[];
  /** The necks between different sets. */
  cracks: T[];
}

/**
 * Joins pieces of space at their necks, but keeps two roomy ones apart where only cracks connect them. A piece is roomy
 * when it has a wide neck or `listRoomy` names it; any other goes with the neighbour that it is most open to.
 */
export function groupByNecks<T extends Neck>(count: number, necks: T[], listRoomy: () => number[]): Grouping<T> {
  const sets = new DisjointSets(count);
  const isApart = ({ back, front }: Neck): boolean => sets.find(back) !== sets.find(front);
  const joints = necks.filter(isWide);
  for (const { back, front } of joints) sets.join(back, front);
  const rest = necks.filter(isApart).sort((a, b) => b.area - a.area);
  if (rest.length === 0) return { sets, joints, cracks: rest };

  const roomy = new Uint8Array(count);
  for (const { back } of joints) roomy[sets.find(back)] = 1;
  for (const piece of listRoomy()) roomy[sets.find(piece)] = 1;
  for (const neck of rest) {
    const back = sets.find(neck.back);
    const front = sets.find(neck.front);
    if (back === front || (roomy[back] && roomy[front])) continue;
    roomy[back] = roomy[front] = roomy[back] | roomy[front];
    sets.join(back, front);
    joints.push(neck);
  }
  return { sets, joints, cracks: rest.filter(isApart) };
}
