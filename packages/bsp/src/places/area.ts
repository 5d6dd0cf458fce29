// Open ground is crossed in strides, from the middle of one square to the next. Where a stride fails, the search goes on
// in short steps, which find the doors, beams and gratings that strides miss. A step needs footing, but no room to stand.
import { boxContains, type BoxLike, type Vec3Like } from '@engine/math';
import { HeightGrid } from './height-grid';
import type { Walker } from './walker';

/** Steps that find no place, as along a wire, end once they could have covered this many squares. */
const MOST_SQUARES_WITHOUT_PLACE = 1000;

/** The places that are joined to a first one both ways, found breadth first. */
export class Area {
  readonly places: Vec3Like[] = [];
  /** Everywhere that the character has been, and the next of those to go on from. */
  private readonly stops: { at: Vec3Like; isPlace: boolean }[] = [];
  private next = 0;
  private readonly stopsPerSquare: number;
  /** The squares that have a place, and those of them from which no stride failed. */
  private readonly squares: HeightGrid;
  private readonly openSquares: HeightGrid;
  /** The parts of squares, each no wider than the character's radius, that have a stop. */
  private readonly cells: HeightGrid;

  constructor(
    private readonly walker: Walker,
    start: Vec3Like,
    spacing: number,
    private readonly within: BoxLike,
  ) {
    // An odd number, so that the middle of a square is the middle of a cell.
    const parts = 2 * Math.ceil((spacing / walker.character.radius - 1.001) / 2) + 1;
    this.stopsPerSquare = parts * parts;
    this.squares = new HeightGrid(spacing);
    this.openSquares = new HeightGrid(spacing);
    this.cells = new HeightGrid(spacing / parts);
    this.addStop(start, walker.canStand(start));
  }

  /** Searches until it has at least `count` places, and returns false where there are no more. */
  growTo(count: number): boolean {
    const { places, stops } = this;
    while (places.length < count) {
      if (this.next === stops.length || this.next > (places.length + MOST_SQUARES_WITHOUT_PLACE) * this.stopsPerSquare)
        return false;
      const { at, isPlace } = stops[this.next++];
      if (isPlace && this.strideFrom(at) && this.isMiddle(at)) this.openSquares.add(at);
      else this.stepFrom(at);
    }
    return true;
  }

  /** Returns whether every neighbouring square now has a place. */
  private strideFrom(from: Vec3Like): boolean {
    const { walker, squares } = this;
    const { radius, height } = walker.character;
    let isOpen = true;
    for (const goal of squares.neighbours(from)) {
      if (squares.has(goal, height / 2) || !this.isOverBox(goal)) continue;
      const end = walker.walkAndReturn(from, goal.x, goal.z, radius / 4);
      if (end && squares.has(end, height)) continue;
      if (end && boxContains(this.within, end) && walker.canStand(end)) this.addStop(end, true);
      else isOpen = false;
    }
    return isOpen;
  }

  private stepFrom(from: Vec3Like): void {
    const { walker, squares, cells } = this;
    const { height } = walker.character;
    for (const goal of cells.neighbours(from)) {
      if (cells.has(goal, height / 2) || this.openSquares.has(goal, height / 2)) continue;
      // Anywhere in the cell will do: sliding along a doorpost finds a gap that its middle is not in line with.
      const end = walker.walkAndReturn(from, goal.x, goal.z, cells.side / 2);
      if (!end || cells.has(end, height) || !boxContains(this.within, end)) continue;
      this.addStop(end, !squares.has(end, height) && walker.canStand(end));
    }
  }

  private addStop(at: Vec3Like, isPlace: boolean): void {
    this.stops.push({ at, isPlace });
    this.cells.add(at);
    if (!isPlace) return;
    this.places.push(at);
    this.squares.add(at);
  }

  private isMiddle(point: Vec3Like): boolean {
    const { x, z } = this.squares.middle(point);
    return Math.max(Math.abs(point.x - x), Math.abs(point.z - z)) < this.cells.side / 2;
  }

  private isOverBox({ x, z }: Vec3Like): boolean {
    const { min, max } = this.within;
    return x >= min.x && x <= max.x && z >= min.z && z <= max.z;
  }
}
