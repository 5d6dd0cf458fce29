import { TILE, UNIT } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { ROCK_KIND, SAND_KIND, type VertexList } from './vertex-list';

/** The rectangles reach this far under their neighbours, which are level there, so no crack opens at a T-junction. */
const OVERLAP = 0.25;

/**
 * Covers the tiles that are not marked in `detailed` with a few rectangles. Tiles start `offset` cells in, as the
 * smooth surface's do.
 */
export function writeFiller(
  grid: SpanGrid,
  detailed: Uint8Array,
  offset: number,
  withSides: boolean,
  out: VertexList,
): void {
  const { columns, rows, tilesX, tilesZ, stride } = grid;
  const y = grid.depth / UNIT;
  const kind = y > 0 ? SAND_KIND : ROCK_KIND;
  const addRectangle = (firstX: number, firstZ: number, endX: number, endZ: number): void => {
    if (firstX >= endX || firstZ >= endZ) return;
    const x0 = firstX === 0 ? 0 : firstX * TILE + offset - OVERLAP;
    const z0 = firstZ === 0 ? 0 : firstZ * TILE + offset - OVERLAP;
    const x1 = endX * TILE >= columns - 2 * offset ? columns : endX * TILE + offset + OVERLAP;
    const z1 = endZ * TILE >= rows - 2 * offset ? rows : endZ * TILE + offset + OVERLAP;
    out.addLevel(x0, z0, x1, z1, y, 1, kind);
    if (!withSides) return;
    if (z0 === 0) out.addWall(x1, 0, x0, 0, 0, y, y, kind);
    if (x0 === 0) out.addWall(0, z0, 0, z1, 0, y, y, kind);
    if (z1 === rows) out.addWall(x0, rows, x1, rows, 0, y, y, kind);
    if (x1 === columns) out.addWall(columns, z1, columns, z0, 0, y, y, kind);
  };

  // From one detailed tile to the next: the rest of its row, any whole rows, and the start of the next one's row.
  let x = 0;
  let z = 0;
  for (let tile = detailed.indexOf(1); ; tile = detailed.indexOf(1, tile + 1)) {
    const toX = tile < 0 ? 0 : (tile % stride) - 1;
    const toZ = tile < 0 ? tilesZ : Math.floor(tile / stride) - 1;
    if (toZ > z) {
      if (x > 0) addRectangle(x, z, tilesX, ++z);
      addRectangle(0, z, tilesX, toZ);
      x = 0;
      z = toZ;
    }
    if (tile < 0) return;
    addRectangle(x, z, toX, z + 1);
    x = toX + 1;
  }
}
