import type { Vec3Like } from '@engine/math';

/** Remembers the heights at which each square of the ground has a place. */
export class PlaceGrid {
  private readonly spacing: number;
  private readonly heights = new Map<string, number[]>();

  constructor(spacing: number) {
    this.spacing = spacing;
  }

  add(place: Vec3Like): void {
    const key = this.keyOf(place);
    this.heights.set(key, [...(this.heights.get(key) ?? []), place.y]);
  }

  /** Whether the point's square has a place less than `reach` above or below it. */
  has(point: Vec3Like, reach: number): boolean {
    return this.heights.get(this.keyOf(point))?.some((y) => Math.abs(y - point.y) < reach) ?? false;
  }

  private keyOf({ x, z }: Vec3Like): string {
    return `${Math.round(x / this.spacing)} ${Math.round(z / this.spacing)}`;
  }
}
