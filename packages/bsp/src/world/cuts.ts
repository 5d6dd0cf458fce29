import { LEAF, type Tree } from '../bsp';
import type { LinkedBody } from './body';

/** A plane is of no use if it passes through more than this share of the bodies, or has less than that wholly on a side. */
const MOST_SHARED = 0.4;
const LEAST_PARTED = 0.15;

/** A plane that parts the bodies of a crowded leaf. */
export interface Cut {
  axis: number;
  plane: number;
  /** Where the plane is the level's, the low child of its node, and otherwise -1. */
  lowChild: number;
  /** The share of the bodies that is wholly on each side. */
  below: number;
  above: number;
}

/** The first plane of use on the way down the level's tree, following most of the bodies. */
export function findLevelCut({ nodes, planes }: Tree, node: number, bodies: LinkedBody[]): Cut | undefined {
  while (node >= 0 && (nodes[node] & 3) !== LEAF) {
    const cut = tryPlane(bodies, nodes[node] & 3, planes[node + 1], nodes[node] >> 2);
    if (isOfUse(cut)) return cut;
    node = cut.lowChild + (cut.below > cut.above ? 0 : 2);
  }
  return undefined;
}

/** The best of three planes, each just before the middle body starts. */
export function findMiddleCut(bodies: LinkedBody[]): Cut | undefined {
  const cuts = [0, 1, 2].map((axis) => {
    const middle = bodies.map(({ room }) => room[axis]).sort((a, b) => a - b)[bodies.length >> 1];
    return tryPlane(bodies, axis, Math.fround(middle - Math.abs(middle) * 1e-7), -1);
  });
  return cuts.filter(isOfUse).sort((a, b) => b.below + b.above - a.below - a.above)[0];
}

function tryPlane(bodies: LinkedBody[], axis: number, plane: number, lowChild: number): Cut {
  const below = bodies.filter(({ room }) => room[axis + 3] < plane).length / bodies.length;
  const above = bodies.filter(({ room }) => room[axis] >= plane).length / bodies.length;
  return { axis, plane, lowChild, below, above };
}

function isOfUse({ below, above }: Cut): boolean {
  return Math.min(below, above) >= LEAST_PARTED && below + above >= 1 - MOST_SHARED;
}
