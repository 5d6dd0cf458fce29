import { DisjointSets } from './disjoint-sets';
import { groupByConnections, isWide } from './connections';
import { OUTSIDE, type Space } from './portals';
import { listTiles, type Block } from './tiles';
import { emptyExtent, growExtent, longestSide, type Extent } from './winding';

/** The cells of a level: each is a connected part of a region, so the two sides of a wall are two cells. */
export interface Cells {
  count: number;
  /** By pocket. */
  cellOf: Int32Array;
  boxes: Extent[];
  /** The cells of each region are numbered in a row, and the regions come in the order of the tree. */
  regionStarts: number[];
}

/** Groups pockets into cells. With `wholeRegions`, each region is one cell. */
export function findCells(space: Space, wholeRegions: boolean, margin: number): Cells {
  const regions = listRegions(space.root, []);
  const pocketCount = space.patches.length;
  const regionOf = new Int32Array(pocketCount);
  const ranges = regions.map((region, index) => {
    const tiles = listTiles(region);
    const first = space.tiles.get(tiles[0])?.first ?? 0;
    const end = space.tiles.get(tiles[tiles.length - 1])?.end ?? 0;
    regionOf.fill(index, first, end);
    return { first, end };
  });

  const connected = new DisjointSets(pocketCount);
  const inner = space.portals.filter(({ back, front }) => back !== OUTSIDE && front !== OUTSIDE);
  for (const { back, front } of inner) connected.join(back, front);
  for (const { back, front } of space.cracks) connected.join(back, front);
  const { sets: parts } = groupByConnections(
    pocketCount,
    inner.filter(({ back, front }) => regionOf[back] === regionOf[front]),
    () => space.portals.filter(isWide).flatMap(({ back, front }) => [back, front].filter((end) => end !== OUTSIDE)),
  );
  const partBoxes = measureSets(space, parts);
  const connectedBoxes = measureSets(space, connected);

  const cells: Cells = { count: 0, cellOf: new Int32Array(pocketCount), boxes: [], regionStarts: [0] };
  ranges.forEach(({ first, end }, index) => {
    const { box } = regions[index];
    const roots: number[] = [];
    for (let pocket = first; pocket < end; pocket++) if (parts.find(pocket) === pocket) roots.push(pocket);
    const largest = roots.reduce((a, b) => (volume(partBoxes[b]) > volume(partBoxes[a]) ? b : a));
    // The sealed inside of a prop sees next to nothing, so it adds little to a neighbour, and saves a cell.
    const isOwnCell = (root: number): boolean =>
      !wholeRegions && root !== largest && longestSide(connectedBoxes[connected.find(root)]) > longestSide(box);

    const main = cells.count;
    for (const root of [largest, ...roots.filter((other) => other !== largest)]) {
      if (root === largest || isOwnCell(root)) {
        cells.cellOf[root] = cells.count++;
        cells.boxes.push(emptyExtent());
      } else cells.cellOf[root] = main;
      const part = volume(partBoxes[root]) >= 0 ? partBoxes[root] : [];
      growExtent(cells.boxes[cells.cellOf[root]], wholeRegions ? box : part);
    }
    for (let pocket = first; pocket < end; pocket++) cells.cellOf[pocket] = cells.cellOf[parts.find(pocket)];
    for (let cell = main; cell < cells.count; cell++) {
      const tight = volume(cells.boxes[cell]) >= 0 ? cells.boxes[cell] : box;
      cells.boxes[cell] = tight.map((side, i) =>
        i < 3 ? Math.max(side - margin, box[i]) : Math.min(side + margin, box[i]),
      );
    }
    cells.regionStarts.push(cells.count);
  });
  return cells;
}

function listRegions(block: Block, regions: Block[]): Block[] {
  if (block.isRegion || !block.cut) regions.push(block);
  else {
    listRegions(block.cut.back, regions);
    listRegions(block.cut.front, regions);
  }
  return regions;
}

/** The box of each set of pockets, at the pocket that names it. A pocket is bounded by its portals and its surfaces. */
function measureSets({ patches, portals, cracks }: Space, sets: DisjointSets): Extent[] {
  const nothing = emptyExtent();
  const boxes = patches.map((_, pocket) => (sets.find(pocket) === pocket ? emptyExtent() : nothing));
  patches.forEach((list, pocket) => list.forEach(({ winding }) => growExtent(boxes[sets.find(pocket)], winding)));
  for (const { back, front, box } of [...portals, ...cracks]) {
    if (back !== OUTSIDE) growExtent(boxes[sets.find(back)], box);
    if (front !== OUTSIDE) growExtent(boxes[sets.find(front)], box);
  }
  return boxes;
}

/** Negative for an empty extent. */
function volume(box: Extent): number {
  return (box[3] - box[0]) * (box[4] - box[1]) * (box[5] - box[2]);
}
