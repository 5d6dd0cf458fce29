import type { Triangle } from '../shape/triangle';
import type { Vector } from '../vector';
import { DEFAULT_SPACING, type HeightGround } from '../world/height-ground';

/** A box that is wider than this many cells meets the ground only round its middle. */
const MOST_CELLS_ACROSS = 512;

/** The heights of the ground under one box, as two triangles to each cell of a lattice that is fixed in the world. */
export class GroundPatch {
  /** The box to sample, lowest corner first. */
  readonly box = new Float64Array(6);
  triangleCount = 0;
  /** The result of {@link measureAt}: NaN where there is no ground. */
  height = 0.5;
  private heights = new Float64Array(64);
  private spacing = 0.5;
  private firstColumn = 0.5;
  private firstRow = 0.5;
  private columns = 0;

  sample(ground: HeightGround): void {
    const { box } = this;
    const spacing = (this.spacing = ground.spacing ?? DEFAULT_SPACING);
    const most = MOST_CELLS_ACROSS * spacing;
    const trimX = Math.max(0, box[3] - box[0] - most) / 2,
      trimZ = Math.max(0, box[5] - box[2] - most) / 2;
    const firstColumn = (this.firstColumn = Math.floor((box[0] + trimX) / spacing));
    const firstRow = (this.firstRow = Math.floor((box[2] + trimZ) / spacing));
    const columns = (this.columns = (Math.floor((box[3] - trimX) / spacing) - firstColumn + 1) | 0);
    const rows = (Math.floor((box[5] - trimZ) / spacing) - firstRow + 1) | 0;
    if (this.heights.length < (columns + 1) * (rows + 1))
      this.heights = new Float64Array(2 * (columns + 1) * (rows + 1));
    const { heights } = this;
    for (let row = 0, at = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const height = ground.heightAt((firstColumn + column) * spacing, (firstRow + row) * spacing);
        heights[at++] = Number.isFinite(height) ? (height as number) : NaN;
      }
    }
    this.triangleCount = 2 * columns * rows;
  }

  /** Reads a triangle's corners, measured from `origin`. Returns false where it is missing, or above or below the box. */
  read(index: number, origin: Vector, { a, b, c }: Triangle): boolean {
    const { heights, columns, spacing, box } = this;
    const row = ((index >> 1) / columns) | 0,
      column = (index >> 1) - row * columns;
    const at = row * (columns + 1) + column;
    const isSecond = index & 1;
    // The first has the cell's low corner, and the second its high one. Both face up.
    const tip = heights[at + isSecond * (columns + 2)],
      alongZ = heights[at + columns + 1],
      alongX = heights[at + 1];
    if (!(Math.max(tip, alongX, alongZ) >= box[1] && Math.min(tip, alongX, alongZ) <= box[4])) return false;
    const x = this.firstColumn + column,
      z = this.firstRow + row;
    const left = isSecond ? c : b,
      right = isSecond ? b : c;
    a.x = (x + isSecond) * spacing - origin.x;
    a.y = tip - origin.y;
    a.z = (z + isSecond) * spacing - origin.z;
    left.x = x * spacing - origin.x;
    left.y = alongZ - origin.y;
    left.z = (z + 1) * spacing - origin.z;
    right.x = (x + 1) * spacing - origin.x;
    right.y = alongX - origin.y;
    right.z = z * spacing - origin.z;
    return true;
  }

  /** Finds the height of the triangles over or under a point. */
  measureAt(ground: HeightGround, point: Vector): void {
    const { box } = this;
    box[0] = box[3] = point.x;
    box[2] = box[5] = point.z;
    this.sample(ground);
    const { heights } = this;
    const u = point.x / this.spacing - this.firstColumn,
      v = point.z / this.spacing - this.firstRow;
    this.height =
      u + v <= 1
        ? heights[0] + (heights[1] - heights[0]) * u + (heights[2] - heights[0]) * v
        : heights[3] + (heights[2] - heights[3]) * (1 - u) + (heights[1] - heights[3]) * (1 - v);
  }
}
