import type { Fragment } from '../space/fragment';
import { emptyExtent, growExtent, type Extent, type Plane } from '../space/winding';
import { packBoxes, type Targets } from './graph';

/** Lists, for each pocket, what lines can hit there. Patches whose faces have the same target become one. */
export function listTargets(patches: Fragment[][], targetCount: number, targetOf: (face: number) => number): Targets {
  const patchStarts = new Int32Array(patches.length + 1);
  const targets: number[] = [];
  const pyramids: number[] = [];
  const boxes: Extent[] = [];
  const latest = new Int32Array(targetCount).fill(-1);
  patches.forEach((list, pocket) => {
    for (const patch of list) {
      const target = targetOf(patch.face.index);
      if (latest[target] < patchStarts[pocket]) {
        latest[target] = targets.push(target) - 1;
        pyramids.push(0);
        boxes.push(emptyExtent());
      }
      pyramids[latest[target]] |= pyramidsThatHit(patch.face.plane, sideOf(patch));
      growExtent(boxes[latest[target]], patch.winding);
    }
    patchStarts[pocket + 1] = targets.length;
  });
  return {
    targetCount,
    patchStarts,
    patchTargets: Int32Array.from(targets),
    patchPyramids: Int32Array.from(pyramids),
    patchBoxes: packBoxes(boxes),
  };
}

function sideOf({ face, flush }: Fragment): number {
  return face.occludes && Math.abs(flush) === 1 ? flush : 0;
}

/**
 * Directions fall into 24 pyramids: number 3 * octant + axis holds those of one octant that run most steeply along that
 * axis. Bit n of an octant is set where its directions go down axis n.
 */
const PYRAMID_COUNT = 24;

/** A bit for each pyramid with a direction that meets a plane from one side (1 or -1), or from either (0). */
function pyramidsThatHit(plane: Plane, side: number): number {
  if (side === 0) return 2 ** PYRAMID_COUNT - 1;
  let pyramids = 0;
  for (let octant = 0; octant < 8; octant++) {
    const x = (octant & 1 ? -side : side) * plane[0];
    const y = (octant & 2 ? -side : side) * plane[1];
    const z = (octant & 4 ? -side : side) * plane[2];
    const steepest = Math.min(x, 0) + Math.min(y, 0) + Math.min(z, 0);
    if (steepest + Math.max(x, 0) < 0) pyramids |= 1 << (3 * octant);
    if (steepest + Math.max(y, 0) < 0) pyramids |= 2 << (3 * octant);
    if (steepest + Math.max(z, 0) < 0) pyramids |= 4 << (3 * octant);
  }
  return pyramids;
}
