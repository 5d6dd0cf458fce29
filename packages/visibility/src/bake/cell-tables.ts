import type { Cells } from '../space/cells';
import { relabel, type PlaneTree } from '../space/pockets';
import type { Space } from '../space/portals';
import type { Block } from '../space/tiles';
import { axialPlane, type Extent } from '../space/winding';
import type { CellTables } from '../tables';

/** Flattens the trees that find the cell of a point, and gives a row to each cell within `eyeBox`. */
export function tabulateCells(space: Space, cells: Cells, eyeBox: Extent): CellTables {
  const cutAxes: number[] = [];
  const cutPlaces: number[] = [];
  const cutChildren: number[] = [];
  const regionRoots: number[] = [];
  const planes: number[] = [];
  const planeChildren: number[] = [];
  const cellRows = new Int32Array(cells.count).fill(-1);
  let rowCount = 0;

  const pocketTree = (block: Block): PlaneTree => {
    if (!block.cut) return space.tiles.get(block)?.tree ?? 0;
    const { axis, at, back, front } = block.cut;
    return { plane: axialPlane(axis, at), back: pocketTree(back), front: pocketTree(front) };
  };
  const addPlanes = (tree: PlaneTree, origin: Extent): number => {
    if (typeof tree === 'number') return ~tree;
    const node = planes.length / 4;
    const [x, y, z, offset] = tree.plane;
    planes.push(x, y, z, offset - x * origin[0] - y * origin[1] - z * origin[2]);
    planeChildren.push(0, 0);
    planeChildren[2 * node] = addPlanes(tree.back, origin);
    planeChildren[2 * node + 1] = addPlanes(tree.front, origin);
    return node;
  };
  const addRegion = (block: Block): number => {
    const region = regionRoots.length;
    const [first, end] = cells.regionStarts.slice(region, region + 2);
    const tree = relabel(pocketTree(block), (pocket) => cells.cellOf[pocket]);
    regionRoots.push(addPlanes(tree, cells.boxes[first]));
    const holdsEyes = block.box.every((side, i) => (i < 3 ? side >= eyeBox[i] : side <= eyeBox[i]));
    for (let cell = first; holdsEyes && cell < end; cell++) cellRows[cell] = rowCount++;
    return ~region;
  };
  const addCuts = (block: Block): number => {
    if (block.isRegion || !block.cut) return addRegion(block);
    const node = cutAxes.push(block.cut.axis) - 1;
    cutPlaces.push(block.cut.at);
    cutChildren.push(0, 0);
    cutChildren[2 * node] = addCuts(block.cut.back);
    cutChildren[2 * node + 1] = addCuts(block.cut.front);
    return node;
  };
  addCuts(space.root);

  return {
    boxes: Float64Array.of(...space.root.box, ...eyeBox),
    cutAxes: Uint8Array.from(cutAxes),
    cutPlaces: Float64Array.from(cutPlaces),
    cutChildren: Int32Array.from(cutChildren),
    regionStarts: Uint32Array.from(cells.regionStarts),
    regionRoots: Int32Array.from(regionRoots),
    planes: Float32Array.from(planes),
    planeChildren: Int32Array.from(planeChildren),
    cellBoxes: Float64Array.from(cells.boxes.flat()),
    cellRows,
  };
}
