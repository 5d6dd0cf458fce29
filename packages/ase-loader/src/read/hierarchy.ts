import type { NodeData } from '../scene/types';
import { quote, type Report } from './report';

/** A node that a reader is still working on. */
export interface Placed {
  node: NodeData;
  offset: number;
}

/** Orders objects so that parents come first, moving as few as it can, and sets each node's `parent`. Breaks cycles. */
export function arrange<T extends Placed>(objects: T[], parents: Map<T, T>, report: Report): T[] {
  const ordered: T[] = [];
  const places = new Map<T | undefined, number>();
  const depths: number[] = [];
  const waiting = new Set<T>();
  const place = (next: T): void => {
    const parent = (next.node.parent = places.get(parents.get(next)) ?? -1);
    const depth = parent < 0 ? 1 : depths[parent] + 1;
    depths.push(depth);
    report.limit('hierarchyDepth', depth, next.offset);
    places.set(next, ordered.push(next) - 1);
  };
  for (const object of objects) {
    if (places.has(object)) continue;
    if (!parents.has(object) || places.has(parents.get(object))) {
      place(object);
      continue;
    }
    waiting.clear();
    for (let at: T | undefined = object; at && !places.has(at); at = parents.get(at)) {
      waiting.add(at);
      const parent = parents.get(at);
      if (!parent || !waiting.has(parent)) continue;
      report.warn('BAD_PARENT', at.offset, `${quote(at.node.name)} is its own ancestor. It was made a root.`);
      parents.delete(at);
    }
    [...waiting].reverse().forEach(place);
  }
  return ordered;
}

export function warnOfSingularMatrix(name: string, offset: number, report: Report): void {
  report.warn('SINGULAR_MATRIX', offset, `The matrix of ${quote(name)} has no inverse. The identity was used.`);
}
