import type { Vec3Like } from '@engine/math';

const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Squares on the ground, each marked at any number of heights. */
export class HeightGrid {
  /** By column, then by row. */
  private readonly heights = new Map<number, Map<number, number[]>>();

  constructor(readonly side: number) {}

  add({ x, y, z }: Vec3Like): void {
    const column = this.heights.get(this.indexOf(x)) ?? new Map<number, number[]>();
    this.heights.set(this.indexOf(x), column);
    column.set(this.indexOf(z), [...(column.get(this.indexOf(z)) ?? []), y]);
  }

  /** Whether the point's square has a mark less than `reach` above or below it. */
  has({ x, y, z }: Vec3Like, reach: number): boolean {
    const marks = this.heights.get(this.indexOf(x))?.get(this.indexOf(z));
    return marks?.some((mark) => Math.abs(mark - y) < reach) ?? false;
  }

  /** The middle of the square that is so many east and north of the point's, at its height. */
  middle({ x, y, z }: Vec3Like, east = 0, north = 0): Vec3Like {
    return { x: (this.indexOf(x) + east) * this.side, y, z: (this.indexOf(z) + north) * this.side };
  }

  neighbours(point: Vec3Like): Vec3Like[] {
    return HEADINGS.map(([east, north]) => this.middle(point, east, north));
  }

  private indexOf(coordinate: number): number {
    return Math.round(coordinate / this.side);
  }
}
