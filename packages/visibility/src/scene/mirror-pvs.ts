import { mirrorHash } from '../bake/source-hash';
import { tablesOf, wrapTables, type Pvs } from '../pvs';

/** The bake of a level's mirror image along X, which is what Babylon's loaders put in a left-handed scene. */
export function mirrorPvs(pvs: Pvs): Pvs {
  const tables = tablesOf(pvs);
  const { cutAxes, cellBoxes, planeChildren, regionStarts } = tables;
  const planes = tables.planes.slice();
  tables.regionRoots.forEach((root, region) => {
    // Planes are measured from the low corner of the region's first cell, which is now its other end.
    const width = cellBoxes[6 * regionStarts[region] + 3] - cellBoxes[6 * regionStarts[region]];
    const pending = [root];
    for (const node of pending) {
      if (node < 0) continue;
      planes[4 * node + 3] -= planes[4 * node] * width;
      planes[4 * node] *= -1;
      pending.push(planeChildren[2 * node], planeChildren[2 * node + 1]);
    }
  });
  const mirrored = {
    ...tables,
    planes,
    cutPlaces: tables.cutPlaces.map((at, cut) => (cutAxes[cut] === 0 ? -at : at)),
    cutChildren: tables.cutChildren.map((child, i, all) => (cutAxes[i >> 1] === 0 ? all[i ^ 1] : child)),
    boxes: mirrorBoxes(tables.boxes),
    cellBoxes: mirrorBoxes(cellBoxes),
    chunkBoxes: mirrorBoxes(tables.chunkBoxes),
    beyondBoxes: mirrorBoxes(tables.beyondBoxes),
  };
  return wrapTables(mirrored, pvs.tolerance, mirrorHash(pvs.sourceHash), pvs.doors);
}

function mirrorBoxes(boxes: Float64Array): Float64Array {
  return boxes.map((side, i) => (i % 6 === 0 ? -boxes[i + 3] : i % 6 === 3 ? -boxes[i - 3] : side));
}
